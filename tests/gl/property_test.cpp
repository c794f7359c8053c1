// OpenGL against the reference renderer, on seeded random scenes.
#include <calque/cpu_renderer.hpp>
#include <calque/effects.hpp>

#include "core/frame_data.hpp"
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

/// Whether all but `exceptions` pixels are within 1 for each blend that may have rounded them. Each
/// draw that shows in a pixel may add `per_draw` more.
testing::AssertionResult keeps_contract(GlRenderer& renderer, const Frame& frame,
                                        int exceptions = 0, int per_draw = 0) {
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
    if (difference > roundings[i] + per_draw * (roundings[i] + 1) && --exceptions < 0) {
      const auto width = static_cast<std::size_t>(actual.width());
      return testing::AssertionFailure() << "(" << i % width << ", " << i / width << ") is off by "
                                         << difference << " after " << roundings[i] << " blends";
    }
  }
  return testing::AssertionSuccess();
}

/// The same picture, from sprite layers that are large enough to get vertex buffers of their own.
Frame with_large_layers(Frame frame) {
  for (detail::Draw& draw : detail::Access::data(frame).edit().draws) {
    auto* snapshot = std::get_if<detail::SpriteSnapshot>(&draw.content);
    if (snapshot == nullptr) continue;
    SpriteLayer layer;
    detail::Access::data(layer) = *snapshot;
    for (int i = 0; i < 256; ++i) layer.add_sprite();
    *snapshot = detail::Access::data(layer);
  }
  return frame;
}

/// Every other scene has large layers.
Frame frame_of(const RandomScene& scene, int number) {
  return number % 2 == 0 ? scene.frame() : with_large_layers(scene.frame());
}

TEST_P(Property, ChangingScenesKeepTheContract) {
  for (int i = 0; i < 40; ++i) {
    RandomScene scene(seed(i), {.blend_modes = i % 3 == 0});
    for (int step = 0; step < 5; ++step, scene.change()) {
      ASSERT_TRUE(keeps_contract(renderer, frame_of(scene, i))) << seed(i) << ", step " << step;
    }
  }
}

TEST_P(Property, TheExtremesKeepTheContract) {
  for (int i = 0; i < 120; ++i) {
    ASSERT_TRUE(keeps_contract(renderer, frame_of(RandomScene(seed(i), {.extreme = true}), i)))
        << seed(i);
  }
}

TEST_P(Property, ShapesEffectsAndInnerFramesKeepTheContract) {
  GlRenderer limited({.prefer_es = es(), .max_texture_size = 64});
  for (int i = 0; i < 40; ++i) {
    RandomScene scene(
        seed(i), {.extreme = i % 5 == 4, .shapes = true, .effects = true, .inner_frames = true});
    for (int step = 0; step < 3; ++step, scene.change()) {
      EXPECT_TRUE(keeps_contract(i % 3 == 0 ? limited : renderer, frame_of(scene, i)))
          << seed(i) << ", step " << step;
    }
  }
}

TEST_P(Property, ATurnedCameraAndTurnedFramesDifferOnlyAtTheEdgesOfTexels) {
  for (int i = 0; i < 40; ++i) {
    const SceneOptions options{.rotation = true, .blend_modes = i % 2 == 0, .inner_frames = true};
    const Frame frame = frame_of(RandomScene(seed(i), options), i / 2);
    const int pixels = frame.size().width * frame.size().height;
    EXPECT_TRUE(keeps_contract(renderer, frame, pixels / 1000)) << seed(i);
  }
}

TEST_P(Property, FilteredScenesAndGradientsAreWithinTwoLevelsForEachDraw) {
  for (int i = 0; i < 30; ++i) {
    const SceneOptions options{
        .rotation = i % 3 == 0, .linear = true, .shapes = true, .gradients = true};
    const Frame frame = frame_of(RandomScene(seed(i), options), i);
    const int pixels = frame.size().width * frame.size().height;
    EXPECT_TRUE(keeps_contract(renderer, frame, options.rotation ? pixels / 1000 : 0, 2))
        << seed(i);
  }
}

TEST_P(Property, EveryEffectOnAFrameIsExact) {
  GlRenderer limited({.prefer_es = es(), .max_texture_size = 64});
  CpuRenderer cpu;
  Dice dice(seed(0));
  const Image sheet = random_sheet(dice, {10, 10}, {7, 7});
  std::vector<effects::ColorSwap> swaps;
  swaps.reserve(70);
  for (int i = 0; i < 70; ++i) swaps.push_back({sheet.pixel(i, i), dice.color()});
  const Effect bloom = effects::bloom(0.3, 5, 3);
  for (const Effect& effect :
       {effects::palette(swaps), effects::outline(dice.color(), 3),
        effects::shadow(dice.color(), {4, -2}), effects::hue(70),
        effects::color_table(speckled({81, 9})), effects::blur(1), effects::blur(96), bloom,
        effects::row_offsets({3, -500, 0, 65536, -7}), effects::waves(5, 67, 0.3),
        effects::dissolve(speckled({45, 90}), 0.4), effects::scanlines(0.4, 3),
        effects::outline(red).then(bloom).then(effects::sepia()).then(bloom)}) {
    Frame inner(sheet.size());
    inner.draw_image(sheet, {0, 0});
    Frame frame({80, 80});
    frame.draw(inner, Box{5, 5, 70, 70},
               {.effect = effect, .flip = static_cast<Flip>(dice.between(0, 7))});
    const Image expected = cpu.render(frame);
    const std::size_t step = detail::data_of(effect)->steps.back().index();
    EXPECT_TRUE(same_picture(renderer.render(frame), expected)) << "step " << step;
    EXPECT_TRUE(same_picture(limited.render(frame), expected)) << "step " << step;
  }
}

TEST_P(Property, TrianglesCoverTheSamePixelsWithColoursWithinOneLevel) {
  const Image image = speckled({40, 40});
  for (int i = 0; i < 200; ++i) {
    Dice dice(seed(i));
    const double spread = dice.pick({30.0, 100.0, 1e6});
    const bool textured = i % 2 == 0;
    std::array<Frame::Vertex, 3> corners;
    for (Frame::Vertex& corner : corners) {
      corner = {{45 + dice.real(-spread, spread), 35 + dice.real(-spread, spread)},
                textured ? white : dice.color(),
                {dice.real(-5, 45), dice.real(-5, 45)}};
      // Edges through the centres of pixels.
      if (i % 3 == 0)
        corner.position =
            Point{corner.position.x.round() / 8 * 8, corner.position.y.round() / 8 * 8} +
            Point{0.5, 0.5};
    }
    const bool linear = i % 4 == 0;
    Frame frame({90, 70});
    frame.draw_triangles(corners, textured ? image : Image(),
                         {.filter = linear ? Filter::linear : Filter::nearest});
    ASSERT_TRUE(textured && !linear ? keeps_contract(renderer, frame, 90 * 70 / 1000)
                                    : same_picture(renderer.render(frame),
                                                   render_reference(frame).picture, linear ? 2 : 1))
        << seed(i);
  }
}

TEST_P(Property, WholeScalesAreExactAtTheFarEndOfAWideViewAndOfTheAtlas) {
  const Image sheet = speckled({2048, 32});
  CpuRenderer cpu;
  for (const int zoom : {1, 3, 16}) {
    Dice dice(seed(zoom));
    SpriteLayer sprites;
    sprites.set_texture(sheet);
    for (int i = 0; i < 256; ++i) {
      const int tiles = i == 0 ? 128 : 1;
      const SpriteId sprite =
          sprites.add_sprite({dice.real(-9, 4096.0 / zoom), dice.real(-9, 9), 16 * tiles, 16});
      sprites.set_sprite_texture(sprite, Rect{dice.between(0, 128 - tiles), 1, tiles, 1});
      sprites.set_sprite_flip(sprite, static_cast<Flip>(dice.between(0, i == 0 ? 3 : 7)));
    }
    Frame frame({4093, 21});
    frame.set_camera({.zoom = static_cast<double>(zoom)});
    frame.draw(sprites);
    ASSERT_TRUE(same_picture(renderer.render(frame), cpu.render(frame))) << zoom;
  }
}

TEST_P(Property, ATextureLimitChangesNothing) {
  for (const int limit : {256, 64}) {
    GlRenderer limited({.prefer_es = es(), .max_texture_size = limit});
    for (int i = 100; i < 125; ++i) {
      ASSERT_TRUE(keeps_contract(limited, frame_of(RandomScene(seed(i)), i)))
          << seed(i) << ", " << limit;
    }
  }
}

TEST_P(Property, RotationDiffersOnlyWhereAPixelCentreMeetsATexelEdge) {
  for (int i = 0; i < 60; ++i) {
    const Frame frame = frame_of(RandomScene(seed(i), {.rotation = true}), i);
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
  for (int mode = 0; mode <= static_cast<int>(Blend::keep_inside); ++mode) {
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
      ASSERT_TRUE(options.blend <= Blend::screen || options.blend >= Blend::erase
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
