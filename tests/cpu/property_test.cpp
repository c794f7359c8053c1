#include <calque/cpu_renderer.hpp>
#include <set>

#include "core/rects.hpp"
#include "cpu/kernels.hpp"
#include "plan/blend.hpp"
#include "plan/targets.hpp"
#include "reference/random_scene.hpp"
#include "reference/reference.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// A buffer with padding around each row, which must stay as it is.
class PaddedBuffer {
 public:
  static constexpr std::uint32_t canary = 0x00C0FFEE;

  PaddedBuffer(Size size, int padding)
      : size_(size),
        padding_(padding),
        words_(static_cast<std::size_t>(stride() * size.height + padding), canary) {}

  PixelBuffer target(int age) { return {words_.data() + padding_, size_, stride(), age}; }

  Image picture() const {
    std::vector<std::uint32_t> pixels;
    for (int i = 0; const std::uint32_t word : words_) {
      if (stride() > 0 && i++ % stride() >= padding_) {
        pixels.push_back(word);
      } else {
        EXPECT_EQ(word, canary);
      }
    }
    return Image::from_premultiplied(size_, pixels);
  }

 private:
  int stride() const { return size_.width + padding_; }

  Size size_;
  int padding_;
  std::vector<std::uint32_t> words_;
};

/// One renderer for each instruction set that is compiled in and that this processor has.
std::vector<std::pair<std::string, CpuRenderer>> renderer_per_target() {
  std::vector<std::pair<std::string, CpuRenderer>> renderers;
  std::set<decltype(detail::Kernels::compose)> chosen;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(chosen.insert(detail::Kernels().compose).second) << hwy::TargetName(target);
    renderers.emplace_back(hwy::TargetName(target), CpuRenderer({.threads = 1}));
  }
  hwy::SetSupportedTargetsForTest(0);
  return renderers;
}

void expect_every_target_exact(const SceneOptions& options, int scenes) {
  auto renderers = renderer_per_target();
  for (int seed = 0; seed < scenes; ++seed) {
    const Frame frame = RandomScene(static_cast<std::uint64_t>(seed), options).frame();
    const Image expected = render_reference(frame).picture;
    for (auto& [name, renderer] : renderers) {
      // Much of the first frame is drawn from images, and of the second from stamps.
      for (int repeat = 0; repeat < 2; ++repeat) {
        PaddedBuffer buffer(frame.size(), seed % 19);
        renderer.render(frame, buffer.target(0));
        ASSERT_TRUE(same_picture(buffer.picture(), expected)) << name << ", seed " << seed;
      }
    }
  }
}

constexpr SceneOptions everything{.rotation = true,
                                  .linear = true,
                                  .all_blend_modes = true,
                                  .shapes = true,
                                  .gradients = true,
                                  .effects = true,
                                  .inner_frames = true};

TEST(CpuProperty, EveryTargetEqualsTheReference) { expect_every_target_exact({}, 300); }

TEST(CpuProperty, EveryTargetEqualsTheReferenceWhenLighting) {
  expect_every_target_exact({.blend_modes = true}, 80);
}

TEST(CpuProperty, EveryTargetEqualsTheReferenceAtTheExtremes) {
  expect_every_target_exact({.extreme = true}, 200);
}

TEST(CpuProperty, EveryTargetEqualsTheReferenceWithShapes) {
  expect_every_target_exact({.blend_modes = true, .shapes = true}, 80);
}

TEST(CpuProperty, EveryTargetEqualsTheReferenceWithEffectsAndInnerFrames) {
  expect_every_target_exact({.effects = true, .inner_frames = true}, 80);
}

TEST(CpuProperty, EveryTargetBlendsEachModeByTheContractsFormula) {
  Dice dice(3);
  const auto noise = [&] {
    return paint({67, 40}, [&](int, int) {
      return dice.pick({dice.color(), dice.color(true), white, black, transparent});
    });
  };
  const Image bottom = noise();
  const Image top = noise();
  auto renderers = renderer_per_target();
  for (int mode = 0; mode <= static_cast<int>(Blend::keep_inside); ++mode) {
    std::vector<std::uint32_t> words;
    std::ranges::transform(
        top.premultiplied(), bottom.premultiplied(), std::back_inserter(words),
        [mode](auto s, auto d) { return detail::blend(static_cast<Blend>(mode), s, d); });
    Frame frame(top.size());
    frame.draw_image(bottom, {});
    frame.draw_image(top, {}, {.blend = static_cast<Blend>(mode)});
    for (auto& [name, renderer] : renderers) {
      ASSERT_TRUE(
          same_picture(renderer.render(frame), Image::from_premultiplied(top.size(), words)))
          << name << ", mode " << mode;
    }
  }
}

TEST(CpuProperty, AShadedTriangleIsWithinOneLevel) {
  CpuRenderer cpu({.threads = 1});
  Dice dice(4);
  for (int round = 0; round < 60; ++round) {
    std::array<Frame::Vertex, 3> corners;
    for (Frame::Vertex& corner : corners)
      corner = {{dice.real(-99, 300), dice.real(-30, 80)}, dice.color()};
    Frame frame({200, 50});
    frame.draw_triangles(corners);
    ASSERT_TRUE(same_picture(cpu.render(frame), render_reference(frame).picture, 1)) << round;
  }
}

/// Sprites so many deep that most are hidden, in draws that must not hide what they do not cover.
Frame crowded_frame(Dice& dice, int sprites_per_draw, bool huge) {
  const Image sheet = random_sheet(dice, {16, 16}, {6, 6});
  Frame frame({dice.between(1, 150), dice.between(1, 90)});
  const auto [width, height] = frame.size();
  for (int draw = 0; draw < 3; ++draw) {
    SpriteLayer layer;
    layer.set_texture(sheet);
    for (int i = 0; i < sprites_per_draw; ++i) {
      const int side = huge ? dice.between(200, 256) : dice.pick({5, 16, 32, 33, 70});
      const SpriteId sprite = layer.add_sprite(
          {dice.between(-side, width), dice.between(-side, height), side, dice.pick({side, 16})});
      layer.set_sprite_texture(sprite, Rect{dice.between(0, 5), dice.between(0, 5), 1, 1});
      layer.set_sprite_flip(sprite, dice.pick({Flip::none, Flip::horizontal}));
      layer.set_sprite_tint(
          sprite,
          dice.pick<Color>({{255, 255, 255}, {255, 255, 255}, {9, 99, 199}, {9, 9, 9, 99}}));
    }
    frame.set_clip(dice.pick({frame.clip(), Rect{9, 7, width / 2, height / 2}}));
    frame.draw(layer, {.blend = dice.pick({Blend::normal, Blend::normal, Blend::add})});
    frame.set_clip(std::nullopt);
  }
  return frame;
}

TEST(CpuProperty, EveryTargetEqualsTheReferenceInACrowd) {
  auto renderers = renderer_per_target();
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Dice dice(seed);
    const Frame frame = crowded_frame(dice, seed == 0 ? 8000 : 120, false);
    const Image expected = render_reference(frame).picture;
    for (auto& [name, renderer] : renderers) {
      ASSERT_TRUE(same_picture(renderer.render(frame), expected)) << name << ", seed " << seed;
    }
  }
}

TEST(CpuProperty, ACrowdWithMoreStylesThanTheStampCacheHoldsEqualsTheReference) {
  CpuRenderer cpu({.threads = 1});
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    Dice dice(seed);
    const Frame frame = crowded_frame(dice, 300, true);
    const Image expected = render_reference(frame).picture;
    // A picture becomes a stamp only once a second frame shows it.
    for (int repeat = 0; repeat < 3; ++repeat)
      ASSERT_TRUE(same_picture(cpu.render(frame), expected)) << seed;
  }
}

TEST(CpuProperty, ACrowdOfPicturesAndFlashesOfTheirOwnEqualsTheReference) {
  Dice dice(3);
  const Image sheet = random_sheet(dice, {16, 16}, {6, 6});
  SpriteLayer layer;
  layer.set_texture(sheet);
  for (int i = 0; i < 240; ++i) {
    const int side = i % 4 == 0 ? 50 : 16;
    const SpriteId sprite =
        layer.add_sprite({dice.between(-side, 60), dice.between(-side, 40), side, side});
    if (i % 4 == 0) {
      layer.set_sprite_image(sprite, random_sheet(dice, {side, side}, {1, 1}));
    } else {
      layer.set_sprite_texture(sprite, Rect{dice.between(0, 5), dice.between(0, 1), 1, 1});
      layer.set_sprite_flash(sprite, dice.color());
      if (dice.one_in(4)) layer.set_sprite_tint(sprite, dice.color());
    }
  }
  Frame frame({60, 40});
  frame.draw(layer);
  const Image expected = render_reference(frame).picture;
  for (auto& [name, renderer] : renderer_per_target()) {
    for (int repeat = 0; repeat < 3; ++repeat)
      ASSERT_TRUE(same_picture(renderer.render(frame), expected)) << name;
  }
}

TEST(CpuProperty, TargetsAgreeEvenOutsideTheExactContract) {
  auto renderers = renderer_per_target();
  if (HWY_ARCH_ARM_A64) GTEST_SKIP() << "NEON is the only target here";
  if (HWY_ARCH_WASM) {
    ASSERT_EQ(renderers.front().first, "WASM");
    GTEST_SKIP() << "a WebAssembly program has one target";
  }
  ASSERT_GE(renderers.size(), 2U);
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    SceneOptions options = everything;
    options.extreme = seed % 4 == 0;
    const Frame frame = RandomScene(seed, options).frame();
    const Image expected = renderers.front().second.render(frame);
    for (auto& [name, renderer] : renderers) {
      ASSERT_TRUE(same_picture(renderer.render(frame), expected)) << name << ", seed " << seed;
    }
  }
}

TEST(CpuProperty, RotationDiffersOnlyWhereAPixelCentreMeetsATexelEdge) {
  CpuRenderer cpu({.threads = 1});
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Frame frame = RandomScene(seed, {.rotation = true}).frame();
    const Image actual = cpu.render(frame);
    const Image expected = render_reference(frame).picture;
    std::size_t different = 0;
    for (std::size_t i = 0; i < actual.premultiplied().size(); ++i) {
      different += actual.premultiplied()[i] != expected.premultiplied()[i] ? 1U : 0U;
    }
    ASSERT_LE(different, actual.premultiplied().size() / 1000) << "seed " << seed;
  }
}

TEST(CpuProperty, TheLinearFilterIsWithinTwoLevels) {
  CpuRenderer cpu({.threads = 1});
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    SpriteLayer layer;
    layer.set_texture(random_sheet(dice, {16, 16}, {3, 3}));
    const SpriteId sprite = layer.add_sprite({dice.real(-9, 9), 3, dice.real(1, 400), 33});
    layer.set_sprite_texture(sprite, Rect{1, 1, 1, 1});
    layer.set_sprite_flip(sprite, static_cast<Flip>(dice.between(0, 7)));
    layer.set_sprite_rotation(sprite, dice.pick({0.0, 90.0, dice.real(0, 360)}));
    Frame frame({70, 50});
    frame.draw(layer, {.filter = Filter::linear});
    ASSERT_TRUE(same_picture(cpu.render(frame), render_reference(frame).picture, 2)) << seed;
  }
}

TEST(CpuProperty, ADamagedRepaintEqualsTheReference) {
  CpuRenderer cpu({.threads = 1});
  int partial_repaints = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    RandomScene scene(seed, {.blend_modes = seed % 3 == 0, .extreme = seed % 10 == 9});
    PaddedBuffer buffer(scene.frame().size(), 3);
    for (int step = 0; step < 8; ++step, scene.change()) {
      const Frame frame = scene.frame();
      cpu.render(frame, buffer.target(step == 0 ? 0 : 1));
      partial_repaints += cpu.stats().pixels_painted < detail::area(detail::whole(frame.size()));
      ASSERT_TRUE(same_picture(buffer.picture(), render_reference(frame).picture))
          << "seed " << seed << ", step " << step;
    }
  }
  EXPECT_GT(partial_repaints, 150);
}

TEST(CpuProperty, BuffersThatTakeTurnsEqualAFullRepaint) {
  CpuRenderer fresh({.threads = 1});
  CpuRenderer cpu({.threads = 1});
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    RandomScene scene(seed, everything);
    const std::size_t count = 1 + seed % 3;
    std::vector<PaddedBuffer> buffers(count, PaddedBuffer(scene.frame().size(), 0));
    for (std::size_t step = 0; step < 12; ++step, scene.change()) {
      PaddedBuffer& buffer = buffers[step % count];
      cpu.render(scene.frame(), buffer.target(step < count ? 0 : static_cast<int>(count)));
      ASSERT_TRUE(same_picture(buffer.picture(), fresh.render(scene.frame())))
          << "seed " << seed << ", step " << step;
    }
  }
}

TEST(CpuProperty, ThePixelsOutsideTheReturnedRectanglesAreUntouched) {
  CpuRenderer cpu({.threads = 1});
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    RandomScene scene(seed);
    const Size size = scene.frame().size();
    std::vector<std::uint32_t> words(static_cast<std::size_t>(size.width * size.height));
    cpu.render(scene.frame(), {words.data(), size});
    scene.change();
    std::ranges::fill(words, PaddedBuffer::canary);
    std::int64_t reported = 0;
    for (const Rect& rect : cpu.render(scene.frame(), {words.data(), size, 0, 1})) {
      reported += detail::area(rect);
    }
    ASSERT_EQ(std::ssize(words) - std::ranges::count(words, PaddedBuffer::canary), reported)
        << seed;
  }
}

/// Large enough for workers to wake, and wider than one run of the painters.
Frame large_frame(Dice& dice, double zoom, int sprite_count) {
  const Image sheet = random_sheet(dice, {16, 16}, {8, 8});
  Frame frame({2150, 110});
  frame.set_camera({.target = {dice.real(0, 30), dice.real(0, 30)}, .zoom = zoom});
  for (int layers = 0; layers < 3; ++layers) {
    TileLayer layer{Tileset(sheet)};
    for (int i = 0; i < 1500; ++i) {
      layer.set_cell({dice.between(0, 140), dice.between(0, 9)}, Cell{dice.between(0, 63)});
    }
    frame.draw(layer);
  }
  SpriteLayer sprites;
  sprites.set_texture(sheet);
  for (int i = 0; i < sprite_count; ++i) {
    const int tiles = dice.between(1, 3);
    const SpriteId sprite = sprites.add_sprite(
        {dice.real(-30, 2200 / zoom), dice.real(-30, 130), 16 * tiles, 16 * tiles});
    sprites.set_sprite_texture(sprite, Rect{dice.between(0, 5), dice.between(0, 5), tiles, tiles});
  }
  frame.draw(sprites);
  return frame;
}

TEST(CpuThreads, EveryCountEqualsTheReference) {
  Dice dice(1);
  for (const double zoom : {1.0, 2.3, 0.9}) {
    const Frame frame = large_frame(dice, zoom, 2500);
    const Image expected = render_reference(frame).picture;
    for (const int threads : {1, 2, 3, 7}) {
      CpuRenderer cpu({.threads = threads});
      for (int repeat = 0; repeat < 3; ++repeat) {
        ASSERT_TRUE(same_picture(cpu.render(frame), expected)) << threads << " at zoom " << zoom;
      }
    }
  }
}

}  // namespace
}  // namespace calque::test
