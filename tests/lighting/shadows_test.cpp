#include <gtest/gtest.h>

#include <thread>

#include "lighting/stage.hpp"

namespace calque::test {
namespace {

/// 16 x 16 cells of 16 pixels, with the empty layers "walls" and "water".
Map empty_rooms() {
  Map map({.cell_size = {16, 16}}, {16, 16});
  map.add_tileset({.tiles = Tileset(plain({16, 16}, white), {.tile_size = {16, 16}})});
  for (const char* name : {"walls", "water"}) map.add_layer({.name = name});
  return map;
}

/// With a wall from x = 64 to 80.
Map divided_rooms() {
  Map map = empty_rooms();
  for (int y = 0; y < 16; ++y) map.set_cell({4, y}, "walls", Cell{0});
  return map;
}

bool is_dark(const Image& picture, const Rect& area) {
  return count_pixels(crop(picture, area), black) == area.width * area.height;
}

TEST(Shadows, FallBehindAWallButNotOnItsFace) {
  Lighting lighting({.wall_depth = 6});
  lighting.set_shapes({wall(60, 54, 20, 20)});
  const Image picture = lit(lighting, {flood({20, 64})});
  EXPECT_EQ(picture.pixel(59, 64), white);
  EXPECT_EQ(picture.pixel(65, 64), white);
  EXPECT_EQ(picture.pixel(66, 64), black);
  // The shadow's edge passes (100, 44).
  EXPECT_EQ(picture.pixel(100, 42), white);
  EXPECT_TRUE(is_dark(picture, {100, 45, 28, 38}));

  Light ghostly = flood({20, 64});
  ghostly.shadows = false;
  EXPECT_EQ(count_pixels(lit(lighting, {ghostly}), white), 128 * 128);
}

TEST(Shadows, LeakNothingThroughAWallOfTilesFromAnywhere) {
  std::mt19937 random(1);
  const Map map = divided_rooms();
  for (int round = 0; round < 60; ++round) {
    Lighting lighting({.texel_size = 1.0 + round % 4, .solid = {"walls"}});
    lighting.set_map(map);
    // Whole multiples of 8 put it in line with the seams, and on the wall's face.
    const double step = round % 2 == 0 ? 8 : 0.37;
    Light light = flood({64 - below(random, 9) * step, 48 + below(random, 12) * step});
    light.source_radius = round % 3 * 10;
    const Image picture = lit(lighting, {light});
    EXPECT_TRUE(is_dark(picture, {80, 0, 48, 128})) << round;
    EXPECT_EQ(picture.pixel(10, 100), white) << round;
  }
}

TEST(Shadows, LeakNothingBetweenTilesThatMeetAtACorner) {
  Map map = empty_rooms();
  for (int i = 0; i < 8; ++i) map.set_cell({i, 7 - i}, "walls", Cell{0});
  Lighting lighting({.solid = {"walls"}});
  lighting.set_map(map);
  const Image picture = lit(lighting, {flood({32, 32}), flood({40, 23.7})});
  EXPECT_TRUE(is_dark(picture, {65, 65, 63, 63}));
  EXPECT_EQ(picture.pixel(60, 60), white);
}

TEST(Shadows, SoftenWithTheSizeOfTheSourceAndWithDistance) {
  Lighting lighting;
  lighting.set_shapes({wall(40, 64, 2, 200)});
  const auto blurred_rows = [&](Coord source_radius, int x) {
    const Image picture =
        lit(lighting, {{.position = {10, 64}, .radius = 8000, .source_radius = source_radius}});
    int rows = 0;
    for (int y = 0; y < 128; ++y)
      rows += picture.pixel(x, y).r > 5 && picture.pixel(x, y).r < 250 ? 1 : 0;
    return rows;
  };
  EXPECT_LE(blurred_rows(0, 100), 1);
  EXPECT_NEAR(blurred_rows(5, 70), 10, 3);
  EXPECT_NEAR(blurred_rows(5, 100), 20, 4);
}

TEST(Shadows, HoldALightInsideAMapsWallButNotInsideTheGamesShape) {
  Lighting lighting({.solid = {"walls"}});
  lighting.set_map(divided_rooms());
  const Image buried = lit(lighting, {flood({72, 64})});
  EXPECT_TRUE(is_dark(buried, {0, 0, 64, 128}) && is_dark(buried, {80, 0, 48, 128}));

  lighting.set_map({});
  lighting.set_shapes({wall(60, 60, 8, 8), wall(100, 0, 4, 128)});
  const Image carried = lit(lighting, {flood({64, 64})});
  EXPECT_EQ(count_pixels(crop(carried, {0, 0, 100, 128}), white), 100 * 128);
  EXPECT_TRUE(is_dark(carried, {104, 0, 24, 128}));
}

TEST(Shadows, ComeOnlyFromTheSolidsThatTheGameChooses) {
  Map map = empty_rooms();
  map.set_cell({4, 2}, "walls", Cell{0});
  map.set_cell({4, 5}, "water", Cell{0});
  const auto is_dry = [](const Map& in, const Collider& solid) {
    return in.layer(solid.layer).name != "water";
  };
  Lighting lighting({.solid = {"walls", "water"}});
  lighting.set_map(map);
  EXPECT_EQ(lit(lighting, {flood({20, 64})}).pixel(100, 101), black);
  lighting.set_options({.solid = {"walls", "water"}, .casts_shadow = is_dry});
  const Image picture = lit(lighting, {flood({20, 64})});
  EXPECT_EQ(picture.pixel(100, 101), white);
  EXPECT_EQ(picture.pixel(100, 27), black);
}

TEST(Shadows, ComeFromEachMapWhereItIsPlaced) {
  Lighting lighting({.solid = {"walls"}});
  lighting.set_maps({{divided_rooms(), {-50, 0}}, {divided_rooms(), {30, 0}}});
  const Image picture = lit(lighting, {flood({64, 64})});
  EXPECT_TRUE(is_dark(picture, {0, 0, 14, 128}) && is_dark(picture, {110, 0, 18, 128}));
  EXPECT_EQ(count_pixels(crop(picture, {30, 0, 64, 128}), white), 64 * 128);
}

TEST(Shadows, AreTracedAgainOnlyForLightsThatMovedOrWhoseWallsDid) {
  Map map = divided_rooms();
  Lighting lighting({.solid = {"walls"}});
  std::vector<Light> lights{{.position = {40, 40}, .radius = 64, .intensity = 8},
                            {.position = {220, 220}, .radius = 30}};
  Image picture;
  const auto traced = [&](const Camera& camera = {}) {
    lighting.set_map(map);
    picture = lit(lighting, lights, camera, {256, 256});
    return lighting.stats().traced;
  };
  EXPECT_EQ(traced(), 2);
  EXPECT_EQ(traced(), 0);
  EXPECT_TRUE(lighting.stats().reused);
  EXPECT_EQ(traced({.target = {-13, 9}}), 0);

  std::swap(lights[0], lights[1]);
  lights[0].color = red;
  lights[0].radius = 29;
  EXPECT_EQ(traced(), 0);
  EXPECT_EQ(picture.pixel(220, 220).g, 0);
  lights[0].position.x += 1;
  EXPECT_EQ(traced(), 1);

  EXPECT_EQ(picture.pixel(84, 40), black);
  map.set_cell({4, 2}, "walls", std::nullopt);
  EXPECT_EQ(traced(), 1);
  EXPECT_EQ(picture.pixel(84, 40), white);
  lighting.set_shapes({wall(50, 30, 4, 20)});
  EXPECT_EQ(traced(), 1);
  EXPECT_EQ(picture.pixel(84, 40), black);
}

TEST(Shadows, StayOnTheirWallsUnderAnyCamera) {
  const Point far_away{-3e8, 7e8};
  Lighting lighting;
  lighting.set_shapes({{.box = Box{10, -5, 8, 10}.moved(far_away)}});
  for (const double zoom : {0.8, 1.0, 1.7, 2.5}) {
    for (const double rotation : {0.0, 30.0, 90.0, 217.0}) {
      const Camera camera{
          .target = far_away, .anchor = {128, 128}, .zoom = zoom, .rotation = rotation};
      const Image picture = lit(lighting, {flood(far_away)}, camera, {256, 256});
      const auto at = [&](Point world) {
        const Point screen = camera.to_screen(far_away + world);
        return picture.pixel(screen.x.floor(), screen.y.floor());
      };
      EXPECT_EQ(at({40, 16}), black) << zoom << ' ' << rotation;
      EXPECT_EQ(at({40, 25}), white) << zoom << ' ' << rotation;
      EXPECT_EQ(at({-40, 0}), white) << zoom << ' ' << rotation;
    }
  }
}

/// The figure is what this code gave on Linux. It pins the bytes for every other platform.
TEST(Shadows, GiveTheSameBytesEverywhere) {
  Lighting lighting({.ambient = {9, 8, 30}, .texel_size = 1});
  lighting.set_shapes({wall(50, 20, 9, 31),
                       line_through({{10, 90}, {40, 70.3}, {70, 100}}),
                       {.kind = ShapeKind::ellipse, .box = {80, 60, 20, 12}, .rotation = 20}});
  const Image picture = lit(
      lighting, {{.position = {30.2, 40.7}, .color = {255, 200, 90}, .source_radius = 4},
                 {.position = {110, 110}, .color = {60, 90, 255}, .cone = 70, .rotation = 231}});
  std::uint32_t hash = 0;
  for (const std::uint32_t word : picture.premultiplied()) hash = hash * 31 + word;
  EXPECT_EQ(hash, 3211220242U);
}

TEST(Shadows, AreTheSameForCopiesOnOtherThreads) {
  Lighting lighting({.solid = {"walls"}});
  lighting.set_map(divided_rooms());
  lit(lighting, {flood({20, 20})});
  Image theirs;
  std::thread other(
      [&theirs, copy = lighting]() mutable { theirs = lit(copy, {flood({30, 60})}); });
  const Image ours = lit(lighting, {flood({30, 60})});
  other.join();
  EXPECT_TRUE(same_picture(theirs, ours));
}

}  // namespace
}  // namespace calque::test
