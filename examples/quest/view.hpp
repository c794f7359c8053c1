#pragma once

#include <calque/animation.hpp>
#include <calque/frame.hpp>
#include <calque/lighting.hpp>
#include <calque/panel.hpp>

#include "game.hpp"

namespace quest {

inline constexpr calque::Size canvas{384, 216};

/// Paints a Game, and changes nothing in it.
class View {
 public:
  View(const std::filesystem::path& assets, const Game& game);

  void paint(calque::Frame& frame, const Game& game, double alpha);
  const calque::Lighting& lighting() const { return lighting_; }

  // The debug panel changes these.
  float dusk = 0.65F;    ///< How dark the village is at first: 0 is noon, and 1 is night.
  float flame_size = 2;  ///< The larger the flames are, the softer their shadows.

 private:
  // In view.cpp: the world.
  void paint_world(calque::Frame& frame, const Game& game, calque::Point hero) const;
  void paint_transition(calque::Frame& frame, const Game& game);

  // In lights.cpp: what shines in it.
  static calque::Lighting make_lighting();
  double darkness(const Game& game) const;
  void paint_lights(calque::Frame& frame, const Game& game, calque::Point hero);

  // In hud.cpp: what lies over it.
  void paint_hud(calque::Frame& frame, const Game& game) const;
  void paint_minimap(calque::Frame& frame, const Game& game) const;
  void paint_dialogue(calque::Frame& frame, const Dialogue& dialogue) const;

  std::map<std::string, calque::Animation> clips_;
  std::map<std::string, calque::Frame> minimaps_;
  calque::Image diamonds_;
  calque::Panel panel_;
  calque::Lighting lighting_ = make_lighting();

  calque::Frame last_frame_;
  calque::Frame old_scene_;
  double last_scene_time_ = 0;
};

/// The middle of a tile object's foot.
inline calque::Point foot_of(const calque::MapObject& object) {
  return {object.shape.box.center().x, object.shape.box.bottom() - 4};
}

}  // namespace quest
