// Inner Frames, masks, effects, shapes and the turned camera, on every back end.
#include <calque/effects.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <numbers>

#include "scenarios/back_ends.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

class Composing : public testing::TestWithParam<BackEnd> {
 protected:
  Image render(const Frame& frame) { return render_(frame).picture; }
  RenderStats stats_of(const Frame& frame) { return render_(frame).stats; }

 private:
  RenderFunction render_ = GetParam().start();
};

INSTANTIATE_TEST_SUITE_P(, Composing, testing::ValuesIn(back_ends()),
                         testing::PrintToStringParamName());

constexpr Color half_white{255, 255, 255, 128};

Frame filled(Size size, Color color) {
  Frame frame(size);
  frame.clear(color);
  return frame;
}

/// Whether every pixel is either untouched or covered by `half_white` exactly once.
bool is_even(const Image& picture) {
  const int covered = count_pixels(picture, half_white);
  return covered > 0 &&
         covered + count_pixels(picture, transparent) == picture.width() * picture.height();
}

TEST_P(Composing, AnInnerFrameFadesAsOnePictureAndIsASnapshot) {
  Frame inner({8, 8});
  inner.fill_rect({0, 0, 6, 8}, white);
  inner.fill_rect({2, 0, 6, 8}, white);
  Frame frame({16, 16});
  frame.draw(inner, Box{0, 0, 16, 16}, {.opacity = 0.5});
  inner.clear(red);
  EXPECT_EQ(count_pixels(render(frame), half_white), 16 * 16);
}

TEST_P(Composing, AFrameCanBeDrawnIntoItself) {
  Frame frame({8, 4});
  frame.fill_rect({0, 0, 2, 4}, red);
  frame.draw(frame, Box{4, 0, 8, 4});
  EXPECT_EQ(count_pixels(render(frame), red), 16);
}

TEST_P(Composing, AnUnchangedInnerFrameIsNotRenderedAgain) {
  Frame inner({32, 32});
  for (int i = 0; i < 30; ++i) inner.fill_rect({i, i, 2, 2}, red);
  const auto quads_at = [&](int x) {
    Frame frame({64, 64});
    frame.draw(inner, Box{x, 0, 32, 32});
    return stats_of(frame).quads;
  };
  EXPECT_GT(quads_at(0), 30);
  EXPECT_EQ(quads_at(5), 1);
}

TEST_P(Composing, MasksKeepOrEraseWhatTheyCover) {
  Frame frame = filled({20, 10}, red);
  frame.fill_rect({0, 0, 4, 10}, white, {.blend = Blend::keep_inside});
  frame.fill_rect({10, 0, 4, 10}, white, {.blend = Blend::keep_inside});
  frame.fill_rect({0, 0, 20, 5}, white, {.blend = Blend::erase});
  const Image picture = render(frame);
  EXPECT_EQ(count_pixels(picture, red), 40);
  EXPECT_EQ(count_pixels(picture, transparent), 160);
}

TEST_P(Composing, EffectsGiveTheColoursThatTheyPromise) {
  const auto shown = [&](const DrawOptions& options) {
    Frame frame({12, 12});
    frame.draw_image(plain({4, 4}, red), {4, 4}, options);
    return render(frame);
  };
  EXPECT_EQ(count_pixels(shown({.flash = white}), white), 16);
  EXPECT_EQ(count_pixels(shown({.effect = effects::palette({{red, blue}})}), blue), 16);
  EXPECT_EQ(count_pixels(shown({.effect = effects::hue(120)}), green), 16);
  EXPECT_EQ(count_pixels(shown({.effect = effects::grey()}), {54, 54, 54}), 16);
  EXPECT_EQ(count_pixels(shown({.effect = effects::outline(blue)}), blue), 16);
  EXPECT_EQ(
      count_pixels(shown({.effect = effects::color_table(effects::neutral_color_table())}), red),
      16);
  EXPECT_EQ(count_pixels(shown({.effect = effects::dissolve(plain({1, 1}, white), 1)}), red), 0);
  for (const Flip flip : {Flip::none, Flip::horizontal, Flip::diagonal | Flip::vertical}) {
    const Image picture = shown({.effect = effects::shadow(blue, {2, 0}), .flip = flip});
    EXPECT_EQ(count_pixels(crop(picture, {8, 4, 2, 4}), blue), 8);
  }
}

TEST_P(Composing, ThickTranslucentLinesCoverEachPixelOnce) {
  const std::vector<Point> corners{{8, 8}, {50, 12}, {20, 30}, {44, 52}, {6, 40}};
  Frame polygon({64, 64});
  polygon.draw_polygon(corners, half_white, 6);
  EXPECT_TRUE(is_even(render(polygon)));
  Frame polyline({64, 64});
  polyline.draw_polyline(corners, half_white, 6);
  EXPECT_TRUE(is_even(render(polyline)));
}

TEST_P(Composing, ShapesThatShareAnEdgeLeaveNoGapAndNoOverlap) {
  const Point middle{21.3, 40.6};
  const std::array<Point, 5> rim{{{0, 0}, {64, 0}, {64, 64}, {0, 64}, {0, 0}}};
  Frame polygons({64, 64});
  Frame triangles({64, 64});
  for (std::size_t i = 0; i < 4; ++i) {
    polygons.fill_polygon({middle, rim[i], rim[i + 1]}, half_white);
    triangles.draw_triangles(
        {{{middle, half_white}, {rim[i], half_white}, {rim[i + 1], half_white}}});
  }
  EXPECT_EQ(count_pixels(render(polygons), half_white), 64 * 64);
  EXPECT_EQ(count_pixels(render(triangles), half_white), 64 * 64);
}

TEST_P(Composing, ACircleHasItsAreaAndAHairlineItsLengthAtAnyZoom) {
  for (const double zoom : {0.25, 1.0, 8.0}) {
    Frame frame({100, 100});
    frame.set_camera({.zoom = zoom});
    frame.fill_circle(Point{50, 50} / zoom, 40 / zoom, red);
    EXPECT_NEAR(count_pixels(render(frame), red), std::numbers::pi * 40 * 40, 25);
    frame.draw_line(Point{8, 8} / zoom, Point{88, 40} / zoom, blue, Frame::hairline);
    EXPECT_EQ(count_pixels(render(frame), blue), 81);
  }
}

TEST_P(Composing, HugeAndDegenerateShapesDrawWhatTheyCover) {
  Frame frame({30, 20});
  frame.fill_polygon({{-1e9, -1e9}, {1e9, -1e9}, {0, 1e9}}, red);
  frame.fill_polygon({{0, 0}, {9, 9}, {18, 18}}, blue);
  frame.fill_polygon({}, blue);
  frame.fill_circle({5, 5}, 0, blue);
  frame.draw_circle({0, 0}, 4e6, blue);
  EXPECT_EQ(count_pixels(render(frame), red), 30 * 20);
}

TEST_P(Composing, ARepeatedImageFillsItsBoxExactly) {
  const Image tile = paint({3, 2}, [](int x, int y) { return x + y == 0 ? red : blue; });
  Frame frame({220, 40});
  frame.draw_repeated(tile, {5, 4, 200, 30}, {1, 0});
  EXPECT_TRUE(same_picture(render(frame), paint({220, 40}, [&](int x, int y) {
                             if (x < 5 || x >= 205 || y < 4 || y >= 34) return transparent;
                             return (x - 4) % 3 + (y - 4) % 2 == 0 ? red : blue;
                           })));
}

TEST_P(Composing, ATurnedCameraLeavesNoSeamsAndAgreesWithToScreen) {
  TileLayer ground{Tileset(plain({16, 16}, green))};
  ground.fill({-40, -40, 80, 80}, Cell{0});
  for (const double degrees : {0.1, 30.0, 45.0, 90.0, 200.5}) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
      const Camera camera{
          .target = {7.3, 2.1}, .anchor = {50, 30}, .zoom = 1.7, .rotation = degrees};
      Frame frame({100, 60});
      frame.set_camera(camera);
      frame.draw(ground, {.filter = filter});
      EXPECT_EQ(count_pixels(render(frame), green), 100 * 60) << degrees;
      frame.fill_rect({14, 4, 6, 6}, red);
      const Point spot = camera.to_screen({17, 7});
      EXPECT_EQ(
          count_pixels(crop(render(frame), {spot.x.floor() - 1, spot.y.floor() - 1, 3, 3}), red), 9)
          << degrees;
    }
  }
}

TEST_P(Composing, ASpriteTurnsAboutItsPivotAndCanBeHidden) {
  SpriteLayer layer;
  const SpriteId sprite = layer.add_sprite({10, 10, 8, 2});
  layer.set_sprite_image(sprite, plain({8, 2}, red));
  layer.set_sprite_pivot(sprite, {0, 0});
  layer.set_sprite_rotation(sprite, 90);
  const auto shown = [&] {
    Frame frame({20, 20});
    frame.draw(layer);
    return count_pixels(crop(render(frame), {8, 10, 2, 8}), red);
  };
  EXPECT_EQ(shown(), 16);
  layer.set_sprite_visible(sprite, false);
  EXPECT_EQ(shown(), 0);
}

}  // namespace
}  // namespace calque::test
