#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace bench {

using namespace calque;

namespace {

constexpr int sheet_side = 8;  // in tiles

/// Random, but a function of its arguments alone.
int noise(int a, int b, int c, int limit) {
  std::uint64_t bits = static_cast<std::uint64_t>(a) * 0x9E3779B97F4A7C15 +
                       static_cast<std::uint64_t>(b) * 0xC2B2AE3D27D4EB4F +
                       static_cast<std::uint64_t>(c) * 0x165667B19E3779F9;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  return static_cast<int>((bits >> 32) % static_cast<std::uint64_t>(limit));
}

/// Rises from 0 to `limit`, falls back, and so on.
int bounce(int position, int limit) {
  return limit == 0 ? 0 : limit - std::abs(std::abs(position) % (2 * limit) - limit);
}

/// `alpha(tile, x, y)` is from 0 to 1, for x and y from -1 to 1 across a tile.
template <class Alpha>
Image make_sheet(Size tile, Size tiles, int seed, Alpha alpha) {
  const Size size{tile.width * tiles.width, tile.height * tiles.height};
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int id = y / tile.height * tiles.width + x / tile.width;
      for (int channel = 0; channel < 3; ++channel) {
        bytes.push_back(
            static_cast<std::uint8_t>(20 + noise(id, channel, seed, 190) + noise(x, y, seed, 40)));
      }
      const double across = (x % tile.width + 0.5) * 2 / tile.width - 1;
      const double down = (y % tile.height + 0.5) * 2 / tile.height - 1;
      bytes.push_back(
          static_cast<std::uint8_t>(255 * std::clamp(alpha(id, across, down), 0.0, 1.0)));
    }
  }
  return Image::from_rgba(size, bytes);
}

double ground_alpha(int /*id*/, double /*x*/, double /*y*/) { return 1; }
double diamond_alpha(int /*id*/, double x, double y) {
  return std::abs(x) + std::abs(y) <= 1 ? 1 : 0;
}
double disc_alpha(int /*id*/, double x, double y) { return std::hypot(x, y) <= 1 ? 1 : 0; }
double puff_alpha(int /*id*/, double x, double y) { return 0.8 * (1 - std::hypot(x, y)); }
double shade_alpha(int id, double x, double y) { return 0.4 + 0.1 * (x * std::cos(id) + y); }

/// Lobed shapes that cover about half of a tile.
double blob_alpha(int id, double x, double y) {
  return std::hypot(x, y) <= 0.78 + 0.2 * std::sin(std::atan2(y, x) * (2 + id % 4) + id) ? 1 : 0;
}

std::vector<SceneLayer> make_layers(const Grid& grid, int cells, int count) {
  const bool diamonds = grid.orientation == Orientation::isometric;
  const std::pair<int, double (*)(int, double, double)> kinds[] = {
      {100, diamonds ? diamond_alpha : ground_alpha},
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

Crowd make_crowd(int count, double (*alpha)(int, double, double)) {
  return {make_sheet({Crowd::side, Crowd::side}, {16, 1}, 9, alpha), count};
}

}  // namespace

std::vector<SpriteSpot> Crowd::at(int frame) const {
  std::vector<SpriteSpot> spots;
  spots.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    const auto along = [&](int axis, int room) {
      return bounce(noise(i, axis, 0, 2 * room) + frame * (1 + noise(i, axis, 1, 4)), room);
    };
    spots.push_back({along(0, screen.width - side), along(1, screen.height - side),
                     noise(i, 2, 0, sheet.width() / side)});
  }
  return spots;
}

Camera Scene::camera(int frame) const {
  return {.target = start + Point{3, 2} * (bounce(frame, travel) / zoom), .zoom = zoom};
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

Frame CalqueScene::paint(int frame, const std::vector<SpriteSpot>& spots) {
  for (std::size_t i = 0; i < spots.size(); ++i) {
    sprites_.set_sprite_location(i, {spots[i].x, spots[i].y, Crowd::side, Crowd::side});
  }
  Frame picture(screen);
  picture.clear({0, 0, 0});
  picture.set_camera(scene_.camera(frame));
  for (const auto& [tiles, speed] : scene_.layers)
    picture.draw(tiles, {.parallax = {speed, speed}});
  picture.set_camera({});
  picture.draw(sprites_);
  return picture;
}

}  // namespace bench
