// Faults that users of other engines met, on every back end.
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>

#include "scenarios/back_ends.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

class Drawing : public testing::TestWithParam<BackEnd> {
 protected:
  Image render(const Frame& frame) { return render_(frame).picture; }
  std::int64_t quads_in(const Frame& frame) { return render_(frame).stats.quads; }

 private:
  RenderFunction render_ = GetParam().start();
};

INSTANTIATE_TEST_SUITE_P(, Drawing, testing::ValuesIn(back_ends()),
                         testing::PrintToStringParamName());

/// Tile 4 of nine is green, and the others are red.
Image green_amid_red() {
  return paint({48, 48}, [](int x, int y) { return x / 16 == 1 && y / 16 == 1 ? green : red; });
}

Image gradient(Size size) {
  return paint(size, [](int x, int y) {
    return Color{static_cast<std::uint8_t>(x * 7), static_cast<std::uint8_t>(y * 5), 90};
  });
}

/// Rows of equal length, where '#' is white and anything else black.
Image from_rows(const std::vector<std::string>& rows) {
  return paint({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, [&](int x,
                                                                                      int y) {
    return rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#' ? white : black;
  });
}

SpriteLayer one_sprite(const Image& image, const Box& location) {
  SpriteLayer layer;
  layer.set_sprite_image(layer.add_sprite(location), image);
  return layer;
}

TEST_P(Drawing, AScaledTileShowsNothingOfItsNeighboursInTheSheet) {
  TileLayer layer{Tileset(green_amid_red())};
  layer.fill({0, 0, 20, 15}, Cell{4});
  for (const Filter filter : {Filter::nearest, Filter::linear}) {
    Frame frame({800, 600});
    frame.set_camera({.zoom = 2.5});
    frame.draw(layer, {.filter = filter});
    EXPECT_EQ(count_pixels(render(frame), green), 800 * 600);
  }
}

TEST_P(Drawing, PanningAtAFractionalZoomOpensNoSeam) {
  TileLayer layer{Tileset(green_amid_red())};
  layer.fill({-20, -20, 60, 60}, Cell{4});
  for (const double zoom : {1.075, 2.3}) {
    for (int step = 0; step < 40; ++step) {
      Frame frame({130, 90});
      frame.clear(blue);
      frame.set_camera({.target = {step * 1.37 - 30, step * 0.61 - 9}, .zoom = zoom});
      frame.draw(layer, {.sorted = step % 2 == 0});
      ASSERT_EQ(count_pixels(render(frame), green), 130 * 90) << zoom << ", step " << step;
    }
  }
}

TEST_P(Drawing, NoFlipAtAnySubPixelOffsetReadsOutsideTheTile) {
  SpriteLayer layer;
  layer.set_texture(green_amid_red());
  for (int flip = 0; flip < 8; ++flip) {
    for (int step = 0; step < 256; ++step) {
      const Coord offset = Coord::from_steps(step);
      const SpriteId sprite = layer.add_sprite(
          {step % 16 * 18 + offset, (step / 16 + flip * 16) * 18 + offset, 16, 16});
      layer.set_sprite_texture(sprite, Rect{1, 1, 1, 1});
      layer.set_sprite_flip(sprite, static_cast<Flip>(flip));
    }
  }
  for (const double zoom : {1.0, 0.7}) {
    Frame frame({290, 2310});
    frame.set_camera({.zoom = zoom});
    frame.draw(layer);
    const Image picture = render(frame);
    EXPECT_EQ(count_pixels(picture, red), 0);
    EXPECT_NEAR(count_pixels(picture, green), 8 * 256 * 256 * zoom * zoom, zoom == 1 ? 0 : 5000);
  }
}

TEST_P(Drawing, TheEightOrientationsAreTileds) {
  TileLayer layer(Tileset(from_rows({"###.", "#...", "##..", "#..."}), {.tile_size = {4, 4}}));
  for (int flip = 0; flip < 8; ++flip) layer.set_cell({flip, 0}, Cell{0, static_cast<Flip>(flip)});
  Frame frame({32, 4});
  frame.draw(layer);
  // clang-format off
  EXPECT_TRUE(same_picture(render(frame), from_rows({
  //  none    H      V      HV     D      DH     DV     DHV
      "###." ".###" "#..." "...#" "####" "####" "...." "....",
      "#..." "...#" "##.." "..##" "#.#." ".#.#" "#..." "...#",
      "##.." "..##" "#..." "...#" "#..." "...#" "#.#." ".#.#",
      "#..." "...#" "###." ".###" "...." "...." "####" "####"})));
  // clang-format on
}

TEST_P(Drawing, AQuarterTurnIsClockwiseAndExact) {
  SpriteLayer layer = one_sprite(from_rows({"###.", "#..."}), {0, 1, 4, 2});
  layer.set_sprite_rotation(0, 90);
  Frame frame({4, 4});
  frame.clear(black);
  frame.draw(layer);
  EXPECT_TRUE(same_picture(render(frame), from_rows({".##.", "..#.", "..#.", "...."})));
}

TEST_P(Drawing, LinesAndOutlinesCoverTheirEndsAndNoMore) {
  Frame frame({11, 5});
  frame.clear(black);
  frame.draw_line({0, 0}, {3, 3}, white);
  frame.draw_line({3, 4}, {1, 4}, white);
  frame.draw_line({5, 1}, {5, 3}, white);
  frame.draw_rect({7, 0, 4, 4}, white);
  EXPECT_TRUE(same_picture(render(frame), from_rows({"#......####",  //
                                                     ".#...#.#..#",  //
                                                     "..#..#.#..#",  //
                                                     "...#.#.####",  //
                                                     ".###......."})));
}

TEST_P(Drawing, AnEmptyLayerOnTopChangesNoPixel) {
  Frame frame({64, 64});
  frame.draw_image(gradient({50, 50}), {3, 3}, {.opacity = 0.6});
  const Image before = render(frame);
  TileLayer emptied{Tileset(green_amid_red())};
  emptied.set_cell({1, 1}, Cell{0});
  emptied.set_cell({1, 1}, std::nullopt);
  TileLayer invisible{Tileset(plain({16, 16}, transparent))};
  invisible.fill({0, 0, 4, 4}, Cell{0});
  SpriteLayer disabled;
  disabled.set_sprite_count(5);
  frame.draw(emptied);
  frame.draw(invisible);
  frame.draw(disabled);
  EXPECT_TRUE(same_picture(render(frame), before));
}

TEST_P(Drawing, AClipOverAScaledImageEqualsACrop) {
  const Image image = gradient({37, 29});
  const auto clipped = [&](const std::optional<Rect>& clip) {
    Frame frame({320, 100});
    frame.set_clip(clip);
    frame.draw_stretched(image, {}, {-3.3, 1.6, 311.1, 90.7});
    frame.draw_stretched(image, {}, {20.5, 10.2, 51, 47});
    return render(frame);
  };
  const Image whole = clipped(std::nullopt);
  for (int step = 0; step < 40; ++step) {
    const Rect clip{step * 3, 2 + step, 41, 33};
    const Image part = clipped(clip);
    ASSERT_TRUE(same_picture(crop(part, clip), crop(whole, clip))) << step;
    ASSERT_EQ(count_pixels(part, transparent), 320 * 100 - 41 * 33) << step;
  }
}

TEST_P(Drawing, AHeroThatTheCameraFollowsStandsStill) {
  for (const double zoom : {1.0, 3.0, 2.3}) {
    for (int update = 0; update < 50; ++update) {
      const Point hero{update * 1.3, update * -1.3};
      Frame frame({64, 64});
      frame.set_camera({.target = hero, .anchor = {20, 20}, .zoom = zoom});
      frame.draw(one_sprite(plain({8, 8}, green), {hero.x, hero.y, 8, 8}));
      const Image picture = render(frame);
      ASSERT_EQ(picture.pixel(20, 20), green) << zoom << ", update " << update;
      ASSERT_EQ(picture.pixel(19, 20), transparent);
      ASSERT_EQ(picture.pixel(20, 19), transparent);
    }
  }
}

TEST_P(Drawing, TheLastCellOfALargeMapIsDrawn) {
  TileLayer layer{Tileset(green_amid_red())};
  layer.fill({0, 0, 400, 400}, Cell{0});
  layer.set_cell({399, 399}, Cell{4});
  for (const auto& [camera, pixels] : {std::pair(Camera{.target = {6100, 6100}}, 16 * 16),
                                       std::pair(Camera{.zoom = 1.0 / 16}, 1)}) {
    Frame frame({400, 400});
    frame.set_camera(camera);
    frame.draw(layer);
    EXPECT_EQ(count_pixels(render(frame), green), pixels);
  }
}

TEST_P(Drawing, ASortedIsometricViewCostsTheSameOnALargerMap) {
  const auto quads = [&](int side) {
    TileLayer layer(Tileset(plain({32, 40}, green), {.tile_size = {32, 40}}),
                    {.cell_size = {32, 16}, .orientation = Orientation::isometric});
    layer.fill({0, 0, side, side}, Cell{0});
    Frame frame({200, 150});
    frame.set_camera({.target = {0, 300}, .anchor = {100, 75}});
    frame.draw(layer, {.sorted = true});
    return quads_in(frame);
  };
  EXPECT_GT(quads(40), 100);
  EXPECT_LT(quads(40), 300);
  EXPECT_EQ(quads(400), quads(40));
}

TEST_P(Drawing, AHeroSortsBetweenTwoPotsOfOneLayer) {
  TileLayer pots{Tileset(plain({16, 16}, red))};
  pots.fill({0, 0, 1, 2}, Cell{0});
  Frame frame({16, 32});
  frame.draw(pots, {.sorted = true});
  frame.draw(one_sprite(plain({16, 16}, green), {0, 8, 16, 16}), {.sorted = true});
  const Image picture = render(frame);
  EXPECT_EQ(picture.pixel(8, 12), green);
  EXPECT_EQ(picture.pixel(8, 20), red);
}

TEST_P(Drawing, AnOversizedTileIsDrawnWhileOnePixelOfItShows) {
  TileLayer layer(Tileset(plain({64, 64}, green), {.tile_size = {64, 64}}), Grid{});
  layer.set_cell({0, 0}, Cell{0});  // it covers (0, -48) to (64, 16)
  const auto shown = [&](Point corner) {
    Frame frame({100, 100});
    frame.set_camera({.target = corner});
    frame.draw(layer);
    return count_pixels(render(frame), green);
  };
  EXPECT_EQ(shown({63, -147}), 1);
  EXPECT_EQ(shown({63, 15}), 1);
  EXPECT_EQ(shown({-99, 15}), 1);
  EXPECT_EQ(shown({-99, -147}), 1);
  EXPECT_EQ(shown({64, -147}), 0);
}

TEST_P(Drawing, AnimatedTilesKeepTheirOwnTimeAndTheirFlip) {
  const Image sheet = from_rows({"#.##..", "#...##"});
  Tileset tileset(sheet, {.tile_size = {2, 2}});
  tileset.set_tile(3, {.image = sheet, .source = {0, 0, 2, 2}, .animation = {{0, 0.1}, {1, 0.1}}});
  tileset.set_tile(4, {.image = sheet, .source = {0, 0, 2, 2}, .animation = {{1, 0.3}, {2, 0.1}}});
  tileset.set_tile(5, {.image = sheet, .source = {0, 0, 2, 2}, .animation = {{2, 0.2}, {0, 0.2}}});
  TileLayer layer(tileset);
  layer.set_cell({0, 0}, Cell{3});
  layer.set_cell({1, 0}, Cell{4});
  layer.set_cell({2, 0}, Cell{5});
  layer.set_cell({3, 0}, Cell{3, Flip::horizontal | Flip::vertical});
  const auto at = [&](double time) {
    Frame frame({8, 2});
    frame.set_time(time);
    frame.draw(layer);
    return render(frame);
  };
  EXPECT_TRUE(same_picture(at(0.05), from_rows({"#.##...#", "#...##.#"})));
  EXPECT_TRUE(same_picture(at(0.15), from_rows({"####....", "....####"})));
  EXPECT_TRUE(same_picture(at(0.35), from_rows({"##..#...", "..###.##"})));
}

TEST_P(Drawing, LaterEditsNeverShowInAFrame) {
  TileLayer tiles{Tileset(green_amid_red())};
  tiles.set_cell({0, 0}, Cell{4});
  SpriteLayer sprites = one_sprite(plain({16, 16}, green), {16, 0, 16, 16});
  Frame frame({32, 16});
  frame.draw(tiles);
  frame.draw(sprites);
  tiles.set_cell({0, 0}, Cell{0});
  sprites.set_sprite_tint(0, black);
  EXPECT_EQ(count_pixels(render(frame), green), 32 * 16);
}

}  // namespace
}  // namespace calque::test
