#include <calque/frame.hpp>
#include <calque/sprite_layer.hpp>
#include <calque/sprite_sheet.hpp>

namespace docs::animation {

using namespace calque;

void play_footstep();
void hurt_whatever_is_in(const Box& box);

void play(SpriteLayer& sprites, SpriteId hero, double now) {
  const auto clips = load_animations("hero.aseprite");
  sprites.set_sprite_animation(hero, clips.at("walk"), now);
}

Animation by_hand(const Image& sheet) {
  const Animation blink({{sheet, {0, 0, 16, 16}, 2.0}, {sheet, {16, 0, 16, 16}, 0.1}});
  return blink;
}

void ask(SpriteLayer& sprites, SpriteId hero, const Animation& clip, const Animation& idle,
         double started, double before, double now) {
  for (const std::size_t pose : clip.poses_begun(before - started, now - started)) {
    if (pose == 1 || pose == 4) play_footstep();
  }
  if (clip.has_ended(now - started)) sprites.set_sprite_animation(hero, idle, now);
}

void speed(SpriteLayer& sprites, SpriteId hero, const Animation& walk, double started, double now,
           double pace, double dt, double& walked) {
  sprites.set_sprite_animation(hero, walk.at_speed(2), started);

  walked += pace * dt;
  sprites.set_sprite_animation(hero, walk, now - walked);
}

void slices(Point position, double started, double now) {
  const SpriteSheet knight = load_sprite_sheet("knight.aseprite");
  const Pose& pose = knight.animation("attack").pose_at(now - started);
  if (const auto blade = knight.slice("blade", pose.frame)) {
    hurt_whatever_is_in(blade->bounds.to_box().moved(position));
  }
  if (knight.cel_data("feet", pose.frame).text == "step") play_footstep();
}

void mirrored(const SpriteSheet::Slice& blade, const Box& location, bool faces_left) {
  Box box = blade.bounds.to_box();
  if (faces_left) box.x = location.width - box.right();
  hurt_whatever_is_in(box.moved(location.position()));
}

void layers() {
  const auto king = load_animations("hero.aseprite", {.layers = {"body", "hats/crown"}});
}

}  // namespace docs::animation
