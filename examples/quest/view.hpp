#pragma once

#include <calque/animation.hpp>
#include <calque/frame.hpp>
#include <calque/panel.hpp>

#include "game.hpp"

namespace quest {

inline constexpr calque::Size canvas{384, 216};

/// Paints a Game, and changes nothing in it.
class View {
 public:
  View(const std::filesystem::path& assets, const Game& game);

  void paint(calque::Frame& frame, const Game& game, double alpha) const;

 private:
  // In view.cpp: the world.
  void paint_world(calque::Frame& frame, const Game& game, calque::Point hero) const;
  void paint_lights(calque::Frame& frame, const Game& game, calque::Point hero) const;
  void paint_glow(calque::Frame& frame, calque::Point center, double radius, double strength) const;

  // In hud.cpp: what lies over it.
  void paint_hud(calque::Frame& frame, const Game& game) const;
  void paint_minimap(calque::Frame& frame, const Game& game) const;
  void paint_dialogue(calque::Frame& frame, const Dialogue& dialogue) const;

  std::map<std::string, calque::Animation> clips_;
  std::map<std::string, calque::Image> minimaps_;
  calque::Image glow_;
  calque::Panel panel_;
};

}  // namespace quest
