// Active rendering at its smallest: update, render and present, 50 times a second.
#include <algorithm>
#include <calque/calque.hpp>
#include <calque/vec2.hpp>
#include <cmath>

using namespace calque;

constexpr int diameter = 96;
constexpr double gravity = 1400;  // Pixels a second, gained each second.

/// A red sphere, lit from the top left.
Image paint_ball() {
  constexpr double radius = diameter / 2.0;
  const auto byte = [](double part) { return std::uint8_t(255 * std::clamp(part, 0.0, 1.0)); };
  std::vector<std::uint8_t> bytes;
  for (int row = 0; row < diameter; ++row) {
    for (int column = 0; column < diameter; ++column) {
      const double x = (column + 0.5) / radius - 1;
      const double y = (row + 0.5) / radius - 1;
      const double z = std::sqrt(std::max(0.0, 1 - x * x - y * y));
      const double light = std::max(0.0, 0.77 * z - 0.4 * x - 0.5 * y);
      const double gloss = 0.75 * std::pow(light, 48);
      bytes.insert(bytes.end(),
                   {byte(0.45 + 0.55 * light), byte(0.05 + 0.2 * light + gloss),
                    byte(0.14 + 0.1 * light + gloss), byte((1 - std::hypot(x, y)) * radius)});
    }
  }
  return Image::from_rgba({diameter, diameter}, bytes);
}

/// Moves along one axis, turning back at 0 and at `end`.
void bounce(Coord& place, double& speed, int end, double dt) {
  if ((place + speed * dt < 0 && speed < 0) || (place + speed * dt > end && speed > 0)) {
    speed = -speed;
  } else {
    place += speed * dt;
  }
}

int main() {
  Gui gui({.title = "Ball", .size = {640, 480}, .text_input = false});
  const Image ball = paint_ball();
  Point position{40, 40};
  Point before = position;
  Vec2 velocity{220, 0};

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    before = position;
    velocity.y += gravity * tick.dt / 2;
    bounce(position.x, velocity.x, gui.size().width - diameter, tick.dt);
    bounce(position.y, velocity.y, gui.size().height - diameter, tick.dt);
    velocity.y += gravity * tick.dt / 2;
  };
  const auto render = [&](Frame& frame, double alpha) {
    frame.clear({255, 255, 255});
    frame.draw_image(ball, lerp(before, position, alpha));
  };
  run(gui, {.updates_per_second = 50, .frames_per_second = 50}, update, render);
}
