#include "scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "art.hpp"

namespace bench {

using namespace calque;

namespace {

constexpr int sheet_side = 8;  // in tiles

std::vector<SceneLayer> make_layers(const Grid& grid, int cells, int count) {
  const bool diamonds = grid.orientation == Orientation::isometric;
  const std::pair<int, TileAlpha> kinds[] = {{100, diamonds ? diamond_alpha : ground_alpha},
                                             {40, blob_alpha},
                                             {15, blob_alpha},
                                             {10, shade_alpha}};
  std::vector<SceneLayer> layers;
  for (int index = 0; index < count; ++index) {
    const auto [percent, alpha] = kinds[index];
    const Image sheet = make_sheet(grid.cell_size, {sheet_side, sheet_side}, index, alpha);
    TileLayer layer(Tileset(sheet, {.tile_size = grid.cell_size}), grid);
    for (int y = 0; y < cells; ++y) {
      for (int x = 0; x < cells; ++x) {
        if (noise(x, y, index, 100) < percent) {
          layer.set_cell({x, y}, Cell{noise(x, y, index + 4, sheet_side * sheet_side)});
        }
      }
    }
    layers.push_back({layer});
  }
  return layers;
}

Crowd make_crowd(int count, TileAlpha alpha) {
  return {make_sheet({Crowd::side, Crowd::side}, {Crowd::tiles, 1}, 9, alpha), count};
}

}  // namespace

std::vector<SpriteSpot> Crowd::at(int frame) const {
  std::vector<SpriteSpot> spots;
  spots.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    const auto along = [&](int axis) {
      const auto [start, speed, room] = drift(i, axis);
      return bounce(start + frame * speed, room);
    };
    spots.push_back({along(0), along(1), noise(i, 2, 0, sheet.width() / side)});
  }
  return spots;
}

Drift Crowd::drift(int sprite, int axis) {
  const int room = (axis == 0 ? screen.width : screen.height) - side;
  return {noise(sprite, axis, 0, 2 * room), 1 + noise(sprite, axis, 1, 4), room};
}

Camera Scene::camera(int frame) const {
  constexpr int sweep_frames = 240;
  return {.target = start + Point{3, 2} * (bounce(frame, travel) / zoom),
          .zoom = zoom + zoom_sweep * bounce(frame, sweep_frames) / sweep_frames};
}

Scene scroll(const std::string& name, const ScrollOptions& options) {
  const double room = options.cells * options.tile * options.zoom - screen.width;
  return {.name = name,
          .layers = make_layers({.cell_size = {options.tile, options.tile}}, options.cells, 4),
          .zoom = options.zoom,
          .travel = std::min(400, static_cast<int>(room / 3))};
}

Scene parallax() {
  Scene scene = scroll("parallax");
  for (double speed = 0.5; SceneLayer & layer : scene.layers) {
    layer.parallax = speed;
    speed += 0.25;
  }
  return scene;
}

Scene isometric() {
  const Grid grid{.cell_size = {32, 16}, .orientation = Orientation::isometric};
  return {.name = "isometric", .layers = make_layers(grid, 1024, 4), .start = {-1000, 6000}};
}

Scene board() {
  Scene scene = scroll("board");
  scene.crowd = make_crowd(50, disc_alpha);
  scene.start = {301, 203};
  scene.travel = 0;
  scene.keeps_buffer = true;
  return scene;
}

Scene crowd(int count) {
  return {
      .name = "crowd", .layers = make_layers({}, 1024, 1), .crowd = make_crowd(count, disc_alpha)};
}

Scene smoke(int count) {
  return {
      .name = "smoke", .layers = make_layers({}, 1024, 1), .crowd = make_crowd(count, puff_alpha)};
}

CalqueScene::CalqueScene(const Scene& scene) : scene_(scene) {
  sprites_.set_tile_size({Crowd::side, Crowd::side});
  sprites_.set_texture(scene.crowd.sheet);
  for (const SpriteSpot& spot : scene.crowd.at(0)) {
    sprites_.set_sprite_texture(sprites_.add_sprite(), Rect{spot.tile, 0, 1, 1});
  }
}

Frame paint_layers(const Scene& scene, int frame, const DrawOptions& options) {
  Frame picture(screen);
  picture.clear({0, 0, 0});
  picture.set_camera(scene.camera(frame));
  DrawOptions own = options;
  for (const auto& [tiles, speed] : scene.layers) {
    own.parallax = {speed, speed};
    picture.draw(tiles, own);
  }
  picture.set_camera({});
  return picture;
}

Frame CalqueScene::paint(int frame, const std::vector<SpriteSpot>& spots,
                         const DrawOptions& options) {
  // A few hundred at a time, so that the boxes stay in the processor's nearest cache.
  std::array<Box, 256> boxes;
  for (std::size_t first = 0; first < spots.size(); first += boxes.size()) {
    const std::size_t count = std::min(boxes.size(), spots.size() - first);
    for (std::size_t i = 0; i < count; ++i)
      boxes[i] = {spots[first + i].x, spots[first + i].y, Crowd::side, Crowd::side};
    sprites_.set_sprites(static_cast<int>(first), {.locations = std::span(boxes).first(count)});
  }
  Frame picture = paint_layers(scene_, frame);
  picture.draw(sprites_, options);
  return picture;
}

}  // namespace bench
