// What the page calls: Calque's Gui, and the scene as plain data for the peers. Emscripten only.
#include <emscripten.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <calque/gui.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "player.hpp"

namespace {

std::optional<bench::Player> player;
std::optional<calque::Gui> gui;

/// Turns an exception into one whose text JavaScript can read.
template <class Action>
void reporting_errors(Action action) {
  try {
    action();
  } catch (const std::exception& error) {
    emscripten_throw_string(error.what());
  }
}

std::string sheet_json(const calque::Image& sheet, int tile_side) {
  return fmt::format(R"({{"width": {}, "height": {}, "side": {}, "rgba": [{}]}})", sheet.width(),
                     sheet.height(), tile_side, fmt::join(sheet.to_rgba(), ","));
}

/// Only the cells that the camera reaches: a peer's object for each of millions would slow it down.
std::string layer_json(const bench::Scene& scene, const calque::TileLayer& layer) {
  const int side = layer.grid().cell_size.width;
  const calque::Point farthest = scene.camera(scene.travel).target;
  std::vector<std::string> rows;
  for (int y = 0; y * side < farthest.y.ceil() + bench::screen.height; ++y) {
    std::vector<int> ids;
    for (int x = 0; x * side < farthest.x.ceil() + bench::screen.width; ++x)
      ids.push_back(layer.cell({x, y}).value_or(calque::Cell{-1}).id);
    rows.push_back(fmt::format("[{}]", fmt::join(ids, ",")));
  }
  return fmt::format(R"({{"sheet": {}, "rows": [{}]}})",
                     sheet_json(layer.tileset().tile(0).image, side), fmt::join(rows, ","));
}

std::string drift_json(int sprite, int axis) {
  const auto [start, speed, room] = bench::Crowd::drift(sprite, axis);
  return fmt::format(R"({{"start": {}, "speed": {}, "room": {}}})", start, speed, room);
}

std::string sprite_json(std::size_t sprite) {
  const int index = static_cast<int>(sprite);
  return fmt::format(R"({{"tile": {}, "x": {}, "y": {}, "degrees": [{}, {}]}})",
                     player->spots()[sprite].tile, drift_json(index, 0), drift_json(index, 1),
                     bench::Crowd::degrees(sprite, 0), bench::Crowd::degrees(sprite, 1));
}

}  // namespace

extern "C" {

/// Takes the place of the library's wait for the display, so that `end_paint` returns at once.
void calque_page_wait_for_refresh() {}

EMSCRIPTEN_KEEPALIVE void bench_open(const char* scene, bool webgl) {
  reporting_errors([&] {
    player.emplace(scene);
    gui.emplace(
        calque::GuiOptions{.backend = webgl ? calque::Backend::opengl : calque::Backend::cpu,
                           .frames_per_second = 0,
                           .threads = 1,
                           .text_input = false});
  });
}

/// As JSON, in the form that contenders.js describes.
EMSCRIPTEN_KEEPALIVE const char* bench_describe() {
  const bench::Scene& scene = player->scene();
  std::vector<std::string> layers;
  for (const bench::SceneLayer& layer : scene.layers)
    layers.push_back(layer_json(scene, layer.tiles));
  std::vector<std::string> sprites;
  for (std::size_t i = 0; i < player->spots().size(); ++i) sprites.push_back(sprite_json(i));
  static std::string json;
  json = fmt::format(
      R"({{"width": {}, "height": {}, "layers": [{}], "sheet": {}, "sprites": [{}], "turns": {}}})",
      bench::screen.width, bench::screen.height, fmt::join(layers, ","),
      sheet_json(scene.crowd.sheet, bench::Crowd::side), fmt::join(sprites, ","),
      !player->degrees().empty());
  return json.c_str();
}

EMSCRIPTEN_KEEPALIVE void bench_go_to(int frame) { player->go_to(frame); }
EMSCRIPTEN_KEEPALIVE const bench::SpriteSpot* bench_spots() { return player->spots().data(); }
EMSCRIPTEN_KEEPALIVE const double* bench_degrees() { return player->degrees().data(); }
EMSCRIPTEN_KEEPALIVE int bench_camera(int frame, int axis) {
  const calque::Point target = player->scene().camera(frame).target;
  return (axis == 0 ? target.x : target.y).floor();
}

/// Into memory.
EMSCRIPTEN_KEEPALIVE void bench_render() {
  reporting_errors([] { player->render(); });
}

/// Onto the canvas, as a game does.
EMSCRIPTEN_KEEPALIVE void bench_show() {
  reporting_errors([] {
    if (!gui->begin_paint()) throw std::runtime_error("the Gui takes its page to be hidden");
    gui->frame() = player->paint();
    gui->end_paint();
  });
}

}  // extern "C"
