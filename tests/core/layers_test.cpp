#include <calque/frame.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>
#include <cmath>
#include <map>

#include "reference/random_scene.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

using enum ErrorCode;

/// A sheet of 4 x 3 tiles, and two sprites.
SpriteLayer two_sprites() {
  SpriteLayer layer;
  layer.set_tile_size({16, 8});
  layer.set_texture(plain({70, 24}, red));
  layer.set_sprite_count(2);
  return layer;
}

TEST(SpriteLayer, CountsItsSheetInWholeTiles) {
  const SpriteLayer layer = two_sprites();
  EXPECT_EQ(Size(layer.tile_width(), layer.tile_height()), Size(16, 8));
  EXPECT_EQ(Size(layer.texture_width(), layer.texture_height()), Size(4, 3));
}

TEST(SpriteLayer, NewSpritesAreDisabledEvenWhereOldOnesWere) {
  SpriteLayer layer = two_sprites();
  layer.set_sprite_texture(1, Rect{3, 1, 1, 2});
  layer.set_sprite_location(1, {1.5, 2, 32, 64});
  EXPECT_EQ(layer.sprite_texture(0), std::nullopt);
  EXPECT_EQ(layer.sprite_texture(1), Rect(3, 1, 1, 2));
  EXPECT_EQ(layer.sprite_location(1), Box(1.5, 2, 32, 64));
  layer.set_sprite_count(1);
  layer.set_sprite_count(700);
  EXPECT_EQ(layer.sprite_texture(1), std::nullopt);
  EXPECT_EQ(layer.sprite_location(1), Box());
}

TEST(SpriteLayer, NamesEachMistake) {
  SpriteLayer layer = two_sprites();
  EXPECT_TRUE(fails_with(out_of_range, "index 2", [&] { layer.set_sprite_location(2, {}); }));
  EXPECT_TRUE(fails_with(out_of_range, "index -1", [&] { layer.set_sprite_tint(-1, red); }));
  EXPECT_TRUE(fails_with(out_of_range, "a sheet of 4 x 3",
                         [&] { layer.set_sprite_texture(0, Rect{3, 2, 1, 2}); }));
  EXPECT_TRUE(fails_with(out_of_range, "(-1, 0, 1, 1)",
                         [&] { layer.set_sprite_texture(0, Rect{-1, 0, 1, 1}); }));
  EXPECT_TRUE(
      fails_with(invalid_argument, "NaN", [&] { layer.set_sprite_location(0, {NAN, 0, 1, 1}); }));
  EXPECT_TRUE(fails_with(invalid_argument, "NaN", [&] { layer.set_sprite_rotation(0, NAN); }));
  EXPECT_TRUE(fails_with(invalid_argument, "negative",
                         [&] { layer.set_sprite_location(0, {0, 0, -1, 1}); }));
  EXPECT_TRUE(
      fails_with(out_of_range, "2^23", [&] { layer.set_sprite_location(0, {1e7, 0, 1, 1}); }));
  EXPECT_TRUE(fails_with(invalid_argument, "negative", [&] { layer.set_sprite_count(-1); }));
  EXPECT_TRUE(fails_with(invalid_argument, "0 x 8", [&] { layer.set_tile_size({0, 8}); }));
}

TEST(SpriteLayer, CannotBeDrawnOnceASmallerSheetLeavesASpriteOutside) {
  SpriteLayer layer = two_sprites();
  layer.set_sprite_texture(1, Rect{3, 0, 1, 1});
  layer.set_texture(plain({16, 8}, red));
  Frame frame({8, 8});
  EXPECT_TRUE(fails_with(out_of_range, "sprite 1", [&] { frame.draw(layer); }));
  layer.set_sprite_texture(1, Rect{0, 0, 1, 1});
  EXPECT_NO_THROW(frame.draw(layer));
}

TEST(SpriteLayer, HandlesOutliveOtherSpritesAndDieWithTheirOwn) {
  Dice dice(1);
  SpriteLayer layer;
  std::vector<std::pair<SpriteId, int>> living;
  std::vector<SpriteId> dead;
  std::size_t most_living = 0;
  for (int step = 0; step < 2000; ++step) {
    if (living.empty() || dice.between(0, 9) < 6) {
      living.emplace_back(layer.add_sprite({step, 0, 1, 1}), step);
    } else {
      const auto chosen = living.begin() + dice.between(0, static_cast<int>(living.size()) - 1);
      layer.remove_sprite(chosen->first);
      dead.push_back(chosen->first);
      living.erase(chosen);
    }
    most_living = std::max(most_living, living.size());
  }
  for (const auto& [sprite, x] : living) ASSERT_EQ(layer.sprite_location(sprite).x, x);
  for (const SpriteId sprite : dead) ASSERT_FALSE(layer.has_sprite(sprite));
  EXPECT_EQ(layer.sprite_count(), static_cast<int>(most_living));
  EXPECT_TRUE(fails_with(out_of_range, "was removed", [&] { layer.remove_sprite(dead[0]); }));
}

TEST(SpriteLayer, CopiesAreIndependent) {
  SpriteLayer layer = two_sprites();
  SpriteLayer copy = layer;
  layer.set_sprite_location(0, {1, 1, 1, 1});
  copy.set_sprite_location(1, {2, 2, 2, 2});
  EXPECT_EQ(copy.sprite_location(0), Box());
  EXPECT_EQ(layer.sprite_location(1), Box());
}

TEST(Tileset, CutsRowByRowPastMarginAndSpacing) {
  const Tileset tiles(plain({38, 25}, red), {.tile_size = {10, 10}, .margin = 2, .spacing = 3});
  EXPECT_EQ(tiles.tile_count(), 6);
  EXPECT_EQ(tiles.tile(2).source, Rect(28, 2, 10, 10));
  EXPECT_EQ(tiles.tile(3).source, Rect(2, 15, 10, 10));
  EXPECT_TRUE(fails_with(out_of_range, "tile 6", [&] { tiles.tile(6); }));
}

TEST(TileLayer, EveryCopyKeepsItsOwnCellsHoweverFarApartTheyLie) {
  using Model = std::map<std::pair<int, int>, std::optional<Cell>>;
  Dice dice(2);
  TileLayer layer{Tileset(plain({64, 64}, red))};
  Model model;
  std::vector<std::pair<TileLayer, Model>> copies;
  for (int step = 0; step < 1500; ++step) {
    const auto anywhere = [&] {
      return dice.pick({0, -512, 50'000'000}) + dice.between(-3, 3) * 11;
    };
    const GridPoint at{anywhere(), anywhere()};
    const Cell cell(dice.between(0, 15), static_cast<Flip>(dice.between(0, 15)));
    model[{at.x, at.y}] = dice.one_in(3) ? std::nullopt : std::optional(cell);
    layer.set_cell(at, model[{at.x, at.y}]);
    if (step % 300 == 299) copies.emplace_back(layer, model);
  }
  for (auto& [copy, expected] : copies) {
    for (const auto& [at, newest] : model) {
      ASSERT_EQ(copy.cell({at.first, at.second}), expected[at]);
    }
  }
}

TEST(TileLayer, FillsAndEmptiesAreas) {
  TileLayer layer{Tileset(plain({64, 64}, red))};
  layer.fill({-40, -2, 80, 4}, Cell{3});
  layer.fill({0, -1'000'000, 1'000'000, 2'000'000}, std::nullopt);
  EXPECT_EQ(layer.cell({-1, 1}), Cell{3});
  EXPECT_EQ(layer.cell({0, 1}), std::nullopt);
  EXPECT_EQ(layer.cell_bounds(), Rect(-40, -2, 80, 4));
}

TEST(TileLayer, NamesEachMistakeAndKeepsItsCells) {
  TileLayer layer{Tileset(plain({32, 16}, red))};
  layer.set_cell({}, Cell{1});
  EXPECT_TRUE(fails_with(out_of_range, "tile 2", [&] { layer.set_cell({}, Cell{2}); }));
  EXPECT_TRUE(fails_with(out_of_range, "tile -1", [&] { layer.set_cell({}, Cell{-1}); }));
  EXPECT_TRUE(
      fails_with(out_of_range, "tileset 1", [&] { layer.set_cell({}, Cell(0, Flip::none, 1)); }));
  EXPECT_TRUE(fails_with(out_of_range, "beyond", [&] { layer.set_cell({1 << 27, 0}, Cell{0}); }));
  EXPECT_EQ(layer.cell({}), Cell{1});
}

TEST(Frame, NamesEachMistake) {
  Frame frame({8, 8});
  const Image image = plain({4, 4}, red);
  EXPECT_TRUE(fails_with(out_of_range, "-1 x 8", [] { Frame({-1, 8}).size(); }));
  EXPECT_TRUE(fails_with(invalid_argument, "NaN", [&] { frame.set_camera({.zoom = NAN}); }));
  EXPECT_TRUE(fails_with(out_of_range, "zoom 129", [&] { frame.set_camera({.zoom = 129}); }));
  EXPECT_TRUE(fails_with(out_of_range, "zoom 0", [&] { frame.set_camera({.zoom = 0}); }));
  EXPECT_TRUE(fails_with(out_of_range, "target", [&] { frame.set_camera({.target = {2e9, 0}}); }));
  EXPECT_TRUE(fails_with(invalid_argument, "NaN", [&] { frame.set_time(NAN); }));
  EXPECT_TRUE(fails_with(invalid_argument, "opacity",
                         [&] { frame.draw_image(image, {}, {.opacity = NAN}); }));
  EXPECT_TRUE(fails_with(invalid_argument, "parallax",
                         [&] { frame.draw_image(image, {}, {.parallax = {INFINITY, 1}}); }));
  EXPECT_TRUE(fails_with(out_of_range, "an image of 4 x 4",
                         [&] { frame.draw_stretched(image, {2, 2, 3, 1}, {0, 0, 1, 1}); }));
  EXPECT_EQ(frame.camera(), Camera());
}

TEST(Image, GivesBackTheColoursThatItWasGiven) {
  const std::vector<std::uint8_t> bytes{200, 100, 7, 3, 1, 2, 3, 255};
  const Image image = Image::from_rgba({2, 1}, bytes);
  EXPECT_EQ(image.to_rgba(), bytes);
  EXPECT_EQ(image.premultiplied()[0], 0x03020100U);
  EXPECT_TRUE(fails_with(out_of_range, "(2, 0)", [&] { image.pixel(2, 0); }));
  EXPECT_TRUE(fails_with(invalid_argument, "16 bytes", [&] { Image::from_rgba({2, 2}, bytes); }));
}

}  // namespace
}  // namespace calque::test
