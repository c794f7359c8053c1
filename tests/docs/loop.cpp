#include <calque/gui.hpp>
#include <calque/mailbox.hpp>
#include <calque/vec2.hpp>

namespace docs::loop {

using namespace calque;

void play(const Image& ship) {
  Gui gui({.title = "Drift", .canvas = {320, 180}});
  Point before;
  Point position;
  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    before = position;
    position += gui.input().direction() * (90 * tick.dt);
  };
  const auto render = [&](Frame& frame, double alpha) {
    frame.draw_image(ship, lerp(before, position, alpha));
  };
  run(gui, {.updates_per_second = 30}, update, render);
}

void glide(const Input& input, const Tick& tick, Point& position, Vec2& velocity) {
  velocity += Vec2(input.direction()) * (600 * tick.dt);
  velocity *= 0.9;  // friction
  position += velocity * tick.dt;
}

void paint_by_hand(Gui& gui, const SpriteLayer& town) {
  while (!gui.closing_requested()) {
    if (gui.begin_paint()) {
      gui.draw_layer(town);
      gui.frame().draw_rect({8, 8, 64, 16}, {255, 255, 255});
      gui.end_paint();
    }
  }
}

void take_a_turn(Gui& gui, const UpdateFunction& update, const RenderFunction& render,
                 void (*stop_timer)()) {
  // In the host's timer:
  if (!gui.step({.updates_per_second = 30}, update, render)) stop_timer();
}

void hand_over(const Frame& frame, Frame& newest) {
  Mailbox<Frame> mailbox;
  // On the thread that paints:
  mailbox.post(frame);
  // On the thread that renders:
  if (std::optional<Frame> posted = mailbox.take()) newest = *posted;
}

}  // namespace docs::loop
