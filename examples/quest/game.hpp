#pragma once

#include <calque/follower.hpp>
#include <calque/input.hpp>
#include <calque/map.hpp>
#include <filesystem>
#include <map>
#include <vector>

#include "dialogue.hpp"

namespace quest {

inline constexpr int embers_needed = 3;

enum class Stage { title, playing, ending };

/// The state and the rules. Who stands where, what they say and where the exits lead is in the
/// maps.
struct Game {
  explicit Game(const std::filesystem::path& assets);

  void update(const calque::Input& input, double dt);
  bool wants_to_restart(const calque::Input& input) const;

  const calque::Map& map() const { return maps.at(place); }
  /// Someone or something near enough to talk to.
  std::optional<calque::MapObject> listener() const;
  /// Where the wisps are that circle the embers, and sting.
  std::vector<calque::Point> wisps() const;

  Stage stage = Stage::title;
  double scene_time = 0;  ///< Seconds since the stage or the place changed.
  std::map<std::string, calque::Map> maps;
  std::string place;
  int embers = 0;
  Dialogue dialogue;

  calque::Box feet;
  std::string facing = "down";
  bool walking = false;
  double hurt = 0;  ///< 1 when the hero has just been stung, and back to 0 in half a second.
  calque::Follower follower;

 private:
  void arrive(const std::string& new_place, const std::string& marker);
  void walk(calque::Point way, double dt);
  void talk_to(const calque::MapObject& other);
};

}  // namespace quest
