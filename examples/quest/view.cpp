#include "view.hpp"

#include <calque/effects.hpp>
#include <calque/image_file.hpp>
#include <calque/sprite_layer.hpp>

namespace quest {

using namespace calque;

namespace {

/// The map at an eighth of its size. Halving it in steps averages every pixel.
Frame minimap_of(const Map& map) {
  Frame picture({map.bounds().width.round(), map.bounds().height.round()});
  picture.draw(map);
  for (int step = 0; step < 3; ++step) {
    Frame half({picture.size().width / 2, picture.size().height / 2});
    half.draw_over(picture, {.filter = Filter::linear});
    picture = half;
  }
  return picture;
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
      diamonds_(load_image(assets / "diamonds.png")),
      panel_{load_image(assets / "panel.png"), {4, 4, 4, 4}} {
  for (const auto& [name, map] : game.maps) minimaps_[name] = minimap_of(map);
}

void View::paint(Frame& frame, const Game& game, double alpha) {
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
  paint_transition(frame, game);
}

void View::paint_world(Frame& frame, const Game& game, Point hero) const {
  SpriteLayer people;
  const SpriteId body = people.add_sprite(Box{-3, -17, 16, 24}.moved(hero));
  people.set_sprite_animation(body, clips_.at((game.walking ? "walk " : "stand ") + game.facing));
  people.set_sprite_flash(body, {255, 255, 255, static_cast<std::uint8_t>(255 * game.hurt)});
  const SpriteId torch = people.add_sprite(Box{4, -17, 16, 24}.moved(hero));
  people.set_sprite_animation(torch, clips_.at("torch"));
  frame.draw(game.map(), people);
}

/// The last Frame of the old scene dissolves over the new one.
void View::paint_transition(Frame& frame, const Game& game) {
  if (game.scene_time < last_scene_time_) old_scene_ = last_frame_;
  last_scene_time_ = game.scene_time;
  last_frame_ = frame;
  if (const double progress = game.scene_time / 0.7; progress < 1) {
    frame.draw_over(old_scene_, {.effect = effects::dissolve(diamonds_, progress)});
  }
}

}  // namespace quest
