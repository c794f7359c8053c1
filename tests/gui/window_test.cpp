// Real windows. The suite Windowed also runs on a Wayland compositor, with SDL_VIDEODRIVER=wayland.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <atomic>
#include <calque/gui.hpp>
#include <chrono>
#include <sstream>
#include <thread>

#include "gui/rig.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

constexpr Size test_screen{240, 180};
constexpr Size test_window{120, 80};

/// The one window that is open.
SDL_Window* sdl_window() {
  Uint32 id = 1;
  while (SDL_GetWindowFromID(id) == nullptr) ++id;
  return SDL_GetWindowFromID(id);
}

void push_sdl_event(Uint32 type) {
  SDL_Event event{};
  event.type = type;
  SDL_PushEvent(&event);
}

/// Whether SDL is sdl2-compat, whose versions start at 2.32.50, in front of SDL3.
bool runs_on_sdl3() {
  SDL_version version{};
  SDL_GetVersion(&version);
  return SDL_VERSIONNUM(version.major, version.minor, version.patch) >= SDL_VERSIONNUM(2, 32, 50);
}

/// For an event that holds text, which sdl2-compat cannot queue: a stand-in is queued, and
/// overwritten as the Gui takes it.
void push_event_with_text(Gui& gui, const SDL_Event& event) {
  gui.on_native_event([event](const void* taken) {
    auto& slot = *static_cast<SDL_Event*>(const_cast<void*>(taken));
    if (slot.type == SDL_USEREVENT) slot = event;
    return false;
  });
  push_sdl_event(SDL_USEREVENT);
}

void xdotool(const std::string& commands) {
  std::vector<std::string> words{"xdotool"};
  std::istringstream stream(commands);
  for (std::string word; stream >> word;) words.push_back(word);
  execute(words);
}

/// The same, with `%1` for the test's window.
void xdotool_on_window(const std::string& commands) { xdotool("search --name ^Test$ " + commands); }

bool comes_true(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (std::chrono::steady_clock::now() < deadline) {
    if (condition()) return true;
    std::this_thread::yield();
  }
  return false;
}

/// A game with a loop of its own, whose picture shows which way is up.
struct Sketch {
  explicit Sketch(GuiOptions options) : gui(titled(std::move(options))) {}

  static GuiOptions titled(GuiOptions options) {
    options.title = "Test";
    options.size = test_window;
    return options;
  }

  void draw(Frame& frame) const {
    frame.clear(blue);
    frame.fill_rect({0, 0, frame.size().width, 3}, green);
    frame.fill_rect({mark.x, mark.y, 7, 5}, red);
  }

  /// Plays until a turn of the loop ends with the condition true.
  bool play_until(const std::function<bool()>& condition) {
    return comes_true([&] {
      closing = gui.closing_requested();
      painted = gui.begin_paint();
      if (painted) {
        draw(gui.frame());
        gui.end_paint();
      }
      return condition();
    });
  }

  Gui gui;
  Point mark{4, 9};
  bool closing = false;
  bool painted = false;
};

class Windowed : public testing::TestWithParam<Backend> {
 protected:
  const std::optional<XServer> desktop = any_desktop(test_screen);
};
INSTANTIATE_TEST_SUITE_P(, Windowed, testing::ValuesIn(built_backends()),
                         testing::PrintToStringParamName());

TEST_P(Windowed, TakesItsTitleSizeAndFullScreen) {
  Sketch sketch({.backend = GetParam()});
  Gui& gui = sketch.gui;
  EXPECT_EQ(gui.backend(), GetParam());
  ASSERT_TRUE(sketch.play_until([&] { return sketch.painted && gui.size() == test_window; }));
  gui.set_title("Façade");
  gui.set_window_size({160, 100});
  ASSERT_TRUE(sketch.play_until([&] { return gui.size() == Size{160, 100}; }));
  EXPECT_STREQ(SDL_GetWindowTitle(sdl_window()), "Façade");
  EXPECT_EQ(gui.screenshot().pixel(159, 99), blue);

  if (desktop && runs_on_sdl3()) GTEST_SKIP() << "SDL3's full screen needs a window manager";
  gui.set_fullscreen(true);
  ASSERT_TRUE(sketch.play_until([&] { return gui.fullscreen() && gui.size().width > 160; }));
  gui.set_fullscreen(false);
  // On X11 it takes a window manager to bring the size back.
  EXPECT_TRUE(sketch.play_until(
      [&] { return !gui.fullscreen() && (desktop || gui.size() == Size{160, 100}); }));
}

TEST_P(Windowed, PaintsNothingWhileHiddenAndHearsARequestToClose) {
  Sketch sketch({.backend = GetParam(), .vsync = true, .frames_per_second = 0});
  ASSERT_TRUE(sketch.play_until([&] { return sketch.painted; }));
  SDL_HideWindow(sdl_window());
  ASSERT_TRUE(sketch.play_until([&] { return !sketch.painted; }));
  SDL_ShowWindow(sdl_window());
  ASSERT_TRUE(sketch.play_until([&] { return sketch.painted; }));
  EXPECT_FALSE(sketch.closing);
  push_sdl_event(SDL_QUIT);
  EXPECT_TRUE(sketch.play_until([&] { return sketch.closing; }));
}

TEST_P(Windowed, TakesACursorAnIconAndTheClipboard) {
  Sketch sketch({.backend = GetParam()});
  Gui& gui = sketch.gui;
  EXPECT_EQ(gui.native_window(), sdl_window());
  gui.set_icon(plain({16, 16}, red));
  gui.set_cursor(plain({8, 8}, green), {4, 4});
  gui.set_cursor_visible(false);
  gui.set_clipboard("café");
  ASSERT_TRUE(sketch.play_until([] { return SDL_ShowCursor(SDL_QUERY) == SDL_DISABLE; }));
  EXPECT_NE(SDL_GetCursor(), SDL_GetDefaultCursor());
  EXPECT_EQ(gui.clipboard(), "café");

  SDL_SetClipboardText("from elsewhere");
  const auto update = [&](const Tick&) {
    EXPECT_EQ(gui.clipboard(), "from elsewhere");
    gui.request_close();
  };
  run_threaded(gui, {}, update, {});
}

TEST(AnyWindow, DropsAndFingersArriveUnlessAHookTakesThem) {
  const std::optional<XServer> desktop = any_desktop(test_screen);
  Sketch sketch({.backend = Backend::cpu, .canvas = {60, 40}});
  const Input& input = sketch.gui.input();
  std::string path = "/maps/é.tmx";
  SDL_Event event{};
  event.drop = {SDL_DROPFILE, 0, path.data(), 0};
  push_event_with_text(sketch.gui, event);
  ASSERT_TRUE(sketch.play_until([&] { return !input.dropped_files().empty(); }));
  EXPECT_EQ(input.dropped_files(), std::vector<std::string>{path});

  sketch.gui.on_native_event(
      [](const void* taken) { return static_cast<const SDL_Event*>(taken)->type == SDL_QUIT; });
  push_sdl_event(SDL_QUIT);
  event.tfinger = {SDL_FINGERDOWN, 0, 1, 5, 0.5F, 0.25F, 0, 0, 1, 0};
  SDL_PushEvent(&event);
  ASSERT_TRUE(sketch.play_until([&] { return !input.touches().empty(); }));
  EXPECT_EQ(input.touches()[0].position, (Point{30.25, 10.25}));
  EXPECT_FALSE(sketch.closing);
}

TEST(AnyWindow, RumbleReachesTheMotors) {
  const std::optional<XServer> desktop = any_desktop(test_screen);
  const Variable only_virtual("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
  std::pair<int, int> motors;
  Sketch sketch({.backend = Backend::cpu});
  SDL_VirtualJoystickDesc pad{};
  pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
  pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
  pad.naxes = SDL_CONTROLLER_AXIS_MAX;
  pad.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
  pad.userdata = &motors;
  pad.Rumble = [](void* data, Uint16 heavy, Uint16 light) {
    *static_cast<std::pair<int, int>*>(data) = {heavy, light};
    return runs_on_sdl3() ? 1 : 0;  // Each means success.
  };
  SDL_JoystickAttachVirtualEx(&pad);
  ASSERT_TRUE(sketch.play_until([&] { return sketch.gui.input().gamepad().connected(); }));
  sketch.gui.rumble(0, 1, 0.5, 60);
  EXPECT_TRUE(sketch.play_until([&] { return motors == std::pair{0xFFFF, 0x7FFF}; }));
  sketch.gui.rumble(0, 1, 1, 0);
  EXPECT_TRUE(sketch.play_until([&] { return motors == std::pair{0, 0}; }));
}

TEST(AnyWindow, OneIsOpenAtATimeAndAnotherMayFollow) {
  const std::optional<XServer> desktop = any_desktop(test_screen);
  for (const Backend backend : built_backends()) {
    Sketch sketch({.backend = backend});
    EXPECT_TRUE(sketch.play_until([&] { return sketch.painted; }));
    EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "one Gui at a time", [] { Gui(); }));
  }
}

TEST(AnyWindow, AutomaticTakesTheCpuOverASoftwareDriver) {
  const std::optional<XServer> desktop = any_desktop(test_screen);
  const Variable software("LIBGL_ALWAYS_SOFTWARE", "1");
  Sketch sketch({});
  EXPECT_EQ(sketch.gui.backend(), Backend::cpu);
  EXPECT_TRUE(sketch.play_until([&] { return sketch.painted; }));
}

TEST(AnyWindow, GamepadsComeAndGoAndKeepTheirNumbers) {
  const std::optional<XServer> desktop = any_desktop(test_screen);
  const Variable unfocused("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
  const Variable only_virtual("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
  Sketch sketch({.backend = Backend::cpu});
  const Input& input = sketch.gui.input();
  const auto plug_in = [] {
    return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                     SDL_CONTROLLER_BUTTON_MAX, 0);
  };
  const int first = plug_in();
  const SDL_JoystickID second = SDL_JoystickGetDeviceInstanceID(plug_in());
  ASSERT_TRUE(sketch.play_until([&] { return input.gamepad(1).connected(); }));

  SDL_Joystick* pad = SDL_JoystickFromInstanceID(second);
  SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, SDL_PRESSED);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  ASSERT_TRUE(sketch.play_until([&] {
    return input.gamepad(1).held(GamepadButton::north) && input.direction() == Point{0, -1} &&
           input.gamepad(1).value(GamepadButton::right_trigger) == 1;
  }));

  SDL_JoystickDetachVirtual(first);
  ASSERT_TRUE(sketch.play_until([&] { return !input.gamepad(0).connected(); }));
  EXPECT_TRUE(input.gamepad(1).held(GamepadButton::north));
  plug_in();
  EXPECT_TRUE(sketch.play_until([&] { return input.gamepad(0).connected(); }));
}

/// Whether the screen's top-left corner shows this.
bool shows(const XServer& server, const Image& picture) {
  return same_picture(crop(server.grab(), {0, 0, picture.width(), picture.height()}), picture);
}

class OnScreen : public testing::TestWithParam<Backend> {
 protected:
  bool shows_last_frame(Sketch& sketch) {
    return sketch.play_until(
        [&] { return sketch.painted && shows(server, sketch.gui.screenshot()); });
  }

  const XServer server{test_screen};
};
INSTANTIATE_TEST_SUITE_P(, OnScreen, testing::ValuesIn(built_backends()),
                         testing::PrintToStringParamName());

TEST_P(OnScreen, ThePictureFollowsEditsResizesAndALostDevice) {
  for (const auto& [canvas, vsync] :
       {std::pair{Size{}, false}, {{50, 30}, false}, {{50, 30}, true}}) {
    SCOPED_TRACE(testing::Message() << "canvas " << canvas.width << ", vsync " << vsync);
    Sketch sketch({.backend = GetParam(), .canvas = canvas, .vsync = vsync});
    xdotool_on_window("windowmove %1 0 0");
    ASSERT_TRUE(shows_last_frame(sketch));
    sketch.mark = {30, 20};
    ASSERT_TRUE(shows_last_frame(sketch));

    xdotool_on_window("windowsize %1 171 133");
    ASSERT_TRUE(
        sketch.play_until([&] { return sketch.gui.screenshot().size() == Size{171, 133}; }));
    ASSERT_TRUE(shows_last_frame(sketch));

    push_sdl_event(SDL_RENDER_DEVICE_RESET);
    sketch.mark = {11, 12};
    ASSERT_TRUE(shows_last_frame(sketch));
    EXPECT_GE(count_pixels(server.grab(), red), 7 * 5);
  }
}

TEST_P(OnScreen, ThePictureFollowsVsyncAndTheFit) {
  Sketch sketch({.backend = GetParam(), .canvas = {50, 30}});
  ASSERT_TRUE(sketch.play_until([&] { return sketch.painted; }));
  for (const auto& [vsync, fit] :
       {std::pair{true, GuiOptions::Fit::sharp}, {false, GuiOptions::Fit::expand}}) {
    sketch.gui.set_vsync(vsync);
    sketch.gui.set_fit(fit);
    sketch.mark.x += 5;
    ASSERT_TRUE(sketch.play_until([&] { return sketch.painted; }));
    xdotool_on_window("windowmove %1 0 0");
    ASSERT_TRUE(shows_last_frame(sketch));
  }
}

TEST_P(OnScreen, AFrameShowsAtEndPaintAndAgainWhenItIsUncovered) {
  Sketch sketch({.backend = GetParam()});
  Gui& gui = sketch.gui;
  xdotool_on_window("windowmove %1 0 0");
  ASSERT_TRUE(shows_last_frame(sketch));
  ASSERT_TRUE(gui.begin_paint());
  gui.frame().clear(white);
  EXPECT_EQ(count_pixels(server.grab(), white), 0);
  gui.end_paint();
  EXPECT_TRUE(comes_true([&] { return shows(server, plain(test_window, white)); }));

  xdotool_on_window("windowunmap %1");
  ASSERT_TRUE(comes_true([&] { return count_pixels(server.grab(), white) == 0; }));
  xdotool_on_window("windowmap %1");
  EXPECT_TRUE(comes_true(
      [&] { return !gui.closing_requested() && shows(server, plain(test_window, white)); }));
}

TEST_P(OnScreen, TheOverlayFollowsTheMouseWhileTheSimulationIsStuck) {
  Sketch sketch({.backend = GetParam()});
  xdotool_on_window("windowmove %1 0 0 mousemove 1 1");
  const auto update = [&](const Tick&) {
    if (sketch.gui.loop().stats().frames == 0) return;
    xdotool("mousemove 60 50");
    EXPECT_TRUE(comes_true([&] { return server.grab().pixel(60, 50) == white; }));
    sketch.gui.request_close();
  };
  const auto overlay = [](Frame& frame, const Input& input) {
    frame.fill_rect({input.mouse().position().x, input.mouse().position().y, 1, 1}, white);
  };
  run_threaded(sketch.gui, {}, update, [&](Frame& frame, double) { sketch.draw(frame); }, overlay);
}

TEST(XDesktop, OpenGLThatCannotStartSaysWhyAndAutomaticDoesWithout) {
  const XServer server(test_screen);
  const Variable no_glx("SDL_VIDEO_GL_DRIVER", "absent.so");
  const Variable no_egl("SDL_VIDEO_EGL_DRIVER", "absent.so");
  const Variable old_gl("MESA_GL_VERSION_OVERRIDE", "2.1");
  const Variable old_es("MESA_GLES_VERSION_OVERRIDE", "2.0");
  EXPECT_TRUE(fails_with(ErrorCode::unavailable, "the OpenGL back end cannot start; OpenGL 3.3: ",
                         [] { Gui({.backend = Backend::opengl}); }));
  EXPECT_EQ(Gui().backend(), Backend::cpu);
}

TEST(XDesktop, AutomaticTakesTheCpuWhenAShaderDoesNotCompile) {
  if (!CALQUE_OPENGL) GTEST_SKIP();
  const auto backend_is = [](Backend expected) {
    const XServer server(test_screen);
    const Variable disguise("force_gl_renderer", "A graphics card");  // One of Mesa's options.
    Sketch sketch({});
    return sketch.play_until([&] { return sketch.painted; }) && sketch.gui.backend() == expected;
  };
  // Mesa reads its variables once in a process, so each case has a new one.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(std::_Exit(backend_is(Backend::opengl)), testing::ExitedWithCode(1), "");
  const Variable claimed("MESA_GL_VERSION_OVERRIDE", "3.3");
  const Variable old_shaders("MESA_GLSL_VERSION_OVERRIDE", "140");
  const Variable old_es("MESA_GLES_VERSION_OVERRIDE", "2.0");
  EXPECT_EXIT(std::_Exit(backend_is(Backend::cpu)), testing::ExitedWithCode(1), "");
}

TEST(XDesktop, AGameDrawsWithOpenGlBeforeThePictureIsShown) {
  if (!CALQUE_OPENGL) GTEST_SKIP();
  const XServer server(test_screen);
  Sketch sketch({.backend = Backend::opengl});
  Gui& gui = sketch.gui;
  const auto clear_color =
      reinterpret_cast<void (*)(float, float, float, float)>(gui.gl_function("glClearColor"));
  const auto clear = reinterpret_cast<void (*)(unsigned)>(gui.gl_function("glClear"));
  gui.on_before_present([&](Size window) {
    constexpr unsigned color_buffer = 0x4000;
    EXPECT_EQ(window, test_window);
    clear_color(1, 1, 1, 1);
    clear(color_buffer);
  });
  xdotool_on_window("windowmove %1 0 0");
  EXPECT_TRUE(sketch.play_until([&] { return shows(server, plain(test_window, white)); }));
}

TEST(XDesktop, KeysAreNamedInThePlayersLayout) {
  const XServer server(test_screen);
  execute({"setxkbmap", "fr"});
  Sketch sketch({.backend = Backend::cpu});
  EXPECT_EQ(sketch.gui.name_of(Key::w), "Z");
  EXPECT_EQ(sketch.gui.name_of(Key::apostrophe), "Ù");
  EXPECT_EQ(sketch.gui.name_of(Key::space), "Space");
  execute({"setxkbmap", "us"});
  EXPECT_TRUE(sketch.play_until([&] { return sketch.gui.name_of(Key::w) == "W"; }));
}

class RealInput : public testing::Test {
 protected:
  void SetUp() override {
    xdotool_on_window("windowmove %1 0 0 windowfocus %1 mousemove 1 1");
    ASSERT_TRUE(sketch.play_until([] { return SDL_GetKeyboardFocus() != nullptr; }));
  }

  const XServer server{test_screen};
  Sketch sketch{{.backend = Backend::cpu, .canvas = {50, 30}}};
  Gui& gui = sketch.gui;
};

TEST_F(RealInput, TwentyInstantTapsCountAsTwentyInEveryKindOfLoop) {
  int taps = 0;
  const auto count = [&] {
    taps += gui.keyboard().pressed(Key::space) ? 1 : 0;
    return gui.keyboard().pressed(Key::escape);
  };
  const auto update = [&](const Tick&) {
    if (count()) gui.request_close();
  };
  const std::vector<std::function<void()>> loops{
      [&] { sketch.play_until(count); },
      [&] { run(gui, {}, update, {}); },
      [&] { run_threaded(gui, {}, update, {}); },
  };
  for (const auto& loop : loops) {
    const std::jthread player([] { xdotool("key --delay 0 --repeat 20 space key Escape"); });
    gui.cancel_close();
    loop();
    EXPECT_EQ(std::exchange(taps, 0), 20);
  }
}

TEST_F(RealInput, AHeldKeyRepeatsAndIsReleasedWhenTheFocusGoes) {
  int presses = 0;
  int repeats = 0;
  xdotool("keydown Right");
  ASSERT_TRUE(sketch.play_until([&] {
    presses += gui.keyboard().pressed(Key::right) ? 1 : 0;
    repeats += gui.keyboard().repeated(Key::right) ? 1 : 0;
    return repeats == 3;
  }));
  EXPECT_EQ(presses, 1);
  EXPECT_TRUE(gui.input().held("right"));
  xdotool("mousemove 200 170 search --maxdepth 0 --name ^$ windowfocus %1");  // To the root.
  EXPECT_TRUE(sketch.play_until([&] { return gui.input().released("right"); }));
  EXPECT_FALSE(gui.input().focused());
  xdotool_on_window("windowfocus %1");
  EXPECT_TRUE(sketch.play_until([&] { return gui.input().focused(); }));
}

TEST_F(RealInput, TextClicksAndTheWheelArriveInTheCanvasPixels) {
  xdotool("type Hi!");
  xdotool("mousemove 31 25 click 3 mousemove 90 60 click 4 click 4 click 7 key Escape");
  std::string text;
  Point click;
  Point wheel;
  ASSERT_TRUE(sketch.play_until([&] {
    text += gui.keyboard().text();
    wheel += gui.mouse().wheel();
    if (gui.mouse().pressed(MouseButton::right)) click = gui.mouse().position();
    return gui.keyboard().pressed(Key::escape);
  }));
  EXPECT_EQ(text, "Hi!");
  EXPECT_EQ(click, (Point{10, 7}));  // The canvas is doubled, and starts at (10, 10).
  EXPECT_EQ(wheel, (Point{1, 2}));
}

TEST_F(RealInput, KeysTypeOnlyWhileTextInputIsOn) {
  for (const bool on : {false, true}) {
    gui.set_text_input(on);
    gui.set_text_input_area({5, 5, 20, 8});
    ASSERT_TRUE(sketch.play_until([&] { return (SDL_IsTextInputActive() == SDL_TRUE) == on; }));
    xdotool("key w key Escape");
    std::string text;
    int steps = 0;
    ASSERT_TRUE(sketch.play_until([&] {
      text += gui.keyboard().text();
      steps += gui.input().pressed("up") ? 1 : 0;
      return gui.keyboard().pressed(Key::escape);
    }));
    EXPECT_EQ(text, on ? "w" : "");
    EXPECT_EQ(steps, 1);
  }
}

TEST_F(RealInput, ACompositionHasItsCaretInBytesAndEndsWithTextInput) {
  SDL_Event event{};
  event.edit = {SDL_TEXTEDITING, 0, 0, "にほん", 2, 0};
  push_event_with_text(gui, event);
  ASSERT_TRUE(sketch.play_until([&] { return gui.keyboard().composition() == "にほん"; }));
  EXPECT_EQ(gui.keyboard().composition_caret(), 6U);
  gui.set_text_input(false);
  EXPECT_TRUE(sketch.play_until([&] { return gui.keyboard().composition().empty(); }));
}

TEST_F(RealInput, ACapturedMouseMovesFurtherThanTheWindowIsWide) {
  gui.set_mouse_captured(true);
  ASSERT_TRUE(sketch.play_until([] { return SDL_GetRelativeMouseMode() == SDL_TRUE; }));
  const Point before = gui.mouse().position();
  Coord moved;
  int turn = 0;
  ASSERT_TRUE(sketch.play_until([&] {
    if (++turn % 3 == 0) xdotool("mousemove_relative 40 0");
    moved += gui.mouse().motion().x;
    return moved > test_screen.width;
  }));
  EXPECT_EQ(gui.mouse().position(), before);
}

}  // namespace
}  // namespace calque::test
