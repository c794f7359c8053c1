// Replays replay.rec, which holds every kind of record that this release added, and checks all that
// the game gets from it.
#include <calque/calque.hpp>
#include <sstream>

#include "../0.1/check.hpp"

using namespace calque;

namespace {

constexpr std::string_view expected = R"(
0
1 finger 3 pressed at 10.5,4.25 click 10,4 exactly 10.5,4.25 pasted [two
lines #] up is Z
2 finger 3 at 12,4.25 finger 4 pressed at 1,1 composing にほ to 3 pasted [two
lines #] up is Z
3 finger 3 released at 12,4.25 finger 4 at 1,1 typed 日本 dropped /maps/é 100%.tmx pasted [] up is Z
4 unfocused finger 4 released at 1,1 pasted [] up is Ц
5 motion -300,0.5 pasted [] up is Ц)";

std::string spell(Point point) {
  std::ostringstream text;
  text << point.x.pixels() << ',' << point.y.pixels();
  return text.str();
}

void describe(std::ostream& log, const Input& input) {
  const Keyboard& keyboard = input.keyboard();
  const Mouse& mouse = input.mouse();
  if (!input.focused()) log << " unfocused";
  for (const Input::Touch& touch : input.touches()) {
    log << " finger " << touch.id << (touch.pressed ? " pressed" : "")
        << (touch.released ? " released" : "") << " at " << spell(touch.position);
  }
  if (mouse.pressed(MouseButton::left)) {
    log << " click " << spell(mouse.position()) << " exactly " << spell(mouse.exact_position());
  }
  if (mouse.motion() != Point{}) log << " motion " << spell(mouse.motion());
  if (!keyboard.composition().empty()) {
    log << " composing " << keyboard.composition() << " to " << keyboard.composition_caret();
  }
  if (!keyboard.text().empty()) log << " typed " << keyboard.text();
  for (const std::string& file : input.dropped_files()) log << " dropped " << file;
}

}  // namespace

int main() {
  Gui gui({.size = {10, 10}});
  std::ostringstream log;
  const auto update = [&](const Tick& tick) {
    log << '\n' << tick.index;
    describe(log, gui.input());
    if (tick.index > 0) log << " pasted [" << gui.clipboard() << "] up is " << gui.name_of(Key::w);
  };
  run(gui, {.updates_per_second = 50}, update, {});
  std::fprintf(stderr, "%s\n", log.str().c_str());
  check(log.str() == expected);
  check(gui.display_scale() == 1.5 && gui.fullscreen());
}
