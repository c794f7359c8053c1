// What is uploaded, kept and freed.
#include <calque/cpu_renderer.hpp>
#include <calque/effects.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/tile_layer.hpp>

#include "gl/host.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

constexpr Size view_size{96, 64};
constexpr int cell_page_bytes = 32 * 32 * 4;

class Retention : public OnBothApis {
 protected:
  template <class... Layers>
  static Frame frame_of(const Camera& camera, const Layers&... layers) {
    Frame frame(view_size);
    frame.set_camera(camera);
    (frame.draw(layers), ...);
    return frame;
  }

  const RenderStats& render(const Frame& frame) {
    renderer.render(frame, host.target());
    return renderer.stats();
  }

  /// Whether what is kept gives the picture that a new renderer does.
  testing::AssertionResult up_to_date(const Frame& frame) {
    return same_picture(host.show(renderer, frame), GlRenderer(Host::options()).render(frame));
  }

  TileLayer map(const Grid& grid = {.cell_size = {8, 8}}) const {
    TileLayer layer(tileset, grid);
    for (int y = 0; y < 200; ++y) {
      for (int x = 0; x < 200; ++x) layer.set_cell({x, y}, Cell((x * 3 + y * y) % 16));
    }
    return layer;
  }

  SpriteLayer crowd(int count) const {
    SpriteLayer sprites;
    sprites.set_texture(sheet);
    for (int i = 0; i < count; ++i) {
      sprites.set_sprite_texture(sprites.add_sprite({i % 90, i % 61, 4, 4}), Rect{i % 2, 0, 1, 1});
    }
    return sprites;
  }

  const Host host{es(), view_size};
  GlRenderer renderer{Host::options(256)};
  const Image sheet = speckled({32, 32});
  Tileset tileset{sheet, {.tile_size = {8, 8}}};
};
INSTANTIATE_TEST_SUITE_P(Gl, Retention, testing::Bool(), OnBothApis::name);

TEST_P(Retention, FourLayersAreOneDrawCall) {
  const TileLayer ground = map();
  TileLayer few(tileset);
  few.fill({2, 2, 3, 2}, Cell(1));
  const RenderStats& stats = render(frame_of({}, ground, few, few, few));
  EXPECT_EQ(stats.draw_calls, 1);
  EXPECT_EQ(stats.quads, 13 * 9 + 3 * 6);
  EXPECT_EQ(stats.pixels_painted, 96 * 64);
}

TEST_P(Retention, ScrollingUploadsOnlyPagesThatComeIntoView) {
  for (const Orientation orientation : {Orientation::orthogonal, Orientation::staggered}) {
    const TileLayer layer = map({.cell_size = {8, 8}, .orientation = orientation});
    render(frame_of({}, layer));
    std::int64_t uploaded = 0;
    for (int x = 0; x < 3 * 256; x += 8) {
      const RenderStats& stats = render(frame_of({.target = {x, 0}}, layer));
      ASSERT_EQ(stats.draw_calls, 1);
      uploaded += stats.bytes_uploaded;
    }
    EXPECT_EQ(uploaded, 3 * cell_page_bytes);
    EXPECT_TRUE(up_to_date(frame_of({.target = {700, 0}}, layer)));
  }
}

TEST_P(Retention, OneEditedCellUploadsOnePage) {
  for (const Orientation orientation : {Orientation::orthogonal, Orientation::isometric}) {
    TileLayer layer = map({.cell_size = {8, 8}, .orientation = orientation});
    const Camera camera{.target = layer.grid().cell_box({32, 32}).position(), .anchor = {48, 32}};
    const Image before = host.show(renderer, frame_of(camera, layer));
    layer.set_cell({32, 32}, Cell(5));
    EXPECT_EQ(render(frame_of(camera, layer)).bytes_uploaded, cell_page_bytes);
    EXPECT_FALSE(same_picture(host.shown(), before));
    EXPECT_TRUE(up_to_date(frame_of(camera, layer)));
    EXPECT_EQ(renderer.stats().bytes_uploaded, 0);
  }
}

TEST_P(Retention, AnAnimationStepUploadsOneTileHoweverManyCellsShowIt) {
  Tile water = tileset.tile(0);
  water.animation = {{1, 1.0}, {2, 1.0}};
  tileset.set_tile(0, water);
  TileLayer layer(tileset);
  layer.fill({0, 0, 50, 50}, Cell(0));
  Frame frame = frame_of({}, layer);
  render(frame);
  frame.set_time(0.9);
  EXPECT_EQ(render(frame).bytes_uploaded, 0);
  frame.set_time(1.1);
  EXPECT_EQ(render(frame).bytes_uploaded, 8 * 8 * 4);
  EXPECT_TRUE(same_picture(crop(host.shown(), {8, 8, 8, 8}), crop(sheet, {16, 0, 8, 8})));
}

TEST_P(Retention, ASplitScreenUploadsNothingOnceItIsStill) {
  const TileLayer layer = map();
  const SpriteLayer sprites = crowd(300);
  Frame frame(view_size);
  for (const int half : {0, 1}) {
    frame.set_clip(Rect{half * 48, 0, 48, 64});
    frame.set_camera({.target = {half * 1024, 0}});
    frame.draw(layer);
    frame.draw(sprites);
  }
  render(frame);
  EXPECT_EQ(render(frame).bytes_uploaded, 0);
  EXPECT_TRUE(up_to_date(frame));
}

TEST_P(Retention, SpritesAreOneDrawCallAndUploadByPage) {
  SpriteLayer sprites = crowd(1000);
  sprites.set_sprite_texture(7, std::nullopt);
  const RenderStats first = render(frame_of({}, sprites));
  EXPECT_EQ(first.draw_calls, 1);
  EXPECT_EQ(first.quads, 999);
  EXPECT_EQ(first.bytes_uploaded, 1000 * 48 + 32 * 32 * 4);
  EXPECT_EQ(render(frame_of({.target = {3, 2}, .zoom = 1.5}, sprites)).bytes_uploaded, 0);

  sprites.set_sprite_location(999, {1, 1, 30, 30});
  EXPECT_EQ(render(frame_of({}, sprites)).bytes_uploaded, 1000 % 256 * 48);
  EXPECT_TRUE(up_to_date(frame_of({}, sprites)));
}

TEST_P(Retention, AnAnimatedSpriteUploadsItsPageWhenItsPoseChanges) {
  SpriteLayer sprites = crowd(600);
  sprites.set_sprite_animation(599, tileset.animation({3, 12}, 1.0));
  Frame frame = frame_of({}, sprites);
  render(frame);
  frame.set_time(0.5);
  EXPECT_EQ(render(frame).bytes_uploaded, 0);
  frame.set_time(1.5);
  EXPECT_EQ(render(frame).bytes_uploaded, 600 % 256 * 48);
  EXPECT_TRUE(up_to_date(frame));
}

TEST_P(Retention, AMovingLayerDoesNotDisturbAStillOne) {
  const SpriteLayer still = crowd(600);
  SpriteLayer moving = crowd(266);
  SpriteLayer near_copy = still;
  near_copy.set_sprite_tint(0, red);
  render(frame_of({}, moving, still, near_copy));
  for (int x = 0; x < 5; ++x) {
    moving.set_sprite_location(260, {x, 0, 9, 9});
    EXPECT_EQ(render(frame_of({}, moving, still, near_copy)).bytes_uploaded, 10 * 48);
  }
}

TEST_P(Retention, SmallLayersAndShapesShareOneDrawCall) {
  Frame frame(view_size);
  TileLayer few(tileset);
  few.fill({0, 0, 3, 2}, Cell(1));
  const TileLayer elsewhere = map();
  for (int i = 0; i < 200; ++i) {
    frame.set_clip(Rect{0, 0, 50 + i, 50});
    frame.draw(crowd(1 + i % 9), {.offset = {i % 7, 0}, .opacity = 0.5 + i / 400.0});
    frame.draw(few, {.filter = Filter::linear});
    frame.fill_circle({20, 20}, 3, red);
    frame.draw(elsewhere, {.offset = {5000, 0}});
  }
  EXPECT_EQ(render(frame).draw_calls, 1);
}

TEST_P(Retention, AWorldOfManyLevelsCostsTheLevelsInView) {
  const TileLayer ground = map();
  const SpriteLayer things = crowd(300);
  Frame frame(view_size);
  frame.set_camera({.target = {4000, 6000}});
  for (int level = 0; level < 1000; ++level) {
    const DrawOptions options{.offset = {level % 30 * 2000, level / 30 * 2000}};
    frame.draw(ground, options);
    frame.draw(things, options);
  }
  EXPECT_EQ(render(frame).draw_calls, 2);
  EXPECT_TRUE(same_picture(host.shown(), renderer.render(frame_of({}, ground, things))));
}

TEST_P(Retention, OnlyThePagesOfSpritesInViewAreDrawn) {
  SpriteLayer sprites = crowd(1024);
  for (int i = 0; i < 1024; ++i) sprites.set_sprite_location(i, {i / 256 * 1000, i % 60, 4, 4});
  // This one comes into view only by turning.
  sprites.set_sprite_location(256, {1000, -1180, 4, 2400});
  sprites.set_sprite_rotation(256, 90);
  const Frame frame = frame_of({.target = {2000, 0}}, sprites);
  EXPECT_EQ(render(frame).quads, 512);
  EXPECT_TRUE(same_picture(host.shown(), CpuRenderer().render(frame)));
}

TEST_P(Retention, SpritesOutOfViewAreUploadedOnlyOnceTheyShow) {
  SpriteLayer sprites = crowd(512);
  for (int i = 256; i < 512; ++i) sprites.set_sprite_location(i, {1000 + i % 90, i % 60, 4, 4});
  sprites.set_sprite_animation(511, tileset.animation({3, 12}, 1.0));
  const auto frame_at = [&](int x, double time) {
    Frame frame = frame_of({.target = {x, 0}}, sprites);
    frame.set_time(time);
    return frame;
  };
  EXPECT_EQ(render(frame_at(5000, 0)).bytes_uploaded, 0);
  EXPECT_EQ(render(frame_at(1000, 0)).bytes_uploaded, 256 * 48 + 32 * 32 * 4);
  EXPECT_EQ(render(frame_at(0, 1.5)).bytes_uploaded, 256 * 48);
  EXPECT_TRUE(up_to_date(frame_at(1000, 1.5)));
  sprites.set_sprite_location(300, {1010, 5, 30, 30});
  EXPECT_EQ(render(frame_at(0, 2.5)).bytes_uploaded, 0);
  EXPECT_TRUE(up_to_date(frame_at(1000, 2.5)));
}

TEST_P(Retention, AnUnchangedInnerFrameStaysOnTheGpu) {
  Frame inner = frame_of({}, map(), crowd(300));
  const auto frame_at = [&](int x) {
    Frame frame(view_size);
    frame.draw(inner, Box{x, 0, 48, 32});
    frame.draw(inner, Box{x, 32, 48, 32}, {.effect = effects::bloom()});
    return frame;
  };
  render(frame_at(0));
  const RenderStats& stats = render(frame_at(1));
  EXPECT_EQ(stats.draw_calls, 1);
  EXPECT_EQ(stats.bytes_uploaded, 2 * 48);
  EXPECT_TRUE(up_to_date(frame_at(2)));

  inner.fill_rect({70, 40, 4, 3}, red);
  EXPECT_EQ(render(frame_at(2)).pixels_painted, 4 * 3 + 2 * 96 * 64);
  EXPECT_TRUE(up_to_date(frame_at(2)));
}

TEST_P(Retention, OneLayerShowsTwoTimesInOneFrame) {
  SpriteLayer sprites = crowd(300);
  sprites.set_sprite_animation(299, tileset.animation({3, 12}, 1.0));
  sprites.set_sprite_location(299, {0, 0, 8, 8});
  Frame inner = frame_of({}, sprites);
  inner.set_time(1.5);
  Frame frame = frame_of({}, sprites);
  frame.draw(inner, Box{8, 0, 96, 64});
  const Image shown = host.show(renderer, frame);
  EXPECT_TRUE(same_picture(crop(shown, {0, 0, 8, 8}), crop(sheet, {24, 0, 8, 8})));
  EXPECT_TRUE(same_picture(crop(shown, {8, 0, 8, 8}), crop(sheet, {0, 24, 8, 8})));
}

TEST_P(Retention, ManyImagesAreOneDrawCall) {
  Frame frame(view_size);
  for (int i = 0; i < 384; ++i) {
    frame.draw_image(speckled({40, 20 + i % 30}, i), {i % 24 * 4, i / 24 * 4});
  }
  EXPECT_EQ(render(frame).draw_calls, 1);
  EXPECT_GT(host.atlas_layers(), 4);
  const Image shown = host.shown();
  for (int i = 0; i < 384; ++i) {
    ASSERT_EQ(shown.pixel(i % 24 * 4, i / 24 * 4), speckled({1, 1}, i).pixel(0, 0));
  }
}

TEST_P(Retention, AnImageOverTheTextureLimitIsSplit) {
  const Image large = speckled({700, 530});
  Frame frame(large.size());
  frame.draw_image(large, {0, 0});
  EXPECT_TRUE(same_picture(renderer.render(frame), large));

  // Across the cuts, filtered and turned, as with no limit.
  SpriteLayer sprites;
  sprites.set_sprite_image(sprites.add_sprite({5, 5, 80, 50}), large, {230, 240, 50, 30});
  sprites.set_sprite_rotation(0, 20);
  Frame cuts(view_size);
  cuts.draw(sprites, {.filter = Filter::linear});
  EXPECT_TRUE(up_to_date(cuts));
}

TEST_P(Retention, TooManyPixelsAreRefusedAndTheRendererCarriesOn) {
  GlRenderer small(Host::options(64));
  const int rows = host.gl.max_texture_layers * 64;
  Frame frame(view_size);
  frame.draw_image(sheet, {0, 0});
  Frame crowded = frame;
  for (int i = 0; i <= rows / 65535; ++i) {
    crowded.draw_image(
        Image::from_premultiplied({33, 65535}, std::vector<std::uint32_t>(33 * 65535)), {});
  }
  EXPECT_TRUE(fails_with(ErrorCode::limit, "of 64 x 64 pixels", [&] { small.render(crowded); }));
  EXPECT_TRUE(same_picture(small.render(frame), renderer.render(frame)));
}

TEST_P(Retention, WhatNoFrameUsesIsFreed) {
  Frame little(view_size);
  little.draw_image(sheet, {0, 0});
  render(little);
  const int textures = host.texture_count();
  const int buffers = host.buffer_count();
  {
    Frame much = frame_of({}, map(), crowd(900), map({.orientation = Orientation::isometric}));
    much.draw_image(speckled({600, 600}), {0, 0});
    render(much);
    EXPECT_EQ(host.texture_count(), textures + 2);
    EXPECT_EQ(host.buffer_count(), buffers + 1);
    EXPECT_GE(host.atlas_layers(), 8);
  }
  render(little);
  EXPECT_EQ(host.texture_count(), textures);
  EXPECT_EQ(host.buffer_count(), buffers);
  EXPECT_EQ(host.atlas_layers(), 1);
  EXPECT_TRUE(up_to_date(little));
}

TEST_P(Retention, WhatIsKeptButNotDrawnIsFreedInTime) {
  const Frame much = frame_of({}, map(), crowd(900));
  const Frame nothing(view_size);
  const std::int64_t everything = render(much).bytes_uploaded;
  render(nothing);
  EXPECT_EQ(render(much).bytes_uploaded, 0);
  for (int i = 0; i <= 600; ++i) render(nothing);
  EXPECT_EQ(render(much).bytes_uploaded, everything);
}

TEST_P(Retention, ANewImageInEveryFrameTakesNoMoreRoom) {
  for (int i = 0; i < 100; ++i) {
    Frame frame(view_size);
    frame.draw_image(plain({60 + i, 100 - i / 2}, red), {0, 0});
    render(frame);
    ASSERT_EQ(host.atlas_layers(), 1);
  }
}

}  // namespace
}  // namespace calque::test
