// Replays replay.rec, which holds every kind of record, and checks all that the game gets from it.
#include <calque/calque.hpp>
#include <sstream>

#include "check.hpp"

using namespace calque;

namespace {

constexpr std::string_view expected = R"(
update 0
frame 64x36 at 0, 0
update 1 pressed repeated shift
frame 64x36 at 0.025, 0.25
update 2 repeated shift typed é 100%#
frame 64x36 at 0.05, 0.5
update 3 released shift click 3.5 -2
frame 64x36 at 0.075, 0.75
update 4 shift pad wheel -1
update 5 shift pad
update 6 shift pad trigger 0.75
update 7 shift pad trigger 0.75
frame 80x45 at 0.15, 0.5
frame 80x45 at 0.15, 0.5
update 8 shift
frame 80x45 at 0.175, 0.75
update 9
update 10
frame 80x45 at 0.2, 0
update 11
frame 80x45 at 0.225, 0.25)";

void describe(std::ostream& log, const Input& input) {
  const auto note = [&](const char* what, bool happened) { log << (happened ? what : ""); };
  const Mouse& mouse = input.mouse();
  note(" pressed", input.keyboard().pressed(Key::right));
  note(" repeated", input.keyboard().repeated(Key::right));
  note(" released", input.keyboard().released(Key::right));
  note(" shift", input.keyboard().held(Key::left_shift));
  note(" pad", input.gamepad(1).connected());
  if (!input.keyboard().text().empty()) log << " typed " << input.keyboard().text();
  if (mouse.pressed(MouseButton::left)) {
    log << " click " << mouse.position().x.pixels() << ' ' << mouse.position().y.pixels();
  }
  if (mouse.wheel() != Point{}) log << " wheel " << mouse.wheel().y.pixels();
  if (input.gamepad(1).held(GamepadButton::right_trigger)) {
    log << " trigger " << input.gamepad(1).value(GamepadButton::right_trigger);
  }
}

}  // namespace

int main() {
  Gui gui({.size = {10, 10}});
  std::ostringstream log;
  const auto update = [&](const Tick& tick) {
    log << "\nupdate " << tick.index;
    describe(log, gui.input());
  };
  const auto render = [&](Frame& frame, double alpha) {
    log << "\nframe " << frame.size().width << 'x' << frame.size().height << " at " << frame.time()
        << ", " << alpha;
  };
  run(gui, {.updates_per_second = 50}, update, render);
  std::fprintf(stderr, "%s\n", log.str().c_str());
  check(log.str() == expected);
}
