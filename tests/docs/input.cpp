#include <calque/gui.hpp>
#include <calque/tile_layer.hpp>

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

void dig(const Gui& gui, const Camera& camera, TileLayer& ground) {
  if (gui.mouse().pressed(MouseButton::left)) {
    const Point world = camera.to_world(gui.mouse().position());
    ground.set_cell(ground.grid().cell_at(world), std::nullopt);
  }
}

}  // namespace docs::input
