// How evenly the loop holds 60 Hz on the system's clock, and what waiting costs.
#include <fmt/core.h>

#include <algorithm>
#include <calque/error.hpp>
#include <calque/gui.hpp>
#include <calque/tile_layer.hpp>
#include <chrono>
#include <cmath>
#include <ctime>
#include <random>
#include <thread>

namespace {

using namespace calque;
using Seconds = std::chrono::duration<double>;

constexpr double period = 1 / 60.0;
constexpr int frames = 600;

double wall_seconds() {
  return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Of every thread together.
double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Calls `turn`, which must wait for the next frame, and prints a row of the table.
void report_pace(std::string_view name, const std::function<void()>& turn) {
  for (int warm_up = 0; warm_up < 60; ++warm_up) turn();
  const double busy_before = processor_seconds();
  const double start = wall_seconds();
  double last = start;
  std::vector<double> errors(frames);
  for (double& error : errors) {
    turn();
    const double now = wall_seconds();
    error = std::abs(now - last - period) * 1000;
    last = now;
  }
  const double busy = processor_seconds() - busy_before;
  std::ranges::sort(errors);
  fmt::print("| {} | {:.3f} | {:.4f} | {:.3f} | {:.2f} |\n", name, frames / (last - start),
             errors[frames / 2], errors[frames * 99 / 100], 100 * busy / (last - start));
  std::fflush(stdout);
}

void work_3_to_5_ms(std::minstd_rand& random) {
  const double end = wall_seconds() + std::uniform_real_distribution(0.003, 0.005)(random);
  while (wall_seconds() < end) {
  }
}

void report_loops() {
  std::minstd_rand random;
  report_pace("a fixed sleep, 3–5 ms of work", [&] {
    work_3_to_5_ms(random);
    std::this_thread::sleep_for(Seconds(period));
  });
  for (const bool works : {true, false}) {
    Loop loop;
    report_pace(works ? "`Loop`, 3–5 ms of work" : "`Loop`, only waiting", [&] {
      loop.step({1, 1}, {}, {});
      if (works) work_3_to_5_ms(random);
      loop.wait();
    });
  }
}

/// A full layer of random tiles, painted anew in every frame as a game would.
void report_still_window(std::string_view name, Backend backend) {
  std::minstd_rand random;
  std::vector<std::uint32_t> sheet(256 * 256);
  std::ranges::generate(sheet, [&] { return 0xFF000000 | static_cast<std::uint32_t>(random()); });
  TileLayer ground(Tileset(Image::from_premultiplied({256, 256}, sheet)));
  for (int i = 0; i < 128 * 128; ++i) ground.set_cell({i % 128, i / 128}, Cell{random() % 256});

  try {
    Gui gui({.title = "Pacing", .size = {1920, 1080}, .backend = backend});
    report_pace(name, [&] {
      if (!gui.closing_requested() && gui.begin_paint()) {
        gui.draw_layer(ground);
        gui.end_paint();
      }
    });
  } catch (const Error& error) {
    fmt::print(stderr, "{}: not measured: {}\n", name, error.what());
  }
}

}  // namespace

int main() {
  fmt::print(
      "| at 60 Hz, {} frames | frames a second | median error, ms | 99th percentile, ms | "
      "% of a core |\n|---|---|---|---|---|\n",
      frames);
  report_loops();
  report_still_window("a still 1920×1080 window, CPU", Backend::cpu);
  report_still_window("a still 1920×1080 window, OpenGL", Backend::opengl);
}
