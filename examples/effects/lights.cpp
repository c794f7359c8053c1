// Lights and sight, in a room with pillars.
#include <calque/lighting.hpp>

#include "gallery.hpp"

namespace gallery {

using namespace calque;

namespace {

using Lights = std::vector<Lighting::Light>;

constexpr Color fire{255, 200, 130};
constexpr Color night{30, 32, 64};

std::vector<Shape> pillars() {
  return {{.box = {36, 22, 14, 14}},
          {.kind = ShapeKind::ellipse, .box = {100, 24, 14, 14}},
          {.box = {88, 70, 34, 7}, .rotation = -20},
          {.box = {40, 68, 8, 8}}};
}

void paint_room(Frame& frame, const Art& art) {
  frame.draw_repeated(art.floor, area);
  for (const Shape& pillar : pillars()) frame.fill_polygon(pillar.outline(), {146, 152, 171});
}

Point wanderer(const Frame& frame) { return {54 + 40 * swing(frame), 50}; }

Lighting room_lighting(const Lighting::Options& options) {
  Lighting lighting(options);
  lighting.set_shapes(pillars());
  return lighting;
}

Lights many_lights(const Frame& frame) {
  Lights lights;
  for (int i = 0; i < 60; ++i) {
    const double time = frame.time() / 3 + i;
    const Color color = i % 3 == 0 ? Color{255, 60, 30} : i % 3 == 1 ? gold : Color{40, 120, 255};
    lights.push_back({{76 + 74 * std::sin(time * 1.3), 50 + 48 * std::sin(time + i)}, 16, color});
  }
  return lights;
}

}  // namespace

Page lights(const Art& art) {
  // Each exhibit keeps a Lighting of its own, and asks `lights_at` for the lights of each frame.
  const auto room = [&art](const std::function<Lights(const Frame&)>& lights_at,
                           const Lighting::Options& options = {.ambient = night}) {
    return [&art, lights_at, lighting = room_lighting(options)](Frame& frame) mutable {
      paint_room(frame, art);
      lighting.draw(frame, lights_at(frame));
    };
  };
  const auto wandering = [](const Lighting::Light& model) {
    return [model](const Frame& frame) {
      Lighting::Light light = model;
      light.position = wanderer(frame);
      light.rotation = frame.time() * 40 - 20;
      return Lights{light};
    };
  };
  const auto torch = wandering({.color = fire, .intensity = 1.4});
  const auto three_colors = [](const Frame& frame) {
    return Lights{{wanderer(frame) - Point{0, 20}, 90, {255, 0, 0}},
                  {{56, 60}, 90, {0, 255, 0}},
                  {{96, 54}, 90, {0, 0, 255}}};
  };

  const auto fog_of_war = [&art, lighting = room_lighting({})](Frame& frame) mutable {
    paint_room(frame, art);
    Frame fog = frame.blank();
    fog.clear({0, 0, 0, 220});
    fog.fill_polygon(lighting.visibility_polygon(wanderer(frame), 64), white,
                     {.blend = Blend::erase});
    frame.draw_over(fog);
  };
  const auto line_of_sight = [&art, lighting = room_lighting({})](Frame& frame) mutable {
    paint_room(frame, art);
    for (const Point guard : {Point{16, 10}, {140, 10}, {140, 56}, {70, 94}, {8, 60}}) {
      const bool sees = lighting.has_line_of_sight(guard, wanderer(frame));
      frame.draw_line(guard, wanderer(frame), sees ? Color{0, 120, 40} : Color{220, 30, 30}, 2);
    }
  };

  return {
      "Lights",
      {{"ambient", room([](const Frame&) { return Lights{}; }, {.ambient = {150, 110, 150}})},
       {"no shadows", room(wandering({.color = fire, .intensity = 1.4, .shadows = false}))},
       {"hard shadows", room(torch)},
       {"source_radius", room(wandering({.color = fire, .intensity = 1.4, .source_radius = 5}))},
       {"cone", room(wandering({.intensity = 1.6, .cone = 70}))},
       {"picture", room(wandering({.radius = 64, .intensity = 1.5, .picture = art.yard}))},
       {"colours add up", room(three_colors)},
       {"sixty lights", room(many_lights)},
       {"glow", room(torch, {.ambient = night, .glow = 0.5})},
       {"wall_depth = 0", room(torch, {.ambient = night, .wall_depth = 0})},
       {"visibility_polygon", fog_of_war},
       {"has_line_of_sight", line_of_sight}}};
}

}  // namespace gallery
