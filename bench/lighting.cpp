// `scroll` with 100 moving, shadow-casting lights among 2,000 wall cells, beside `scroll` alone.
#include <fmt/core.h>

#include <calque/cpu_renderer.hpp>
#include <calque/lighting.hpp>
#include <calque/vec2.hpp>
#include <cstdio>
#include <memory>
#include <random>
#include <stdexcept>

#include "measure.hpp"

namespace bench {
namespace {

using namespace calque;

constexpr int light_count = 100;
constexpr int wall_count = 2000;
constexpr int cell_side = 16;

/// Scattered cells have many more edges than the rows of walls in a real level.
Map scattered_walls(Size cells) {
  Map map({.cell_size = {cell_side, cell_side}}, cells);
  const Image sheet = Image::from_premultiplied(
      {cell_side, cell_side}, std::vector<std::uint32_t>(std::size_t{cell_side} * cell_side, ~0U));
  map.add_tileset({.tiles = Tileset(sheet, {.tile_size = sheet.size()})});
  map.add_layer({.name = "walls"});
  std::mt19937 random(1);
  const auto below = [&](int limit) {
    return static_cast<int>(random() % static_cast<unsigned>(limit));
  };
  for (int placed = 0; placed < wall_count;) {
    const GridPoint at{below(cells.width), below(cells.height)};
    if (map.cell(at, "walls")) continue;
    map.set_cell(at, "walls", Cell{0});
    ++placed;
  }
  return map;
}

struct LitScene {
  const char* name;
  /// Otherwise the walls lie all over the area that the camera travels, and it sees a third.
  bool all_walls_in_view = false;
  Coord source_radius = 0;
  bool moving = true;
};

/// Lights of 100 to 220 px, all in view, each circling a place of its own.
std::vector<Lighting::Light> lights_at(const LitScene& lit, Point view, int frame) {
  std::vector<Lighting::Light> lights(light_count);
  for (int i = 0; Lighting::Light & light : lights) {
    const Point home{96 + i % 10 * 192, 54 + i / 10 * 108};
    const auto channel = [i](int step) { return static_cast<std::uint8_t>(80 + i * step % 176); };
    light = {
        .position = view + home + Vec2::from_degrees(i * 47 + (lit.moving ? frame * 3 : 0)) * 40,
        .radius = 100 + i * 37 % 121,
        .color = {channel(53), channel(101), channel(29)},
        .source_radius = lit.source_radius};
    ++i;
  }
  return lights;
}

void compare(const LitScene& lit) {
  Scene scene = scroll();
  // The walls can all stay in view only if the camera keeps to a few cells.
  if (lit.all_walls_in_view) scene.travel = 8;
  const Size cells{(screen.width + 3 * scene.travel) / cell_side,
                   (screen.height + 2 * scene.travel) / cell_side};
  const Map map = scattered_walls(cells);

  std::vector<std::uint32_t> pixels(std::size_t{screen.width} * screen.height);
  const auto contender = [&](bool with_lights, bool rendered) {
    const auto cpu = std::make_shared<CpuRenderer>(CpuOptions{.threads = 1});
    const auto painter = std::make_shared<CalqueScene>(scene);
    Lighting lighting({.ambient = {30, 30, 60}, .solid = {"walls"}});
    const auto draw = [=, &scene, &map, &pixels](int frame,
                                                 const std::vector<SpriteSpot>& spots) mutable {
      Frame picture = painter->paint(frame, spots);
      if (with_lights) {
        picture.set_camera(scene.camera(frame));
        lighting.set_map(map);
        lighting.draw(picture,
                      lights_at(lit, lit.moving ? picture.camera().target : Point{}, frame));
        if (lit.moving && lighting.stats().traced != light_count) {
          throw std::logic_error("not every light was traced");
        }
      }
      if (rendered) cpu->render(picture, {pixels.data(), screen, screen.width});
    };
    return Contender{lit.name, draw, &scene};
  };
  const std::vector<double> ms =
      measure({{contender(false, true), contender(true, true), contender(true, false)}});
  fmt::print("| {} | {:.3f} | {:.3f} | {:.1f} | {:.3f} |\n", lit.name, ms[0], ms[1], ms[1] / ms[0],
             ms[2]);
}

}  // namespace
}  // namespace bench

int main() try {
  fmt::print(
      "| lights | scroll | lit | ratio | of that, in `Lighting::draw` |\n|---|--:|--:|--:|--:|\n");
  bench::compare({.name = "moving"});
  bench::compare({.name = "moving, with all the walls in view", .all_walls_in_view = true});
  bench::compare({.name = "moving, with soft shadows", .source_radius = 4});
  bench::compare({.name = "still, with soft shadows",
                  .all_walls_in_view = true,
                  .source_radius = 4,
                  .moving = false});
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_lighting: %s\n", error.what());
  return 1;
}
