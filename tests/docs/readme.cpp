#include <calque/calque.hpp>
using namespace calque;

int main() {
  Gui gui({.title = "My game"});
  const Map map = load_map("level.tmx");  // Tiled or LDtk
  Point eye;
  const auto update = [&](const Tick& tick) { eye += gui.input().direction() * (200 * tick.dt); };
  const auto render = [&](Frame& frame, double /*alpha*/) {
    frame.set_camera({.target = eye, .zoom = 3});
    frame.draw(map);
  };
  run(gui, {.updates_per_second = 60}, update, render);
}
