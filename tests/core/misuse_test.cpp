// Mistakes get a named error, and extremes cost what exists.
#include <calque/effects.hpp>
#include <calque/follower.hpp>
#include <calque/frame.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <calque/vec2.hpp>
#include <cmath>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

template <class Action>
bool is_refused(Action action) {
  try {
    action();
  } catch (const Error&) {
    return true;
  }
  return false;
}

TEST(SpriteHandle, StaysDeadAfterTheCountFallsAndRises) {
  SpriteLayer layer;
  const SpriteId old = layer.add_sprite();
  layer.set_sprite_count(0);
  const SpriteId fresh = layer.add_sprite({1, 2, 3, 4});
  EXPECT_TRUE(is_refused([&] { layer.set_sprite_location(old, {}); }));
  EXPECT_EQ(layer.sprite_location(fresh), (Box{1, 2, 3, 4}));
}

TEST(SpriteHandle, StaysDeadHoweverOftenItsIndexIsReused) {
  SpriteLayer layer;
  const SpriteId old = layer.add_sprite();
  layer.remove_sprite(old);
  for (int i = 0; i < 70'000; ++i) {
    const SpriteId next = layer.add_sprite();
    ASSERT_NE(next, old) << i;
    layer.remove_sprite(next);
  }
  layer.add_sprite();
  EXPECT_TRUE(is_refused([&] { layer.sprite_location(old); }));
}

TEST(SpriteSettings, ReadBackAsTheyWereSet) {
  SpriteLayer layer;
  const SpriteId sprite = layer.add_sprite({1, 2, 30, 40});
  layer.set_sprite_pivot(sprite, {3, 4});
  layer.set_sprite_rotation(sprite, -30);
  layer.set_sprite_sort_offset(sprite, 7);
  layer.set_sprite_tint(sprite, {9, 8, 7, 3});
  layer.set_sprite_flash(sprite, {1, 2, 3, 4});
  layer.set_sprite_effect(sprite, effects::outline(red));
  layer.set_sprite_image(sprite, plain({9, 9}, red), {1, 1, 2, 2});
  EXPECT_EQ(layer.sprite_location(sprite), (Box{1, 2, 30, 40}));
  EXPECT_EQ(layer.sprite_pivot(sprite), (Point{3, 4}));
  EXPECT_EQ(layer.sprite_rotation(sprite), 330);
  EXPECT_EQ(layer.sprite_sort_offset(sprite), Coord(7));
  EXPECT_EQ(layer.sprite_tint(sprite), (Color{9, 8, 7, 3}));
  EXPECT_EQ(layer.sprite_flash(sprite), (Color{1, 2, 3, 4}));
  EXPECT_TRUE(layer.sprite_effect(sprite) == effects::outline(red));
  EXPECT_EQ(layer.sprite_image(sprite).value_or(SpriteLayer::Picture{}).source, (Rect{1, 1, 2, 2}));
}

TEST(SpriteSettings, ManyAreSetAtOnceAcrossPages) {
  SpriteLayer layer;
  layer.set_sprite_count(700);
  const SpriteLayer before = layer;
  std::vector<Box> boxes(600);
  for (int i = 0; Box & box : boxes) box = {i++, 1, 2, 3};
  layer.set_sprites(50, {.locations = boxes});
  for (const int i : {0, 205, 206, 599})
    EXPECT_EQ(layer.sprite_location(50 + i), (Box{i, 1, 2, 3}));
  EXPECT_EQ(layer.sprite_location(650), before.sprite_location(650));
  EXPECT_EQ(before.sprite_location(300), before.sprite_location(0));
  EXPECT_TRUE(is_refused([&] { layer.set_sprites(101, {.locations = boxes}); }));
}

// Visiting every cell of this area would not end within the test's time limit.
TEST(SparseLayer, IsEmptiedAtTheCostOfItsCells) {
  TileLayer layer{Tileset(plain({16, 16}, red))};
  for (const int at : {-9'000'000, 0, 9'000'000}) layer.set_cell({at, at}, Cell{0});
  layer.fill({-9'000'000, -9'000'000, 18'000'000, 18'000'000}, std::nullopt);
  EXPECT_FALSE(layer.cell({0, 0}));
  EXPECT_FALSE(layer.cell({-9'000'000, -9'000'000}));
  EXPECT_TRUE(layer.cell({9'000'000, 9'000'000}));
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move, performance-move-const-arg)
TEST(MovedFrom, ValuesOfTheCoreStillWork) {
  Frame frame({4, 4});
  SpriteLayer sprites;
  Tileset tileset(plain({16, 16}, red));
  TileLayer tiles(tileset);
  Image image = plain({2, 2}, red);
  const std::tuple taken(std::move(frame), std::move(sprites), std::move(tileset), std::move(tiles),
                         std::move(image));
  sprites.add_sprite();
  tiles.set_cell({0, 0}, std::nullopt);
  frame.draw(sprites);
  frame.draw(tiles);
  frame.draw_image(image, {});
  EXPECT_EQ(sprites.sprite_count(), 1);
  EXPECT_LE(tileset.tile_count(), 1);
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move, performance-move-const-arg)

TEST(InnerFrames, AreRefusedAtTheCallBeyondTheirLimits) {
  Frame frame({4, 4});
  const auto nest = [&] {
    Frame outer({4, 4});
    outer.draw(frame, Box{0, 0, 4, 4});
    frame = outer;
  };
  for (int depth = 0; depth < Frame::max_depth; ++depth) nest();
  EXPECT_TRUE(fails_with(ErrorCode::limit, "16 deep", nest));

  Frame wide({4, 4});
  EXPECT_TRUE(fails_with(ErrorCode::limit, "a side", [&] { wide.draw_over(Frame({16385, 1})); }));
  for (int i = 0; i < 2; ++i) wide.draw_over(Frame({8192, 8192}));
  EXPECT_TRUE(fails_with(ErrorCode::limit, "at most", [&] { wide.draw_over(Frame({1, 1})); }));
}

TEST(BadNumbers, AreRefusedByName) {
  Frame frame({9, 9});
  const auto refuses_nan = [](auto action) {
    return fails_with(ErrorCode::invalid_argument, "NaN", action);
  };
  EXPECT_TRUE(refuses_nan([&] { frame.set_camera({.rotation = NAN}); }));
  EXPECT_TRUE(refuses_nan([&] { frame.fill_arc({}, 4, 0, NAN, red); }));
  EXPECT_TRUE(refuses_nan([&] { frame.fill_rect({0, 0, 1, 1}, red, {.rotation = INFINITY}); }));
  EXPECT_TRUE(refuses_nan([&] { frame.fill_polygon({{NAN, 0}, {1, 1}, {0, 1}}, red); }));
  EXPECT_TRUE(refuses_nan([] { effects::grey(NAN); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "radius", [] { effects::blur(97); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "whole triangles",
                         [&] { frame.draw_triangles(std::vector<Frame::Vertex>(4)); }));
}

TEST(TurnedCamera, MapsBothWaysAndItsVisibleBoxHoldsTheCorners) {
  const Camera camera{.target = {100, 50}, .anchor = {40, 30}, .zoom = 2, .rotation = 90};
  EXPECT_EQ(camera.to_screen({110, 50}), (Point{40, 50}));
  EXPECT_EQ(camera.to_screen(camera.to_world({41, 53})), (Point{41, 53}));
  Frame frame({80, 60});
  frame.set_camera({camera.target, camera.anchor, 2, 33});
  for (const Point corner : {Point{0, 0}, Point{79, 0}, Point{0, 59}, Point{79, 59}}) {
    EXPECT_TRUE(frame.visible_box().contains(frame.camera().to_world(corner)));
  }
}

TEST(Shake, MovesTheViewAndDiesAway) {
  Follower follower({0, 0}, {});
  const auto target = [&] { return follower.camera({0, 0, 100, 100}).target; };
  const Point rest = target();
  follower.shake(8, 0.5);
  int moved = 0;
  for (int i = 0; i < 40; ++i) {
    follower.update({0, 0}, 1 / 60.0);
    moved += target() != rest ? 1 : 0;
    EXPECT_LE(Vec2(target() - rest).length(), 12);
  }
  EXPECT_GT(moved, 15);
  EXPECT_EQ(target(), rest);
}

TEST(Vec2, FromDegreesTurnsClockwiseAndIsExactAtRightAngles) {
  EXPECT_TRUE(Vec2::from_degrees(90) == (Vec2{0, 1}));
  EXPECT_TRUE(Vec2::from_degrees(-540) == (Vec2{-1, 0}));
  EXPECT_NEAR(Vec2::from_degrees(30).y, 0.5, 1e-12);
  EXPECT_THROW(Vec2::from_degrees(NAN), Error);
}

TEST(Vec2, ComesToRestWhereAPointCreeps) {
  Vec2 velocity{100, -40};
  for (int i = 0; i < 200; ++i) velocity *= 0.9;
  EXPECT_EQ(Point(velocity), Point{});
  Point point = 0.5 * Point{4, 8};
  point *= 3;
  point /= 2;
  EXPECT_EQ(point, (Point{3, 6}));
}

}  // namespace
}  // namespace calque::test
