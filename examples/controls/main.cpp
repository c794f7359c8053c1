// A controls menu. Choose an action with the arrows and Enter, or click it, and press its new key
// or button. The choices are saved for the next run.
#include <array>
#include <calque/calque.hpp>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

using namespace calque;

constexpr std::array actions{"jump", "dash", "attack", "map"};
constexpr int action_count = static_cast<int>(actions.size());

Box row_of(int index) { return {16, 36 + 22 * index, 288, 20}; }

void load_bindings(Input& input, const std::filesystem::path& file) {
  std::ostringstream saved;
  saved << std::ifstream(file).rdbuf();
  try {
    input.set_bindings_text(saved.str());
  } catch (const Error& error) {
    std::cerr << "The saved controls are left out: " << error.what() << '\n';
  }
}

/// A gamepad's button replaces the action's other one, and so does a key or a mouse button.
void rebind(Input& input, const char* action, Control control) {
  std::vector<Control> controls = input.bindings(action);
  std::erase_if(controls,
                [&](Control old) { return !old.gamepad_button() == !control.gamepad_button(); });
  controls.insert(control.gamepad_button() ? controls.end() : controls.begin(), control);
  input.unbind(action);
  input.bind(action, controls);
}

std::string names_for(Gui& gui, const char* action) {
  std::string names;
  for (const Control control : gui.input().bindings(action)) {
    if (!names.empty()) names += ", ";
    names += gui.name_of(control);
  }
  return names;
}

std::optional<int> clicked_row(const Mouse& mouse) {
  for (int i = 0; i < action_count; ++i) {
    if (mouse.pressed(MouseButton::left) && row_of(i).contains(mouse.position())) return i;
  }
  return std::nullopt;
}

int main() {
  Gui gui({.title = "Controls", .canvas = {320, 180}, .text_input = false});
  Input& input = gui.input();
  input.bind("choose", {Key::enter, GamepadButton::start});
  input.bind("jump", {Key::space, GamepadButton::south});
  input.bind("dash", {Key::left_shift, GamepadButton::right_trigger});
  input.bind("attack", {Key::z, GamepadButton::west});
  input.bind("map", {Key::m, GamepadButton::back});
  const auto file = Gui::save_folder("calque-examples") / "controls.txt";
  load_bindings(input, file);

  int chosen = 0;
  bool waiting = false;
  const auto update = [&](const Tick&) {
    if (gui.keyboard().pressed(Key::escape)) {
      if (!std::exchange(waiting, false)) gui.request_close();
    } else if (!waiting) {
      if (input.pressed("down")) chosen = (chosen + 1) % action_count;
      if (input.pressed("up")) chosen = (chosen + action_count - 1) % action_count;
      waiting = input.pressed("choose");
      if (const std::optional<int> row = clicked_row(gui.mouse())) {
        chosen = *row;
        waiting = true;
      }
    } else if (const std::optional<Control> control = input.pressed_control()) {
      rebind(input, actions[static_cast<std::size_t>(chosen)], *control);
      std::ofstream(file) << input.bindings_text();
      waiting = false;
    }
  };

  const auto render = [&](Frame& frame, double) {
    frame.clear({24, 26, 44});
    frame.draw_text("Enter or a click changes a control", {16, 14});
    for (int i = 0; i < action_count; ++i) {
      const char* action = actions[static_cast<std::size_t>(i)];
      const Box row = row_of(i);
      frame.fill_rect(row, input.held(action) ? Color{56, 132, 96} : Color{44, 48, 76});
      if (i == chosen) frame.draw_rect(row, {255, 220, 120});
      frame.draw_text(action, row.position() + Point{8, 4});
      frame.draw_text(waiting && i == chosen ? "Press a key or a button" : names_for(gui, action),
                      row.position() + Point{90, 4});
    }
  };

  run(gui, {}, update, render);
}
