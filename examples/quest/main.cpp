// The Last Ember: a small, whole game. game.cpp holds its rules, and view.cpp paints it.
#include <calque/calque.hpp>
#include <iostream>

#include "debug_panel.hpp"
#include "game.hpp"
#include "view.hpp"

using namespace calque;

int main() try {
  Gui gui({.title = "The Last Ember", .canvas = quest::canvas, .text_input = false});
  gui.input().bind("act", {Key::space, Key::enter, GamepadButton::south});
  const auto assets = program_folder() / "assets/quest";
  quest::Game game(assets);
  quest::View view(assets, game);
  quest::DebugPanel debug_panel;
  bool show_stats = false;

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    if (gui.keyboard().pressed(Key::f11)) gui.set_fullscreen(!gui.fullscreen());
    if (gui.keyboard().pressed(Key::f3)) show_stats = !show_stats;
    debug_panel.update(gui, tick, game, view);
    game.update(gui.input(), tick.dt);
    if (game.wants_to_restart(gui.input())) game = quest::Game(assets);
  };
  const auto render = [&](Frame& frame, double alpha) {
    view.paint(frame, game, alpha);
    if (show_stats) draw_stats(frame, gui.loop().stats(), gui.render_stats());
    debug_panel.draw(gui);
  };
  run(gui, {}, update, render);

  if (game.stage == quest::Stage::ending) std::cout << "The beacon burns again.\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
