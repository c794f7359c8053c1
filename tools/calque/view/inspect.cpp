#include "view/inspect.hpp"

#include <fmt/format.h>

#include <ranges>

#include "describe.hpp"
#include "levels.hpp"

namespace calque::command {

namespace {

using Lines = std::vector<std::string>;

void add_properties(const Properties& properties, Lines& lines) {
  for (const auto& [name, value] : properties)
    lines.push_back("  " + name + " = " + value_of(value));
}

void add_cell(const Map& map, int index, Point point, Lines& lines) {
  const MapLayer& layer = map.layer(index);
  const GridPoint at = map.grid(index).cell_at(point);
  if (const std::optional<Cell> cell = map.cell(at, index)) {
    const TileInfo& info = map.tile_info(at, index);
    const MapTileset& tileset = map.tilesets()[static_cast<std::size_t>(cell->tileset)];
    lines.push_back(fmt::format("{}: tile {} of {}", layer.name, cell->id, tileset.name));
    if (!info.class_name.empty()) lines.push_back("  class " + info.class_name);
    const Terrain& terrain = map.terrain(at, index);
    if (!terrain.name.empty()) lines.push_back("  terrain " + terrain.name);
    add_properties(info.properties, lines);
  }
  for (const IntGridValue& meaning : layer.int_values) {
    if (meaning.value == map.int_value(at, index)) {
      lines.push_back(fmt::format("{}: value {} {}", layer.name, meaning.value, meaning.name));
    }
  }
}

Inspection inspect_level(const Level& level, Point point, bool parallax) {
  const Map& map = level.map;
  const GridPoint at = map.grid().cell_at(point);
  Inspection found{map.grid().cell_outline(at),
                   {fmt::format("{}: cell {}, {}", level.name, at.x, at.y)}};
  for (Point& corner : found.outline) corner += level.position;

  const std::vector<MapObject> objects = map.objects({.area = Box{point.x, point.y, 0, 0}});
  for (int i = layer_count(map) - 1; i >= 0; --i) {
    const auto drifts = [](const MapLayer& each) { return each.parallax != Parallax{}; };
    if (!is_shown(map, i) || (parallax && any_upwards(map, i, drifts))) continue;
    if (map.layer(i).kind == LayerKind::tiles) add_cell(map, i, point, found.lines);
    for (const MapObject& object : objects) {
      if (object.layer != i) continue;
      found.lines.push_back(fmt::format("{}: {} {}", map.layer(i).name, kind_of(object),
                                        title_of(object.name, object.class_name)));
      add_properties(object.properties, found.lines);
    }
  }
  return found;
}

}  // namespace

Inspection inspect(const std::vector<Level>& levels, Point world, bool parallax) {
  for (const Level& level : std::views::reverse(levels)) {
    const Point point = world - level.position;
    if (level.map.bounds().contains(point)) return inspect_level(level, point, parallax);
  }
  return {};
}

}  // namespace calque::command
