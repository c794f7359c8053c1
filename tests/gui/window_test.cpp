// Real windows. The suite Windowed also runs on a Wayland compositor, with SDL_VIDEODRIVER=wayland.
#include "gui/sketch.hpp"
#include "support/errors.hpp"

namespace calque::test {
namespace {

/// The one window that is open.
SDL_Window* sdl_window() {
  Uint32 id = 1;
  while (SDL_GetWindowFromID(id) == nullptr) ++id;
  return SDL_GetWindowFromID(id);
}

/// Whether SDL is sdl2-compat, whose versions start at 2.32.50, in front of SDL3.
bool runs_on_sdl3() {
  SDL_version version{};
  SDL_GetVersion(&version);
  return SDL_VERSIONNUM(version.major, version.minor, version.patch) >= SDL_VERSIONNUM(2, 32, 50);
}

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

}  // namespace
}  // namespace calque::test
