// How a canvas fits its window, smooth layers, and the HUD.
#include <calque/follower.hpp>
#include <calque/gui.hpp>

#include "gui/rig.hpp"
#include "gui/staged_display.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

using Fit = GuiOptions::Fit;

Image shown_by(Gui& gui, const std::function<void(Frame&)>& draw) {
  gui.step({}, {}, [&](Frame& frame, double) { draw(frame); });
  return gui.screenshot();
}

/// Each pixel has ten times its column in red, and ten times its row in green.
Image numbered_pixels(Size size) {
  return paint(size, [](int x, int y) {
    return Color{static_cast<std::uint8_t>(10 * x), static_cast<std::uint8_t>(10 * y), 200};
  });
}

class Canvas : public testing::TestWithParam<Backend> {
 protected:
  static Gui headless_gui(Size window, Size canvas, Fit fit = Fit::whole) {
    return Gui(
        {.size = window, .backend = GetParam(), .canvas = canvas, .headless = true, .fit = fit});
  }
};
INSTANTIATE_TEST_SUITE_P(, Canvas, testing::ValuesIn(built_backends()),
                         testing::PrintToStringParamName());

TEST_P(Canvas, EachFitCoversItsPartOfTheWindow) {
  Gui gui = headless_gui({57, 25}, {10, 10});
  for (const auto& [fit, size, covered] : {std::tuple{Fit::whole, Size{10, 10}, 20 * 20},
                                           {Fit::sharp, {10, 10}, 25 * 25},
                                           {Fit::fill, {10, 10}, 57 * 25},
                                           {Fit::expand, {29, 13}, 57 * 25}}) {
    gui.set_fit(fit);
    const Image shown = shown_by(gui, [](Frame& frame) { frame.clear(white); });
    EXPECT_EQ(gui.size(), size);
    EXPECT_EQ(count_pixels(shown, white), covered);
    EXPECT_EQ(count_pixels(shown, black), 57 * 25 - covered);
  }
}

TEST_P(Canvas, AFractionalFitMixesColoursOnlyWhereAnEdgeCrossesAPixel) {
  Gui gui = headless_gui({75, 75}, {10, 10}, Fit::sharp);
  const Image stripes = paint({10, 10}, [](int x, int) { return x % 2 == 0 ? white : red; });
  const Image shown = shown_by(gui, [&](Frame& frame) { frame.draw_image(stripes, {}); });
  for (int x = 0; x < 75; ++x) {
    const int expected = x % 15 == 7 ? 128 : x % 15 < 7 ? 255 : 0;
    EXPECT_NEAR(shown.pixel(x, 40).g, expected, x % 15 == 7 ? 2 : 0) << x;
  }
}

TEST_P(Canvas, ASmoothLayerScrollsByWindowPixelsAndStaysCrisp) {
  Gui gui = headless_gui({44, 24}, {10, 6});
  const Image world = numbered_pixels({24, 24});
  for (int step = 0; step < 12; ++step) {
    const Image shown = shown_by(gui, [&](Frame&) {
      gui.smooth_layer({.target = {3 + step / 4.0, 5 - step / 4.0}}).draw_image(world, {});
    });
    const Image expected = paint({44, 24}, [&](int x, int y) {
      const bool is_bar = x < 2 || x >= 42;
      return is_bar ? black : world.pixel((x - 2 + 12 + step) / 4, (y + 20 - step) / 4);
    });
    ASSERT_TRUE(same_picture(shown, expected)) << step;
  }
}

/// The first column of the middle row that is white.
int first_white(const Image& picture) {
  int x = 0;
  while (x < picture.width() && picture.pixel(x, picture.height() / 2) != white) ++x;
  return x;
}

TEST_P(Canvas, AFollowersExactCameraScrollsAWindowPixelAtATime) {
  Gui gui = headless_gui({80, 24}, {20, 6});
  Follower follower({10, 3});
  for (int step = 0; step < 12; ++step) {
    if (step % 2 == 0) follower.update({10 + (step + 2) / 4.0, 3}, 0.1);
    const Image shown = shown_by(gui, [&](Frame& frame) {
      const Camera camera = follower.exact_camera(frame.clip(), step % 2 / 2.0);
      gui.smooth_layer(camera).fill_rect({15, 0, 1, 6}, white);
    });
    ASSERT_EQ(first_white(shown), 60 - step);
  }
}

TEST(ExactCamera, LagsAndStaysInBoundsWithinAPixelOfTheRoundedOne) {
  const Rect view{0, 0, 21, 10};
  Follower follower({0, 0}, {.zoom = 2, .smoothing = 0.2, .bounds = Box{0, 0, 40, 4}});
  Coord last;
  for (int step = 0; step < 200; ++step) {
    follower.update({step * 0.3, 0}, 0.02);
    const Camera exact = follower.exact_camera(view, 0.5);
    EXPECT_NEAR(exact.target.x.pixels(), follower.camera(view, 0.5).target.x.pixels(), 0.75);
    EXPECT_EQ(exact.target.y, 2);
    EXPECT_GE(exact.target.x, last);
    last = exact.target.x;
  }
  EXPECT_EQ(last, 34.5);
}

TEST_P(Canvas, ASmoothLayerFollowsParallaxAndATurnedCamera) {
  Gui gui = headless_gui({80, 24}, {20, 6});
  for (int step = 0; step < 12; ++step) {
    const Image distant = shown_by(gui, [&](Frame&) {
      Frame& layer = gui.smooth_layer({.target = {step, 0}}, {0.25, 1});
      layer.fill_rect({15, 0, 1, 6}, white, {.parallax = {0.25, 1}});
    });
    ASSERT_EQ(first_white(distant), 60 - step);
    const Image turned = shown_by(gui, [&](Frame&) {
      Frame& layer =
          gui.smooth_layer({.target = {0, step / 4.0}, .anchor = {10, 3}, .rotation = 90});
      layer.fill_rect({-9, 0, 18, 1}, white);
    });
    ASSERT_EQ(first_white(turned), 36 + step);
  }
}

TEST_P(Canvas, TheHudBlendsWithThePictureButErasesOnlyItself) {
  Gui gui = headless_gui({40, 24}, {10, 6});
  const auto with_hud = [&](Color color, Blend blend) {
    return shown_by(gui, [&](Frame& frame) {
      frame.clear(red);
      gui.hud().fill_rect({0, 0, 2, 1}, white);
      gui.hud().fill_rect({1, 0, 2, 1}, color, {.blend = blend});
    });
  };
  EXPECT_EQ(with_hud(blue, Blend::add).pixel(2, 0), (Color{255, 0, 255}));
  const Image erased = with_hud(white, Blend::erase);
  EXPECT_EQ(count_pixels(erased, white), 1);
  EXPECT_EQ(count_pixels(erased, red), 40 * 24 - 1);
}

TEST_P(Canvas, AStillPictureIsNotPaintedAgain) {
  if (GetParam() != Backend::cpu) GTEST_SKIP();
  Gui gui = headless_gui({75, 45}, {10, 6}, Fit::sharp);
  const Image world = numbered_pixels({24, 24});
  for (int turn = 0; turn < 2; ++turn) {
    gui.step({}, {}, [&](Frame&, double) {
      gui.smooth_layer({.target = {3.25, 5}}).draw_image(world, {});
      gui.hud().fill_rect({1, 1, 4, 4}, white);
    });
    EXPECT_EQ(gui.render_stats().pixels_painted > 0, turn == 0);
  }
}

TEST_P(Canvas, DrawsKeepTheirOrderAroundSmoothLayersAndTheHudIsOverAll) {
  Gui gui = headless_gui({44, 24}, {10, 6});
  const Image shown = shown_by(gui, [&](Frame& frame) {
    gui.hud().fill_rect({0, 0, 3, 1}, white);
    frame.fill_rect({0, 0, 10, 6}, blue);
    gui.smooth_layer({.target = {0.25, 0}}).fill_rect({0, 0, 3, 1}, green);
    frame.fill_rect({0, 0, 1, 1}, red);
  });
  EXPECT_TRUE(same_picture(shown, paint({44, 24}, [](int x, int y) {
                             if (x < 3 && y < 1) return white;
                             if (x < 2 || x >= 42) return black;
                             if (y >= 4 || x >= 13) return blue;
                             return x < 6 ? red : green;
                           })));
}

TEST_P(Canvas, TheHudCameraPutsThingsWhereTheSmoothLayerHasThem) {
  Gui gui = headless_gui({44, 24}, {10, 6});
  const Image world = numbered_pixels({24, 24});
  const Camera camera{.target = {7.375, 6.625}, .anchor = {5, 3}, .zoom = 2};
  const Image layer =
      shown_by(gui, [&](Frame&) { gui.smooth_layer(camera).draw_image(world, {}); });
  const Image hud = shown_by(gui, [&](Frame&) {
    gui.smooth_layer(camera);
    gui.hud().set_camera(gui.hud_camera());
    gui.hud().draw_image(world, {});
  });
  EXPECT_TRUE(same_picture(crop(hud, {2, 0, 40, 24}), crop(layer, {2, 0, 40, 24})));
}

TEST(CanvasAndMouse, ThePointerIsOverWhatTheWindowShowsThereInEveryFit) {
  const Size window{67, 41};
  const Image world = numbered_pixels({25, 25});
  const Camera camera{.target = {2.25, 3.5}};
  for (const Fit fit : {Fit::whole, Fit::sharp, Fit::fill, Fit::expand}) {
    Staged staged({.canvas = {12, 9}, .clock = virtual_clock(), .fit = fit}, window, window);
    auto& [display, gui] = staged;
    ASSERT_TRUE(gui.begin_paint());
    gui.painting("").add_smooth_layer(camera).draw_image(world, {});
    gui.end_paint();
    const Image shown = gui.screenshot();

    for (int i = 0; i < window.width * window.height; i += 13) {
      const Point pixel{i % window.width, i / window.width};
      display.news.events = {detail::MouseMoved{pixel}, detail::TouchMoved{0, pixel, true}};
      gui.closing_requested();
      const Input& input = gui.loop().input();
      const Point in_hud = gui.layout().to_window(input.mouse().exact_position());
      ASSERT_EQ((Point{in_hud.x.floor(), in_hud.y.floor()}), pixel);
      ASSERT_EQ(input.touches().at(0).position, input.mouse().exact_position());

      const Color color = shown.pixel(pixel.x.floor(), pixel.y.floor());
      const Size frame = gui.layout().frame;
      ASSERT_EQ((Box{0, 0, frame.width, frame.height}.contains(input.mouse().position())),
                color != black);
      if (color == black) continue;
      // In a fractional fit, the pixel on an edge may show a mixture or the neighbour.
      const int slack = fit == Fit::sharp || fit == Fit::fill ? 10 : 0;
      const Point in_world = gui.hud_camera().to_world(in_hud);
      ASSERT_NEAR(color.r, 10 * in_world.x.floor(), slack) << pixel;
      ASSERT_NEAR(color.g, 10 * in_world.y.floor(), slack) << pixel;
    }
  }
}

TEST(CanvasAndMouse, APointerThatLiesStillFollowsAChangeOfFit) {
  Staged staged({.canvas = {10, 10}, .clock = virtual_clock()}, {40, 20}, {40, 20});
  auto& [display, gui] = staged;
  display.news.events = {detail::MouseMoved{{12, 2}}};
  gui.closing_requested();
  EXPECT_EQ(gui.loop().input().mouse().position(), (Point{1, 1}));
  gui.window().set_fit(Fit::fill);
  gui.closing_requested();
  EXPECT_EQ(gui.loop().input().mouse().position(), (Point{3, 3}));
}

}  // namespace
}  // namespace calque::test
