#include <calque/cpu_renderer.hpp>

#include "reference/random_scene.hpp"
#include "reference/reference.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

class CpuDamage : public testing::Test {
 protected:
  CpuDamage() { ground.fill({0, 0, 40, 30}, Cell{0}); }

  /// How many pixels it takes to bring the buffer up to date.
  std::int64_t repaint(double time = 0) {
    Frame frame({640, 480});
    frame.set_time(time);
    frame.draw(ground);
    frame.draw(sprites);
    cpu.render(frame, {words.data(), frame.size(), 640, 1});
    return cpu.stats().pixels_painted;
  }

  Image sheet = paint({32, 16}, [](int x, int) { return x < 16 ? red : green; });
  TileLayer ground{Tileset(sheet)};
  SpriteLayer sprites;
  CpuRenderer cpu;
  std::vector<std::uint32_t> words = std::vector<std::uint32_t>(640 * 480);
};

TEST_F(CpuDamage, TheFirstFrameIsWholeAndAnUnchangedOneIsFree) {
  EXPECT_EQ(repaint(), 640 * 480);
  EXPECT_EQ(repaint(), 0);
}

TEST_F(CpuDamage, AnEditedCellRepaintsThatCell) {
  repaint();
  ground.set_cell({3, 4}, Cell{1});
  EXPECT_EQ(repaint(), 16 * 16);
}

TEST_F(CpuDamage, AMovedSpriteRepaintsWhereItWasAndWhereItIs) {
  const SpriteId sprite = sprites.add_sprite({100, 100, 10, 10});
  sprites.set_sprite_image(sprite, sheet);
  repaint();
  sprites.set_sprite_location(sprite, {300, 200, 10, 10});
  EXPECT_EQ(repaint(), 2 * 10 * 10);
}

TEST_F(CpuDamage, AnAnimatedCellRepaintsOnlyWhenItsPictureChanges) {
  Tileset tileset(sheet);
  tileset.set_tile(1, {.image = sheet, .source = {16, 0, 16, 16}, .animation = {{0, 1}, {1, 1}}});
  ground.set_tileset(0, tileset);
  ground.set_cell({5, 5}, Cell{1});
  repaint(0);
  EXPECT_EQ(repaint(0.5), 0);
  EXPECT_EQ(repaint(1.5), 16 * 16);
}

TEST_F(CpuDamage, RenderingAnImageLeavesTheBuffersAgeAlone) {
  repaint();
  cpu.render(Frame({8, 8}));
  EXPECT_EQ(repaint(), 0);
}

TEST(CpuRenderer, NamesWhatIsWrongWithABuffer) {
  CpuRenderer cpu;
  const Frame frame({4, 4});
  std::array<std::uint32_t, 16> words{};
  const auto fails = [&](const char* message, const PixelBuffer& buffer) {
    return fails_with(ErrorCode::invalid_argument, message, [&] { cpu.render(frame, buffer); });
  };
  EXPECT_TRUE(fails("null", {nullptr, {4, 4}}));
  EXPECT_TRUE(fails("4 x 3", {words.data(), {4, 3}}));
  EXPECT_TRUE(fails("stride 3", {words.data(), {4, 4}, 3}));
  EXPECT_TRUE(fails("age -1", {words.data(), {4, 4}, 4, -1}));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "threads", [] { CpuRenderer({-1}); }));
}

TEST(CpuRenderer, StaysRightWhenAFrameOverflowsTheStampCache) {
  Dice dice(7);
  const Image sheet = random_sheet(dice, {8, 8}, {4, 4});
  TileLayer ground(Tileset(sheet, {.tile_size = {8, 8}}));
  for (int i = 0; i < 64; ++i) ground.set_cell({i % 8, i / 8}, Cell{i % 16});
  SpriteLayer sprites;
  sprites.set_texture(sheet);
  for (int i = 0; i < 40'000; ++i) {  // each with a tint of its own, and some large
    const int side = i % 200 == 0 ? 250 : 2;
    const SpriteId sprite =
        sprites.add_sprite({dice.between(0, 70), dice.between(0, 70), side, side});
    sprites.set_sprite_texture(sprite, Rect{0, 0, 2, 2});
    sprites.set_sprite_tint(sprite, dice.color());
  }
  Frame frame({72, 72});
  frame.draw(ground);
  frame.draw(sprites);
  frame.draw(ground, {.opacity = 0.3});
  const Image expected = render_reference(frame).picture;
  CpuRenderer cpu({.threads = 1});
  EXPECT_TRUE(same_picture(cpu.render(frame), expected));
  EXPECT_TRUE(same_picture(cpu.render(frame), expected));
}

TEST(CpuRenderer, StacksMoreLayersThanOneBatchHolds) {
  Dice dice(3);
  TileLayer layer(Tileset(random_sheet(dice, {16, 16}, {4, 4})));
  Frame frame({100, 70});
  frame.set_camera({.zoom = 1.5});
  for (int depth = 0; depth < 40; ++depth) {
    for (int i = 0; i < 12; ++i) layer.set_cell({i % 4, i / 4}, Cell{dice.between(0, 15)});
    frame.draw(layer, {.opacity = 0.2});
  }
  EXPECT_TRUE(same_picture(CpuRenderer().render(frame), render_reference(frame).picture));
}

TEST(CpuRenderer, DoesNotCountTilesThatOpaqueOnesHide) {
  TileLayer layer(Tileset(plain({16, 16}, red)));
  layer.fill({0, 0, 100, 100}, Cell{0});
  Frame frame({160, 160});
  frame.draw(layer);
  frame.draw(layer);
  CpuRenderer cpu;
  cpu.render(frame);
  EXPECT_EQ(cpu.stats().quads, 100);
  EXPECT_EQ(cpu.stats().draw_calls, 1);
}

TEST(CpuTurnedCamera, PaintsLittleMoreThanShowsAndMissesNothingWhenItTurnsFurther) {
  const Image picture =
      paint({900, 900}, [](int x, int y) { return (x + y) % 3 == 0 ? red : blue; });
  const auto turned = [&](double degrees, Filter filter) {
    Frame frame({640, 480});
    frame.set_camera({.target = {450, 450}, .anchor = {320, 240}, .rotation = degrees});
    frame.draw_image(picture, {0, 0}, {.filter = filter});
    return frame;
  };
  CpuRenderer cpu;
  // Each pair has the same upright picture, of which other parts show.
  for (const double degrees : {45.0, -45.0, 10.0, -10.0, 100.0, 80.0}) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
      const Image result = cpu.render(turned(degrees, filter));
      EXPECT_LT(cpu.stats().pixels_painted, 2.25 * 640 * 480) << degrees;
      EXPECT_TRUE(same_picture(result, CpuRenderer().render(turned(degrees, filter)))) << degrees;
      for (int i = 0; i < 640 * 480; ++i)
        ASSERT_EQ(result.pixel(i % 640, i / 640).a, 255) << degrees;
    }
  }
}

}  // namespace
}  // namespace calque::test
