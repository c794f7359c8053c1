// What an X server shows of a real window, and which back end gets to draw it.
#include "gui/sketch.hpp"
#include "support/errors.hpp"

namespace calque::test {
namespace {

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

}  // namespace
}  // namespace calque::test
