// A slow camera over a low-resolution world. Space switches its smoothness, and F how the canvas
// fits the window.
#include <array>
#include <calque/calque.hpp>
#include <cmath>
#include <random>

using namespace calque;

constexpr int cell = 8;
constexpr int cells = 64;

/// Grass, a tuft, a flower and a stone.
Tileset paint_tiles() {
  Frame sheet({4 * cell, cell});
  sheet.clear({88, 160, 84});
  for (const Box blade : {Box{10, 3, 1, 3}, {12, 2, 1, 4}, {14, 4, 1, 2}, {20, 4, 1, 3}}) {
    sheet.fill_rect(blade, {52, 116, 68});
  }
  sheet.fill_circle({20.5, 2.5}, 1.2, {255, 232, 120});
  sheet.fill_ellipse({25, 3, 6, 4}, {84, 92, 112});
  sheet.fill_ellipse({25, 2, 5, 4}, {164, 172, 188});
  return Tileset(CpuRenderer().render(sheet), {.tile_size = {cell, cell}});
}

int main() {
  Gui gui({.title = "Pixels", .size = {1000, 600}, .canvas = {160, 90}, .text_input = false});
  TileLayer meadow(paint_tiles());
  std::minstd_rand random(3);
  for (int i = 0; i < cells * cells; ++i) {
    const int kind = static_cast<int>(random() % 12);
    meadow.set_cell({i % cells, i / cells}, Cell{kind < 4 ? kind : 0});
  }

  const auto path = [](double time) {
    return Point{256 + 90 * std::sin(time / 8), 256 + 60 * std::sin(time / 11)};
  };
  constexpr std::array fit_names{"whole", "sharp", "fill", "expand"};
  Follower follower(path(0));
  std::size_t fit = 0;
  bool smooth = true;

  const auto update = [&](const Tick& tick) {
    if (gui.keyboard().pressed(Key::escape)) gui.request_close();
    if (gui.keyboard().pressed(Key::space)) smooth = !smooth;
    if (gui.keyboard().pressed(Key::f)) fit = (fit + 1) % fit_names.size();
    gui.set_fit(static_cast<GuiOptions::Fit>(fit));
    follower.update(path(tick.time), tick.dt);
  };

  const auto render = [&](Frame& frame, double alpha) {
    Frame& world = gui.smooth_layer(smooth ? follower.exact_camera(frame.clip(), alpha)
                                           : follower.camera(frame.clip(), alpha));
    world.draw(meadow);
    const Point mouse = gui.hud_camera().to_world(gui.to_hud(gui.mouse().exact_position()));
    world.draw_rect(meadow.grid().cell_box(meadow.grid().cell_at(mouse)), {255, 255, 255});

    Frame& hud = gui.hud();
    hud.set_camera({.zoom = 2 * std::round(gui.display_scale() + 0.25)});
    hud.draw_text(
        std::string("Space: ") + (smooth ? "smooth" : "whole pixels") + "\nF: " + fit_names[fit],
        {8, 8}, {.outline = {33, 24, 44}});
  };

  run(gui, {}, update, render);
}
