#include <fmt/format.h>

#include "commands.hpp"
#include "describe.hpp"
#include "levels.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

void print_at(int depth, const std::string& text) {
  print_line(std::string(static_cast<std::size_t>(depth) * 2, ' ') + text);
}

void print_properties(int depth, const Properties& properties) {
  for (const auto& [name, value] : properties) print_at(depth, name + " = " + value_of(value));
}

std::string summary_of(const MapLayer& layer) {
  std::string text(name_of(layer.kind));
  if (!layer.image.empty())
    text += fmt::format(" of {} x {}", layer.image.width(), layer.image.height());
  if (!layer.int_values.empty())
    text += fmt::format(", {} IntGrid values", layer.int_values.size());
  if (!layer.visible) text += ", hidden";
  if (layer.opacity != 1) text += fmt::format(", opacity {:g}", layer.opacity);
  if (layer.offset != Point{})
    text += fmt::format(", offset {},{}", layer.offset.x.pixels(), layer.offset.y.pixels());
  if (layer.parallax != Parallax{})
    text += fmt::format(", parallax {:g},{:g}", layer.parallax.x, layer.parallax.y);
  return text;
}

void print_size(const Map& map) {
  const Grid grid = map.grid();
  const Rect cells = map.cell_bounds();
  const Box bounds = map.bounds();
  print_at(1,
           fmt::format(
               "size: {} x {} {} cells of {} x {}, {} x {} pixels{}", cells.width, cells.height,
               name_of(grid.orientation), grid.cell_size.width, grid.cell_size.height,
               bounds.width.pixels(), bounds.height.pixels(),
               map.infinite() ? fmt::format("; infinite, from cell {},{}", cells.x, cells.y) : ""));
}

void print_layers(const Map& map) {
  print_at(1, fmt::format("layers: {}", map.layers().size()));
  for (int i = 0; i < layer_count(map); ++i) {
    const MapLayer& layer = map.layer(i);
    const int depth = 2 + layer_depth(map, i);
    print_at(depth, title_of(layer.name, layer.class_name) + ": " + summary_of(layer));
    print_properties(depth + 1, layer.properties);
  }
}

void print_tilesets(const Map& map) {
  print_at(1, fmt::format("tilesets: {}", map.tilesets().size()));
  for (const MapTileset& tileset : map.tilesets()) {
    const Size size = tileset.tiles.tile_size();
    std::string text =
        fmt::format("{}: {} tiles of {} x {}", title_of(tileset.name, tileset.class_name),
                    tileset.tiles.tile_count(), size.width, size.height);
    if (!tileset.file.empty()) text += ", in " + tileset.file;
    if (!tileset.image_file.empty()) text += ", from " + tileset.image_file;
    print_at(2, text);
    print_properties(3, tileset.properties);
  }
}

void print_objects(const Map& map) {
  const std::vector<MapObject> objects = map.objects();
  print_at(1, fmt::format("objects: {}", objects.size()));
  for (const MapObject& object : objects) {
    print_at(2, fmt::format("{} {}: {} at {:g},{:g} in \"{}\"{}", object.id,
                            title_of(object.name, object.class_name), kind_of(object),
                            object.position().x.pixels(), object.position().y.pixels(),
                            map.layer(object.layer).name, object.visible ? "" : ", hidden"));
    print_properties(3, object.properties);
  }
}

void print_level(const Level& level) {
  const Map& map = level.map;
  std::string title = "level " + title_of(level.name, map.class_name());
  if (!level.world.empty()) title += " of \"" + level.world + '"';
  if (level.position != Point{})
    title += fmt::format(" at {},{}", level.position.x.pixels(), level.position.y.pixels());
  print_line(title);
  print_size(map);
  if (map.background().a != 0) print_at(1, "background: " + hex_of(map.background()));
  if (!map.properties().empty()) print_at(1, "properties:");
  print_properties(2, map.properties());
  print_layers(map);
  print_tilesets(map);
  print_objects(map);
}

}  // namespace

int info(const InfoArguments& arguments) {
  const World world = open_levels(arguments.map, arguments.level);
  if (arguments.json) {
    print_verbatim(json_of(world, arguments.map) + '\n');
    return 0;
  }
  if (!world.properties.empty()) print_line("properties of the world:");
  print_properties(1, world.properties);
  for (const Level& level : world.levels) print_level(level);
  const std::vector<Warning> warnings = all_warnings(world);
  print_line(fmt::format("warnings: {}", warnings.size()));
  for (const Warning& warning : warnings) print_at(1, warning.message);
  return 0;
}

}  // namespace calque::command
