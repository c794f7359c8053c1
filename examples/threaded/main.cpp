// A slow simulation on a thread of its own, under a window that stays responsive: the Game of Life
// takes a tenth of a second a generation, while the cursor and the spinner keep the window's pace.
#include <algorithm>
#include <calque/calque.hpp>
#include <chrono>
#include <cmath>
#include <random>
#include <thread>

using namespace calque;

constexpr int columns = 80;
constexpr int rows = 45;
constexpr int cell = 12;

/// A dot for each age, from the newborn to the old.
Tileset paint_dots() {
  Frame sheet({4 * cell, cell});
  int x = 0;
  for (const Color color :
       {Color{255, 236, 150}, {120, 226, 170}, {60, 170, 200}, {70, 100, 190}}) {
    sheet.fill_rect({x + 2, 1, cell - 4, cell - 2}, color);
    sheet.fill_rect({x + 1, 2, cell - 2, cell - 4}, color);
    x += cell;
  }
  return Tileset(CpuRenderer().render(sheet), {.tile_size = {cell, cell}});
}

/// Each live cell's tile is its age.
void live_one_generation(TileLayer& life) {
  const TileLayer before = life;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      int around = 0;  // Counting the cell itself.
      for (int i = 0; i < 9; ++i) {
        if (before.cell({(x + columns + i % 3 - 1) % columns, (y + rows + i / 3 - 1) % rows})) {
          ++around;
        }
      }
      const std::optional<Cell> old = before.cell({x, y});
      const Cell older(old ? std::min(old->id + 1, 3) : 0);
      life.set_cell({x, y}, around == 3 || (old && around == 4) ? older : std::optional<Cell>());
    }
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(100));  // Stands for much harder work.
}

GridPoint cell_under(const Mouse& mouse) {
  return {mouse.position().x.floor() / cell, mouse.position().y.floor() / cell};
}

int main() {
  Gui gui({.title = "Threaded: click to sow life",
           .canvas = {columns * cell, rows * cell},
           .text_input = false});
  TileLayer life(paint_dots());
  std::minstd_rand random(7);
  for (int i = 0; i < columns * rows; ++i) {
    if (random() % 3 == 0) life.set_cell({i % columns, i / columns}, Cell{0});
  }

  // These two run on the simulation's thread. No click is lost, however long an update takes.
  const auto update = [&](const Tick&) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    live_one_generation(life);
    const auto [x, y] = cell_under(gui.mouse());
    if (gui.mouse().held(MouseButton::left) && x > 0 && y > 0 && x < columns - 1 && y < rows - 1) {
      life.fill({x - 1, y - 1, 3, 3}, Cell{0});
    }
  };
  const auto render = [&](Frame& frame, double) {
    frame.clear({16, 20, 38});
    frame.draw(life);
  };

  // This one runs on the main thread, 60 times a second.
  const auto overlay = [turn = 0.0](Frame& frame, const Input& input) mutable {
    const auto [x, y] = cell_under(input.mouse());
    frame.draw_rect({(x - 1) * cell, (y - 1) * cell, 3 * cell, 3 * cell}, {255, 255, 255}, 2);
    const Point hub{frame.size().width - 32, 32};
    turn += 0.1;
    frame.fill_rect({hub.x - 24, hub.y - 24, 48, 48}, {0, 0, 0, 190});
    frame.draw_line(hub, hub + Point{std::cos(turn), std::sin(turn)} * 18, {255, 120, 110}, 3);
  };
  run_threaded(gui, {.updates_per_second = 8}, update, render, overlay);
}
