#include "game.hpp"

#include <algorithm>
#include <calque/map_file.hpp>
#include <calque/vec2.hpp>
#include <cmath>

namespace quest {

using namespace calque;

namespace {

constexpr double walk_speed = 90;  // pixels a second

}  // namespace

Game::Game(const std::filesystem::path& assets) {
  for (const std::string name : {"village", "wood"}) {
    maps[name] = load_map(assets / (name + ".tmx"));
  }
  arrive("village", "start");
}

void Game::update(const Input& input, double dt) {
  scene_time += dt;
  walking = false;
  hurt = std::max(hurt - 2 * dt, 0.0);
  const bool acts = input.pressed("act");
  if (stage == Stage::title && acts) {
    stage = Stage::playing;
    scene_time = 0;
  } else if (dialogue.open()) {
    dialogue.update(acts, dt);
  } else if (stage == Stage::playing) {
    walk(input.direction(), dt);
    if (const auto other = listener(); other && acts) talk_to(*other);
  }
  follower.update(feet.position(), dt);
}

bool Game::wants_to_restart(const Input& input) const {
  return stage == Stage::ending && scene_time > 3 && input.pressed("act");
}

std::optional<MapObject> Game::listener() const {
  for (const Collider& near : map().colliders(feet.grown(12))) {
    if (near.object.empty()) continue;
    MapObject other = map().objects({.id = near.object}).front();
    if (other.properties["says"].has_value()) return other;
  }
  return std::nullopt;
}

std::vector<Point> Game::wisps() const {
  std::vector<Point> places;
  for (const MapObject& ember : map().objects({.class_name = "ember"})) {
    places.push_back(ember.position() + Vec2::from_degrees(scene_time * 110) * 26);
  }
  return places;
}

void Game::arrive(const std::string& new_place, const std::string& marker) {
  place = new_place;
  scene_time = 0;
  feet = Box{-5, -6, 10, 6}.moved(map().object(marker).position());
  follower = Follower(feet.position(),
                      {.dead_zone = {24, 16}, .smoothing = 0.15, .bounds = map().bounds()});
}

void Game::walk(Point way, double dt) {
  walking = way != Point{};
  if (std::abs(way.x.pixels()) > std::abs(way.y.pixels())) {
    facing = way.x < 0 ? "left" : "right";
  } else if (walking) {
    facing = way.y < 0 ? "up" : "down";
  }
  feet = map().move_and_slide(feet, way * (walk_speed * dt), {.edges = true}).box;

  for (const Point wisp : wisps()) {
    if (hurt > 0 || !feet.grown(8).contains(wisp)) continue;
    hurt = 1;
    follower.shake(3, 0.3);
  }
  for (const MapObject& ember : map().objects({.class_name = "ember", .area = feet.grown(8)})) {
    maps.at(place).remove_object(ember);
    if (++embers == embers_needed) {
      dialogue = Dialogue("You", "That's the last ember. Back to the beacon!");
    }
  }
  if (const auto exits = map().objects({.class_name = "exit", .area = feet}); !exits.empty()) {
    arrive(exits[0].properties["map"].as_string(), exits[0].properties["arrival"].as_string());
  }
}

void Game::talk_to(const MapObject& other) {
  const bool ready = embers == embers_needed;
  if (ready && other.class_name == "beacon") {
    stage = Stage::ending;
    scene_time = 0;
    return;
  }
  const std::string usual = other.properties["says"].as_string();
  dialogue =
      Dialogue(other.name, ready ? other.properties["finally_says"].as_string(usual) : usual);
}

}  // namespace quest
