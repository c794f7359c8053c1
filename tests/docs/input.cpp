#include <calque/gui.hpp>
#include <calque/tile_layer.hpp>
#include <fstream>
#include <sstream>

namespace docs::input {

using namespace calque;

void bind_actions(Gui& gui) {
  Input& input = gui.input();
  input.bind("jump", {Key::space, GamepadButton::south});
  input.bind("second player's jump", {Key::enter, {GamepadButton::south, 1}});
  input.bind_sequence("dash", {Key::right, Key::right}, 0.25);
}

void move(const Input& input, const Tick& tick, Point& hero, Point& velocity) {
  hero += input.direction() * (80 * tick.dt);
  if (input.pressed("jump")) velocity.y = -200;
}

void rebind(Input& input, const std::filesystem::path& saves) {
  if (const std::optional<Control> control = input.pressed_control()) {
    input.unbind("jump");
    input.bind("jump", {*control});
    std::ofstream(saves / "controls.txt") << input.bindings_text();
  }
}

void load_bindings(Input& input, const std::filesystem::path& saves) {
  std::ostringstream saved;
  saved << std::ifstream(saves / "controls.txt").rdbuf();  // nothing, if there is no file yet
  input.set_bindings_text(saved.str());
}

std::string describe(Gui& gui, const Input& input) {
  std::string line = "Jump:";
  for (const Control control : input.bindings("jump")) line += ' ' + gui.name_of(control);
  return line;
}

void type(Gui& gui, Frame& frame, const Box& field, std::string& name) {
  gui.set_text_input(true);
  gui.set_text_input_area(field);  // the input method puts its candidates beside this box
  name += gui.keyboard().text();
  const std::string shown = name + gui.keyboard().composition();
  frame.draw_text(shown, field.position());
}

void steer(const Input& input, const Tick& tick, Point& hero) {
  for (const Input::Touch& touch : input.touches()) {
    hero += (touch.position - touch.start) * tick.dt;
  }
}

void dig(const Gui& gui, const Camera& camera, TileLayer& ground) {
  if (gui.mouse().pressed(MouseButton::left)) {
    const Point world = camera.to_world(gui.mouse().position());
    ground.set_cell(ground.grid().cell_at(world), std::nullopt);
  }
}

}  // namespace docs::input
