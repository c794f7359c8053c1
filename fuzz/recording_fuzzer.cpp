// Reads a recording, and plays its start through a game that draws at the mouse.
#include <calque/cpu_renderer.hpp>
#include <calque/error.hpp>

#include "loop/loop_core.hpp"

using namespace calque;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  detail::LoopCore loop({}, virtual_clock());
  try {
    loop.replay(detail::Replay(
        detail::parse_recording({reinterpret_cast<const char*>(data), size}, "a.rec")));
  } catch (const Error&) {
    return 0;
  }
  Input& input = loop.input();
  input.bind_sequence("dash", {Key::right, Key::right});
  Point hero;
  const auto update = [&](const Tick&) {
    hero += input.direction() + input.gamepad().right_stick() + input.mouse().wheel() / 1024;
    if (input.pressed("dash")) hero = input.mouse().motion();
    for (const Input::Touch& touch : input.touches()) hero = touch.motion;
    loop.ask("clipboard", [&] { return input.keyboard().composition(); });
  };

  static CpuRenderer cpu({.threads = 1});
  for (int step = 0; step < 32 && !loop.replay_finished(); ++step) {
    const Size window = loop.begin_step({16, 16});
    loop.run_due_updates(update, false);
    Frame frame = loop.begin_frame({std::min(window.width, 16), std::min(window.height, 16)});
    frame.set_camera({.target = hero});
    frame.draw_image(Image::from_premultiplied({1, 1}, {0x80402010}), input.mouse().position());
    cpu.render(frame);
  }
  return 0;
}
