#include <gtest/gtest.h>

#include <atomic>
#include <calque/cpu_renderer.hpp>
#include <cstdlib>

#include "reference/random_scene.hpp"

namespace {
std::atomic<std::size_t> allocated_bytes{0};
}

void* operator new(std::size_t size) {
  allocated_bytes += size;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace calque::test {
namespace {

template <class Action>
std::size_t bytes_allocated_by(Action action) {
  const std::size_t before = allocated_bytes;
  action();
  return allocated_bytes - before;
}

TileLayer full_layer(int side, const Grid& grid = {}) {
  Dice dice(1);
  TileLayer layer(Tileset(random_sheet(dice, {16, 16}, {4, 4})), grid);
  for (int i = 0; i < side * side; ++i) {
    layer.set_cell({i % side - side / 2, i / side - side / 2}, Cell{dice.between(0, 15)});
  }
  return layer;
}

TEST(Allocation, TheRendererMakesNoneInASteadyFrame) {
  const TileLayer ground = full_layer(200);
  const TileLayer diamonds = full_layer(200, {.orientation = Orientation::isometric});
  Dice dice(2);
  SpriteLayer sprites;
  sprites.set_texture(random_sheet(dice, {16, 16}, {4, 4}));
  sprites.set_sprite_count(1000);
  std::vector<std::uint32_t> words(640 * 480);
  CpuRenderer cpu({.threads = 2});
  for (int step = 0; step < 40; ++step) {
    for (int i = 0; i < sprites.sprite_count(); ++i) {
      sprites.set_sprite_texture(i, Rect{dice.between(0, 3), dice.between(0, 3), 1, 1});
      sprites.set_sprite_location(i, {dice.real(0, 500), dice.real(0, 400), 16, 16});
    }
    Frame frame({640, 480});
    frame.set_camera({.target = {step * 3, step * 2}, .zoom = 1.3});
    frame.draw(ground);
    frame.draw(diamonds, {.sorted = true});
    frame.draw(sprites, {.sorted = true});
    const std::size_t bytes =
        bytes_allocated_by([&] { cpu.render(frame, {words.data(), frame.size(), 0, step % 2}); });
    EXPECT_EQ(bytes > 0, step == 0) << "frame " << step;
  }
}

TEST(Allocation, AFullLayerTakesAboutFourBytesACell) {
  EXPECT_LT(bytes_allocated_by([] { full_layer(1024); }), std::size_t{1024} * 1024 * 41 / 10);
}

TEST(Allocation, ASnapshotAndAnEditCostTheSameOnALargeMap) {
  TileLayer layer = full_layer(1024);
  Frame frame({64, 64});
  EXPECT_LT(bytes_allocated_by([&] { frame.draw(layer); }), 1000U);
  EXPECT_LT(bytes_allocated_by([&] { layer.set_cell({7, 7}, std::nullopt); }), 8000U);
}

}  // namespace
}  // namespace calque::test
