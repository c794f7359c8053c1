#include "levels.hpp"

#include <algorithm>
#include <calque/map_file.hpp>
#include <map>
#include <set>

#include "files.hpp"

namespace calque::command {

namespace {

/// One axis of a box.
struct Extent {
  Coord low;
  Coord high;

  void include(Coord from, Coord to) {
    low = std::min(low, Coord(from.floor()));
    high = std::max(high, Coord(to.ceil()));
  }
};

Box box_of(Extent x, Extent y) { return {x.low, y.low, x.high - x.low, y.high - y.low}; }

Point total_offset(const Map& map, int layer) {
  Point offset;
  for (; layer >= 0; layer = map.layer(layer).parent) offset += map.layer(layer).offset;
  return offset;
}

}  // namespace

World open_levels(const std::string& path, const std::string& level, std::set<std::string>* files) {
  LoadMapOptions options{.level = level};
  if (files != nullptr) options.on_file = [files](const std::string& file) { files->insert(file); };
  if (level.empty()) return load_world(path_of(path), options);
  return {.levels = {{.name = level, .map = load_map(path_of(path), options)}}};
}

void keep_one_world(std::vector<Level>& levels) {
  if (levels.empty()) return;
  std::erase_if(levels,
                [first = levels[0].world](const Level& level) { return level.world != first; });
  std::multimap<int, Level> by_depth;
  for (Level& level : levels) by_depth.emplace(level.depth, std::move(level));
  levels.clear();
  for (auto& [depth, level] : by_depth) levels.push_back(std::move(level));
}

std::vector<Warning> all_warnings(const World& world) {
  std::vector<Warning> warnings = world.warnings;
  std::set<std::string_view> seen;
  for (const Level& level : world.levels) {
    for (const Warning& warning : level.map.warnings()) {
      if (seen.insert(warning.message).second) warnings.push_back(warning);
    }
  }
  return warnings;
}

bool is_fault(const Warning& warning) { return warning.kind != WarningKind::unsupported; }

Box grid_bounds(const std::vector<Level>& levels) {
  if (levels.empty()) return {};
  const Box first = levels[0].map.bounds().moved(levels[0].position);
  Extent x{first.x.floor(), first.x.floor()};
  Extent y{first.y.floor(), first.y.floor()};
  for (const Level& level : levels) {
    const Box box = level.map.bounds().moved(level.position);
    x.include(box.x, box.right());
    y.include(box.y, box.bottom());
  }
  return box_of(x, y);
}

Box canvas_bounds(const Map& map) {
  const Box grid = grid_bounds({{.map = map}});
  Extent x{grid.x, grid.right()};
  Extent y{grid.y, grid.bottom()};
  Extent shift_x;
  Extent shift_y;
  for (int i = 0; i < layer_count(map); ++i) {
    const MapLayer& layer = map.layer(i);
    const Point at = total_offset(map, i);
    if (layer.kind == LayerKind::tiles) {
      shift_x.include(at.x, at.x);
      shift_y.include(at.y, at.y);
    } else if (layer.kind == LayerKind::image) {
      const Point size = layer.size.value_or(Point{layer.image.width(), layer.image.height()});
      if (!layer.repeat_x) x.include(at.x, at.x + size.x);
      if (!layer.repeat_y) y.include(at.y, at.y + size.y);
    }
  }
  return box_of({x.low + shift_x.low, x.high + shift_x.high},
                {y.low + shift_y.low, y.high + shift_y.high});
}

bool is_shown(const Map& map, int layer) {
  return !any_upwards(map, layer, [](const MapLayer& each) { return !each.visible; });
}

int layer_count(const Map& map) { return static_cast<int>(map.layers().size()); }

int layer_depth(const Map& map, int layer) {
  int depth = 0;
  while ((layer = map.layer(layer).parent) >= 0) ++depth;
  return depth;
}

}  // namespace calque::command
