#include "view.hpp"

#include <algorithm>
#include <calque/cpu_renderer.hpp>
#include <calque/image_file.hpp>
#include <calque/sprite_layer.hpp>
#include <cmath>

namespace quest {

using namespace calque;

namespace {

/// The map at an eighth of its size. Halving it in steps averages every pixel.
Image minimap_of(const Map& map) {
  CpuRenderer cpu;
  Frame whole({map.bounds().width.round(), map.bounds().height.round()});
  whole.draw(map);
  Image image = cpu.render(whole);
  for (int step = 0; step < 3; ++step) {
    Frame half({image.width() / 2, image.height() / 2});
    half.set_camera({.zoom = 0.5});
    half.draw_image(image, {}, {.filter = Filter::linear});
    image = cpu.render(half);
  }
  return image;
}

/// From 0 by day to 1 at night.
double darkness(const Game& game) {
  if (game.stage == Stage::ending) return std::min(game.scene_time / 2, 1.0);
  return game.map().properties()["dark"].as_bool() ? 1 : 0;
}

Color daylight(double dark) {
  const auto dimmed = [&](int night) {
    return static_cast<std::uint8_t>(255 - (255 - night) * dark);
  };
  return {dimmed(108), dimmed(120), dimmed(188)};
}

/// The middle of a tile object's foot.
Point foot_of(const MapObject& object) {
  return {object.shape.box.center().x, object.shape.box.bottom() - 4};
}

/// The title looks over the village, and the ending at its beacon.
Camera camera_for(const Game& game, const Rect& view, double alpha) {
  if (game.stage == Stage::playing) return game.follower.camera(view, alpha);
  const Point aside = game.stage == Stage::title ? Point{36, -72} : Point{48, -14};
  return Follower(foot_of(game.map().object("beacon")) + aside).camera(view);
}

}  // namespace

View::View(const std::filesystem::path& assets, const Game& game)
    : clips_(load_animations(assets / "sprites.aseprite")),
      glow_(load_image(assets / "glow.png")),
      panel_{load_image(assets / "panel.png"), {4, 4, 4, 4}} {
  for (const auto& [name, map] : game.maps) minimaps_[name] = minimap_of(map);
}

void View::paint(Frame& frame, const Game& game, double alpha) const {
  frame.set_camera(camera_for(game, frame.clip(), alpha));
  paint_world(frame, game, game.follower.subject(alpha));
  paint_lights(frame, game, game.follower.subject(alpha));
  if (game.stage == Stage::playing && !game.dialogue.open()) {
    if (const auto other = game.listener()) {
      frame.draw_text("Space", foot_of(*other) - Point{0, 40},
                      {.outline = {33, 24, 44}, .align = TextAlign::center});
    }
  }
  frame.set_camera({});
  paint_hud(frame, game);
}

void View::paint_world(Frame& frame, const Game& game, Point hero) const {
  SpriteLayer people;
  people.set_sprite_animation(people.add_sprite(Box{-3, -17, 16, 24}.moved(hero)),
                              clips_.at((game.walking ? "walk " : "stand ") + game.facing));
  frame.draw(game.map(), people, {.tint = daylight(darkness(game))});
}

void View::paint_lights(Frame& frame, const Game& game, Point hero) const {
  const double dark = darkness(game);
  if (dark == 0) return;

  SpriteLayer lights;
  const auto add_light = [&](const char* clip, Point foot, double radius, double strength) {
    const SpriteId sprite = lights.add_sprite(Box{-8, -22, 16, 24}.moved(foot));
    lights.set_sprite_animation(sprite, clips_.at(clip));
    paint_glow(frame, foot - Point{0, 8}, radius + std::sin(frame.time() * 7) * 2, strength);
  };
  paint_glow(frame, hero + Point{5, -4}, 48, 0.3 * dark);
  for (const MapObject& object : game.map().objects({.area = frame.visible_box().grown(48)})) {
    if (object.class_name == "ember") add_light("ember", object.position(), 36, 0.7);
    if (object.class_name == "beacon") add_light("flame", foot_of(object) - Point{0, 31}, 110, 0.5);
    if (object.class_name == "mooring") {
      const Point to_go{0, -20 * std::exp(-game.scene_time / 2)};
      add_light("boat", object.position() + to_go, 20, 0.4);
    }
    if (const int height = object.properties["light"].as_int(); height > 0) {
      paint_glow(frame, foot_of(object) - Point{0, height - 5}, 12 + height, 0.6 * dark);
    }
  }
  frame.draw(lights, {.opacity = dark});

  const Box land = game.map().bounds();
  for (int i = 0; i < 60; ++i) {
    const double time = frame.time() + i * 7;
    const Point firefly{land.width * std::fmod(i * 0.755, 1) + std::sin(time * 0.6) * 20,
                        land.height * std::fmod(i * 0.570, 1) + std::sin(time * 0.9) * 12};
    frame.fill_rect({firefly.x, firefly.y, 1, 1}, {240, 255, 160},
                    {.opacity = dark * (0.7 + std::sin(time * 2))});
  }
}

void View::paint_glow(Frame& frame, Point center, double radius, double strength) const {
  frame.draw_stretched(glow_, {}, Box{-radius, -radius, 2 * radius, 2 * radius}.moved(center),
                       {.opacity = strength, .blend = Blend::add});
}

}  // namespace quest
