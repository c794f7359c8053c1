#include <calque/input.hpp>
#include <calque/map.hpp>
#include <calque/vec2.hpp>
#include <string>
#include <vector>

namespace docs::collision {

using namespace calque;

void walk(const Map& map, Box& hero, Vec2& velocity, double dt) {
  const Slide slide = map.move_and_slide(hero, velocity * dt, {.solid = {"Walls", "water"}});
  hero = slide.box;
  if (slide.top || slide.bottom) velocity.y = 0;
}

void run_and_jump(const Map& map, const CollisionOptions& rules, const Input& input, Box& hero,
                  Vec2& velocity, double dt) {
  velocity.x = input.direction().x.pixels() * 110;
  velocity.y += 900 * dt;
  const Slide slide = map.move_and_slide(hero, velocity * dt, rules);
  hero = slide.box;
  if (slide.top || slide.bottom) velocity.y = 0;
  if (slide.bottom && input.pressed("jump")) velocity.y = -320;
}

void collect(Map& map, const Slide& slide, int& coins) {
  for (const Collider& sensor : slide.sensors) {
    if (sensor.class_name != "Coin") continue;
    map.remove_object(map.objects({.id = sensor.object}).at(0));
    coins += 1;
  }
}

void ride(Map& map, Box& hero, Box& enemy, const CollisionOptions& rules, int& lives, double dt) {
  MapObject lift = map.object("Lift");
  const std::vector<Map::Push> pushes = map.move_solid(lift, {0, -30 * dt}, {&hero, &enemy}, rules);
  if (pushes[0].crushed) lives -= 1;
}

void drop(Map& map, MapObject& crate, CollisionOptions rules, double dt) {
  rules.ignore = crate.id;
  crate.shape.box = map.move_and_slide(crate.shape.box, {0, 200 * dt}, rules).box;
  map.set_object(crate);
}

void touch(const Map& map, const Box& hero, Vec2& velocity, std::string& next_level, double dt) {
  const CollisionOptions rules{.sensors = {"Exit"}, .contacts = true};
  const Slide slide = map.move_and_slide(hero, velocity * dt, rules);
  for (const Slide::Contact& contact : slide.contacts) {
    const bool from_above = contact.normal.y < 0;
    if (from_above && contact.collider.class_name == "Spring") velocity.y = -400;
  }
  for (const Collider& sensor : slide.sensors) next_level = sensor.properties["to"].as_string();
}

bool look(const Map& map, Point eye, const Box& hero, const CollisionOptions& rules,
          std::vector<Point>& sparks) {
  const bool sees_hero = !map.cast_ray(eye, hero.center() - eye, rules);
  const bool has_headroom = !map.cast_box(hero, {0, -8}, rules);
  if (const auto hit = map.cast_ray(eye, {500, 0}, rules)) sparks.push_back(hit->point);
  return sees_hero && has_headroom;
}

}  // namespace docs::collision
