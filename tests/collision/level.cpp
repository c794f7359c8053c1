#include "collision/level.hpp"

#include <algorithm>

namespace calque::test {
namespace {

Shape polygon(std::vector<Point> points) {
  return {.kind = ShapeKind::polygon, .box = {0, 0, 16, 16}, .points = std::move(points)};
}

Tileset level_tiles() {
  const Shape uphill = polygon({{0, 16}, {16, 0}, {16, 16}});
  const Shape block{.box = {0, 0, 16, 16}};
  const std::vector<TileInfo> infos{
      {.shapes = {block}},
      {.shapes = {uphill}},
      {.shapes = {polygon({{0, 0}, {16, 16}, {0, 16}})}},
      {.shapes = {polygon({{0, 16}, {16, 8}, {16, 16}})}},
      {.shapes = {polygon({{0, 8}, {16, 0}, {16, 16}, {0, 16}})}},
      {.shapes = {{.box = {0, 13, 16, 3}}}},
      {.shapes = {polygon({{0, 16}, {4, 0}, {16, 0}, {16, 16}})}},
      {.class_name = "water", .properties = flags({"sensor"})},
      {.properties = flags({"one_way"}), .shapes = {{.box = {0, 0, 16, 4}}}},
      {.properties = flags({"one_way"}), .shapes = {uphill}},
      {.shapes = {{.box = {100, 0, 16, 16}}}},
      {.class_name = "rock"}};
  const int count = static_cast<int>(infos.size());
  Tileset tiles(
      Image::from_premultiplied({16 * count, 16}, std::vector<std::uint32_t>(256 * infos.size())));
  for (int id = 0; id < count; ++id) tiles.set_tile_info(id, infos[static_cast<std::size_t>(id)]);
  return tiles;
}

}  // namespace

Cell tile_for(char letter) { return Cell(static_cast<int>(tile_letters.find(letter))); }

Map level(const std::vector<std::string>& rows) {
  const int height = static_cast<int>(rows.size());
  Map map(Grid{}, {rows.empty() ? 0 : static_cast<int>(rows[0].size()), height});
  map.add_tileset({.name = "tiles", .tiles = level_tiles()});
  map.add_layer({.name = "Ground"});
  map.add_layer({.kind = LayerKind::objects, .name = "Things"});
  for (int y = 0; y < height; ++y) {
    int x = 0;
    for (const char letter : rows[static_cast<std::size_t>(y)]) {
      if (letter != '.') map.set_cell({x, y}, "Ground", tile_for(letter));
      ++x;
    }
  }
  return map;
}

Properties flags(const std::vector<std::string>& names) {
  Properties properties;
  for (const std::string& name : names) properties.set(name, true);
  return properties;
}

MapObject add_box(Map& map, const Box& box, const std::vector<std::string>& true_properties) {
  return map.add_object("Things", {.shape = {.box = box}, .properties = flags(true_properties)});
}

bool is_inside(const Map& map, const Box& box, const CollisionOptions& options) {
  return std::ranges::any_of(map.colliders(box.grown(2), options), [&](const Collider& one) {
    return !one.one_way && one.shape.overlaps(box);
  });
}

}  // namespace calque::test
