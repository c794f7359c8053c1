#include <algorithm>
#include <calque/effects.hpp>
#include <calque/sprite_layer.hpp>
#include <cmath>

#include "view.hpp"

namespace quest {

using namespace calque;

namespace {

constexpr Color fire{255, 176, 84};
constexpr Color cold_fire{90, 190, 255};

/// Green and blue fade sooner than red, so dusk is rosy. Night is blue.
Color daylight(double dark) {
  const auto dimmed = [](int night, double by) {
    return static_cast<std::uint8_t>(255 - (255 - night) * by);
  };
  return {dimmed(44, dark), dimmed(56, std::sqrt(dark)), dimmed(116, std::sqrt(dark))};
}

void paint_fireflies(Frame& frame, const Box& land, double dark) {
  for (int i = 0; i < 60; ++i) {
    const double time = frame.time() + i * 7;
    const Point firefly{land.width * std::fmod(i * 0.755, 1) + std::sin(time * 0.6) * 20,
                        land.height * std::fmod(i * 0.570, 1) + std::sin(time * 0.9) * 12};
    frame.fill_rect({firefly.x, firefly.y, 1, 1}, {240, 255, 160},
                    {.opacity = dark * (0.7 + std::sin(time * 2))});
  }
}

}  // namespace

/// Things cast shadows, but water does not, nor does a lamp's own post.
Lighting View::make_lighting() {
  const auto casts_shadow = [](const Map& map, const Collider& solid) {
    return !solid.cell && !map.objects({.id = solid.object})[0].properties["light"].has_value();
  };
  return Lighting({.glow = 0.08, .casts_shadow = casts_shadow});
}

/// From 0 by day to 1 at night. It grows with each ember that is found.
double View::darkness(const Game& game) const {
  if (game.map().properties()["dark"].as_bool()) return 1;
  return std::min(dusk + 0.1 * game.embers, 1.0);
}

void View::paint_lights(Frame& frame, const Game& game, Point hero) {
  const double dark = darkness(game);
  const double flicker = dark * (1 + 0.06 * std::sin(frame.time() * 9));
  std::vector<Lighting::Light> lights;
  const auto shine = [&](Point at, Coord radius, Color color, double intensity) {
    lights.push_back({at, radius, color, intensity * flicker});
    lights.back().source_radius = flame_size;
  };
  SpriteLayer flames;  // drawn after the lighting, which would dim them
  const auto burn = [&](const char* clip, Point foot) {
    const SpriteId sprite = flames.add_sprite(Box{-8, -22, 16, 24}.moved(foot));
    flames.set_sprite_animation(sprite, clips_.at(clip));
    return sprite;
  };

  shine(hero + Point{5, 3}, 120, fire, 1.2);
  for (const Point wisp : game.wisps()) {
    flames.set_sprite_effect(burn("ember", wisp), effects::hue(180));
    shine(wisp, 70, cold_fire, 0.7);
  }
  for (const MapObject& object : game.map().objects({.area = frame.visible_box().grown(120)})) {
    if (const int height = object.properties["light"].as_int(); height > 0) {
      shine(foot_of(object), 16 + 4 * height, fire, 1);
    }
    if (object.class_name == "ember") {
      burn("ember", object.position());
      shine(object.position(), 60, fire, 0.9);
    }
    if (game.stage != Stage::ending) continue;
    if (object.class_name == "beacon") {
      const Point bowl = foot_of(object) - Point{0, 31};
      burn("flame", bowl);
      lights.push_back({.position = bowl, .radius = 190, .color = fire, .shadows = false});
    }
    if (object.class_name == "mooring") {
      const Point boat = object.position() - Point{0, 20 * std::exp(-game.scene_time / 2)};
      burn("boat", boat);
      shine(boat, 36, fire, 0.7);
    }
  }

  lighting_.set_ambient(daylight(dark));
  lighting_.set_map(game.map());
  lighting_.set_shapes({{.box = Box{0, 0, 10, 6}.moved(hero)}});
  lighting_.draw(frame, lights);
  frame.draw(flames);
  paint_fireflies(frame, game.map().bounds(), dark * dark);
}

}  // namespace quest
