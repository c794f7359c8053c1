// Lights, shadows and sight.
#include <calque/calque.hpp>
#include <calque/lighting.hpp>
#include <calque/vec2.hpp>

#include "../0.1/check.hpp"

using namespace calque;

struct Light {};  // a game's own

int main() {
  static_assert(have_defaults<Lighting, Lighting::Light, Lighting::Options, Lighting::PlacedMap,
                              Lighting::Stats, Light>);
  static_assert(Lighting::max_radius >= 8192);
  check(Vec2::from_degrees(90) == Vec2{0, 1});
  const Map map;

  Lighting lighting({.ambient = {0, 0, 0},
                     .glow = 0,
                     .wall_depth = 4,
                     .texel_size = 1,
                     .solid = {"walls"},
                     .casts_shadow = [](const Map&, const Collider&) { return true; }});
  lighting.set_options(Lighting::Options(lighting.options()));
  lighting.set_ambient({0, 0, 40});
  lighting.set_map(map);
  lighting.set_maps({{.map = map, .offset = {64, 0}}});
  lighting.set_shapes({{.box = {30, -100, 8, 300}}});

  Frame frame({64, 32});
  frame.clear({255, 255, 255});
  lighting.draw(frame, {{.position = {8, 16},
                         .radius = 200,
                         .color = {255, 0, 0},
                         .intensity = 4,
                         .cone = 90,
                         .rotation = 0,
                         .cone_fade = 0.1,
                         .picture = {},
                         .shadows = true,
                         .source_radius = 1}});
  const Image picture = CpuRenderer().render(frame);
  check(picture.pixel(20, 16) == Color{255, 0, 40} && picture.pixel(31, 16) == Color{255, 0, 40});
  check(picture.pixel(50, 16) == Color{0, 0, 40} && picture.pixel(2, 16) == Color{0, 0, 40});
  const Lighting::Stats stats = lighting.stats();
  check(stats.lights == 1 && stats.traced == 1 && !stats.reused && stats.texels.width >= 64);

  check(lighting.has_line_of_sight({8, 16}, {20, 0}));
  check(!lighting.has_line_of_sight({8, 16}, {50, 16}));
  const std::vector<Point> sight = lighting.visibility_polygon({8, 16}, 50);
  check(sight.size() >= 3);
  for (const Point corner : sight) check(corner.x < 38);
}
