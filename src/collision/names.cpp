#include "collision/names.hpp"

#include <algorithm>

#include "core/tileset_data.hpp"
#include "map/map_data.hpp"
#include "map/names.hpp"

namespace calque::detail::collision {

namespace {

/// Every name that can be listed in CollisionOptions, but for layers' paths.
std::vector<std::string> known_names(const MapData& map) {
  std::vector<std::string> known = layer_names(map);
  const auto add = [&](const auto&... names) { (known.push_back(names), ...); };
  for (const MapTileset& tileset : map.tilesets) {
    for (const Terrain& terrain : tileset.tiles.terrains()) add(terrain.name, terrain.class_name);
    for (const auto& [id, info] : data_of(tileset.tiles).infos) {
      add(info.class_name);
      for (const TileInfo::ShapeInfo& shape : info.shape_infos) add(shape.name, shape.class_name);
    }
  }
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    for (const IntGridValue& value : map.layers[layer].int_values) add(value.name, value.group);
    map.contents[layer]->objects.for_each(
        {}, [&](const StoredObject& stored) { add(stored.object.class_name); });
  }
  std::erase(known, "");
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  return known;
}

bool names_a_layer(const MapData& map, const std::string& name) {
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    if (map.layer_flag(layer, {}, {&name, 1})) return true;
  }
  return false;
}

}  // namespace

void warn_of_unknown_names(const MapData& map, const Names& names) {
  if (names.are_those_of({})) return;
  const std::vector<std::string> known = known_names(map);
  const auto check = [&](std::string_view option, const std::vector<std::string>& listed) {
    for (const std::string& name : listed) {
      if (!std::ranges::binary_search(known, name) && !names_a_layer(map, name)) {
        warn_unknown_name(map, option, name, known);
      }
    }
  };
  check("solid", names.solid);
  check("one_way", names.one_way);
  check("sensors", names.sensors);
}

}  // namespace calque::detail::collision
