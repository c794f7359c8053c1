// Prints the input that it gets, and changes its window at the press of a digit.
#include <calque/calque.hpp>
#include <fstream>
#include <iostream>
#include <map>

using namespace calque;

namespace {

std::string spell(Point point) {
  return std::to_string(point.x.floor()) + ',' + std::to_string(point.y.floor());
}

void say(const std::string& subject, const std::string& value) {
  std::cout << subject << ' ' << value << std::endl;
}

void say_if_changed(const std::string& subject, const std::string& value) {
  static std::map<std::string, std::string> said;
  if (said[subject] != value) say(subject, said[subject] = value);
}

void say_input(const Input& input) {
  for (const Input::Touch& touch : input.touches()) {
    if (touch.pressed) say("finger down", spell(touch.position));
    if (touch.released) say("finger up", spell(touch.position));
  }
  for (const std::string& path : input.dropped_files()) {
    std::string word;
    std::ifstream(path) >> word;
    say("dropped", path.substr(path.rfind('/') + 1) + ' ' + word);
  }
  if (const std::optional<Control> control = input.pressed_control()) {
    say("pressed", control->to_text());
    if (control->mouse_button()) say("clicked", spell(input.mouse().position()));
  }
  if (input.mouse().wheel() != Point{}) say("wheel", spell(input.mouse().wheel()));
  if (!input.keyboard().text().empty()) say("typed", input.keyboard().text());
  say_if_changed("key s", input.keyboard().held(Key::s) ? "down" : "up");
  say_if_changed("composing", input.keyboard().composition());
  say_if_changed("gamepad", input.gamepad().connected() ? spell(input.direction()) : "absent");
}

void obey(Gui& gui) {
  const Keyboard& keys = gui.keyboard();
  if (keys.pressed(Key::digit_1)) gui.set_fullscreen(!gui.fullscreen());
  if (keys.pressed(Key::digit_2)) gui.set_mouse_captured(!gui.mouse_captured());
  if (keys.pressed(Key::digit_3)) gui.set_text_input(!gui.text_input());
  if (keys.pressed(Key::digit_4)) say("clipboard", gui.clipboard());
  if (keys.pressed(Key::digit_5)) gui.rumble(0, 1, 0.5, 0.25);
  if (keys.pressed(Key::digit_6)) {
    const Image dot = Image::from_rgba({1, 1}, std::vector<std::uint8_t>{255, 0, 0, 255});
    gui.set_icon(dot);
    gui.set_cursor(dot);
    gui.set_title("<Listener>");
  }
}

}  // namespace

int main() {
  Gui gui({.canvas = {100, 50}, .fit = GuiOptions::Fit::sharp, .text_input = false});
  const auto update = [&](const Tick&) {
    say_input(gui.input());
    obey(gui);
    if (gui.mouse_captured() && gui.mouse().motion() != Point{}) say("moved", "while captured");
    if (gui.keyboard().pressed(Key::digit_7)) say("time", std::to_string(gui.loop().time()));
    say_if_changed("fullscreen", gui.fullscreen() ? "on" : "off");
    say_if_changed("backend", gui.backend() == Backend::cpu ? "cpu" : "opengl");
    say_if_changed("key w is", gui.name_of(Key::w));
  };
  const auto render = [&](Frame& frame, double) {
    frame.clear({0, 0, 255});
    gui.smooth_layer({.target = {0.5, 0}}).fill_rect({10, 10, 10, 10}, {255, 0, 0});
    gui.hud().fill_rect({0, 0, 1, 1}, {255, 255, 255});
  };
  run(gui, {}, update, render);
}
