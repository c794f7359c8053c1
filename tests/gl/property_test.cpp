// OpenGL against the reference renderer, on seeded random scenes.
#include <calque/cpu_renderer.hpp>

#include "core/pixel.hpp"
#include "gl/host.hpp"
#include "reference/random_scene.hpp"
#include "reference/reference.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

class Property : public OnBothApis {
 protected:
  /// Each API gets scenes of its own.
  static std::uint64_t seed(int scene) { return static_cast<std::uint64_t>(2 * scene + es()); }

  GlRenderer renderer{{.prefer_es = es()}};
};
INSTANTIATE_TEST_SUITE_P(Gl, Property, testing::Bool(), OnBothApis::name);

/// Whether all but `exceptions` pixels are within 1 for each blend that may have rounded them.
testing::AssertionResult keeps_contract(GlRenderer& renderer, const Frame& frame,
                                        int exceptions = 0) {
  const Image actual = renderer.render(frame);
  const auto [expected, roundings] = render_reference(frame);
  if (actual.size() != expected.size()) return same_picture(actual, expected);
  for (std::size_t i = 0; i < roundings.size(); ++i) {
    int difference = 0;
    for (const int shift : {0, 8, 16, 24}) {
      const auto channel = [&](const Image& image) {
        return static_cast<int>(detail::channel_of(image.premultiplied()[i], shift));
      };
      difference = std::max(difference, std::abs(channel(actual) - channel(expected)));
    }
    if (difference > roundings[i] && --exceptions < 0) {
      const auto width = static_cast<std::size_t>(actual.width());
      return testing::AssertionFailure() << "(" << i % width << ", " << i / width << ") is off by "
                                         << difference << " after " << roundings[i] << " blends";
    }
  }
  return testing::AssertionSuccess();
}

TEST_P(Property, ChangingScenesKeepTheContract) {
  for (int i = 0; i < 40; ++i) {
    RandomScene scene(seed(i), {.blend_modes = i % 3 == 0});
    for (int step = 0; step < 5; ++step, scene.change()) {
      ASSERT_TRUE(keeps_contract(renderer, scene.frame())) << seed(i) << ", step " << step;
    }
  }
}

TEST_P(Property, TheExtremesKeepTheContract) {
  for (int i = 0; i < 120; ++i) {
    ASSERT_TRUE(keeps_contract(renderer, RandomScene(seed(i), {.extreme = true}).frame()))
        << seed(i);
  }
}

TEST_P(Property, ATextureLimitChangesNothing) {
  for (const int limit : {256, 64}) {
    GlRenderer limited({.prefer_es = es(), .max_texture_size = limit});
    for (int i = 100; i < 125; ++i) {
      ASSERT_TRUE(keeps_contract(limited, RandomScene(seed(i)).frame()))
          << seed(i) << ", " << limit;
    }
  }
}

TEST_P(Property, RotationDiffersOnlyWhereAPixelCentreMeetsATexelEdge) {
  for (int i = 0; i < 60; ++i) {
    const Frame frame = RandomScene(seed(i), {.rotation = true}).frame();
    const int pixels = frame.size().width * frame.size().height;
    ASSERT_TRUE(keeps_contract(renderer, frame, pixels / 1000)) << seed(i);
  }
}

TEST_P(Property, TheLinearFilterIsWithinTwoLevels) {
  for (int i = 0; i < 60; ++i) {
    Dice dice(seed(i));
    const Tileset tileset(random_sheet(dice, {16, 16}, {3, 3}));
    const auto flip = static_cast<Flip>(dice.between(0, 7));
    SpriteLayer sprite;
    sprite.set_sprite_tile(sprite.add_sprite({3, dice.real(-9, 9), 31, dice.real(1, 300)}), tileset,
                           4);
    sprite.set_sprite_flip(0, flip);
    sprite.set_sprite_rotation(0, dice.pick({0.0, 270.0, dice.real(0, 360)}));
    TileLayer tiles(tileset);
    tiles.fill({0, 0, 3, 3}, Cell(4, flip));

    Frame frame({50, 70});
    const DrawOptions options{.filter = Filter::linear, .sorted = dice.one_in(2)};
    if (i % 3 == 0) {
      frame.set_camera({.zoom = dice.real(0.3, 4)});
      frame.draw(tiles, options);
    } else {
      frame.draw(sprite, options);
    }
    ASSERT_TRUE(same_picture(renderer.render(frame), render_reference(frame).picture, 2))
        << seed(i);
  }
}

TileLayer random_layer(Dice& dice, const Grid& grid, Size tile, const Rect& cells) {
  TileLayer layer(Tileset(random_sheet(dice, tile, {4, 4}), {.tile_size = tile}), grid);
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int x = cells.x; x < cells.right(); ++x) {
      if (!dice.one_in(4)) layer.set_cell({x, y}, Cell(dice.between(0, 15)));
    }
  }
  return layer;
}

TEST_P(Property, EveryBlendModeHoldsForLayersAndForQuadsThatOverlap) {
  for (int mode = 0; mode <= static_cast<int>(Blend::exclusion); ++mode) {
    Dice dice(seed(mode));
    const DrawOptions options{.opacity = dice.pick({1.0, 0.7}), .blend = static_cast<Blend>(mode)};
    SpriteLayer sprites;
    sprites.set_texture(random_sheet(dice, {16, 16}, {8, 1}));
    for (int i = 0; i < 24; ++i) {
      const SpriteId sprite = sprites.add_sprite({dice.real(-9, 60), dice.real(-9, 40), 16, 20});
      sprites.set_sprite_texture(sprite, Rect{i % 8, 0, 1, 1});
    }
    for (const Color background : {transparent, dice.color(), dice.color(true)}) {
      Frame frame({64, 48});
      frame.clear(background);
      frame.draw(random_layer(dice, {.cell_size = {8, 8}}, {8, 8}, {0, 0, 8, 6}), options);
      frame.draw(random_layer(dice, {.cell_size = {8, 8}}, {11, 13}, {1, 1, 6, 4}), options);
      frame.draw(sprites, options);
      // Modes that the shader blends magnify any rounding, so they must match the CPU's exactly.
      ASSERT_TRUE(options.blend <= Blend::screen
                      ? keeps_contract(renderer, frame)
                      : same_picture(renderer.render(frame), CpuRenderer().render(frame)))
          << "mode " << mode << " on " << background;
    }
  }
}

TEST_P(Property, AViewThatRoamsOverManyPagesKeepsTheContract) {
  for (int i = 0; i < 10; ++i) {
    Dice dice(seed(i));
    const Grid grid{.cell_size = {4, 4},
                    .orientation = static_cast<Orientation>(i % 5),
                    .stagger = static_cast<Stagger>(dice.between(0, 3)),
                    .hex_side = 2,
                    .skew = {1, -0.5},
                    .order = static_cast<RenderOrder>(dice.between(0, 3))};
    TileLayer layer =
        random_layer(dice, grid, i < 5 ? Size{4, 4} : Size{7, 9}, {-50, -50, 140, 140});
    for (int step = 0; step < 8; ++step) {
      const GridPoint cell{dice.between(-55, 95), dice.between(-55, 95)};
      layer.set_cell(cell, Cell(step));
      Frame frame({90, 70});
      frame.set_camera({grid.cell_box(cell).center(), {45, 35}, dice.pick({1.0, 1.0, 0.4, 2.3})});
      frame.draw(layer);
      ASSERT_TRUE(keeps_contract(renderer, frame)) << seed(i) << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace calque::test
