// Changes what a map is made of: its tilesets, and its layers and their order.
#include <algorithm>
#include <numeric>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "core/layout.hpp"
#include "core/parse.hpp"
#include "map/extent.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// Groups pass their settings down by recursion, which this keeps shallow.
constexpr int max_group_depth = 256;

void require_group(const MapData& map, int group) {
  if (group < -1 || group >= std::ssize(map.layers)) {
    fail(ErrorCode::out_of_range, "layer {} is outside a map of {} layers", group,
         map.layers.size());
  }
  if (group >= 0 && map.layers[static_cast<std::size_t>(group)].kind != LayerKind::group) {
    fail(ErrorCode::invalid_argument, "the layer {} is not a group",
         quote(map.layers[static_cast<std::size_t>(group)].name));
  }
}

/// Keeps the layers with these indices, in this order.
void arrange_layers(MapData& map, std::span<const std::size_t> order) {
  std::vector<int> new_index(map.layers.size(), -1);
  std::vector<MapLayer> layers;
  std::vector<Shared<LayerContent>> contents;
  for (const std::size_t old : order) {
    new_index[old] = static_cast<int>(layers.size());
    int& parent = layers.emplace_back(std::move(map.layers[old])).parent;
    if (parent >= 0) parent = new_index[static_cast<std::size_t>(parent)];
    contents.push_back(map.contents[old]);
  }
  map.layers = std::move(layers);
  map.contents = std::move(contents);
  map.layers_changed();
}

/// The indices of all layers but those from `first` up to `end`.
std::vector<std::size_t> layers_without(const MapData& map, std::size_t first, std::size_t end) {
  std::vector<std::size_t> order(map.layers.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::erase_if(order, [&](std::size_t layer) { return layer >= first && layer < end; });
  return order;
}

/// Throws if a layer's groups now take it too deep or too far.
void require_placed(const MapData& map, std::size_t layer) {
  int depth = 0;
  for (int group = map.layers[layer].parent; group >= 0; ++depth) {
    group = map.layers[static_cast<std::size_t>(group)].parent;
  }
  if (depth > max_group_depth)
    fail(ErrorCode::limit, "groups nest at most {} deep", max_group_depth);
  require_within(map.grid_of(layer).origin, world_bits, "a layer's total offset");
}

/// Moves the layers from `first` up to `end`: one layer, or a group and what is in it.
int move_layers(MapData& map, std::size_t first, std::size_t end, int group, int place) {
  std::vector<std::size_t> order = layers_without(map, first, end);
  // They go before the group's layer number `place`, or else before the first that is past the
  // group.
  auto before =
      group < 0 ? order.begin() : std::ranges::find(order, static_cast<std::size_t>(group)) + 1;
  for (; before != order.end() && map.layers[*before].parent >= group; ++before) {
    if (map.layers[*before].parent == group && place-- == 0) break;
  }
  const std::ptrdiff_t index = before - order.begin();
  const auto moved = order.insert(before, end - first, 0);
  std::iota(moved, moved + static_cast<std::ptrdiff_t>(end - first), first);
  map.layers[first].parent = group;
  arrange_layers(map, order);
  for (std::size_t i = 0; i < end - first; ++i)
    require_placed(map, static_cast<std::size_t>(index) + i);
  TintArt tint_art;
  map.choose_art(tint_art);
  return static_cast<int>(index);
}

}  // namespace

Map::Map(const Grid& grid, Size cells) : Map() {
  MapData& data = data_.edit();
  data.grid = grid;
  data.grid.origin = origin_for(grid, 0);
  require_valid(data.grid);
  data.infinite = cells == Size{};
  if (!data.infinite) resize(cells);
}

int Map::add_tileset(const MapTileset& tileset) {
  if (tilesets().size() == TileLayer::max_tilesets) {
    fail(ErrorCode::limit, "a map holds at most {} tilesets", TileLayer::max_tilesets);
  }
  MapTileset added = tileset;
  added.tiles = with_sort_properties(added.tiles);
  MapData& data = data_.edit();
  if (!data.tilesets_for_tint.empty()) {
    data.tilesets_for_tint.emplace_back(added).tiles = TintArt().of(added.tiles);
  }
  data.tilesets.push_back(std::move(added));
  for (Shared<LayerContent>& shared : data.contents) {
    if (shared->planes.empty()) continue;
    LayerContent& content = shared.edit();
    for (TileLayer& plane : content.planes) plane.add_tileset(data.art_of(content).back().tiles);
  }
  data.tilesets_changed();
  return static_cast<int>(data.tilesets.size()) - 1;
}

void Map::set_tileset(int index, const Tileset& tiles) {
  data_->tileset(index);  // throws unless it exists
  const Tileset sorted = with_sort_properties(tiles);
  MapData& data = data_.edit();
  const auto slot = static_cast<std::size_t>(index);
  data.tilesets[slot].tiles = sorted;
  if (!data.tilesets_for_tint.empty()) data.tilesets_for_tint[slot].tiles = TintArt().of(sorted);
  for (Shared<LayerContent>& shared : data.contents) {
    LayerContent& content = shared.edit();
    for (TileLayer& plane : content.planes)
      plane.set_tileset(index, data.art_of(content)[slot].tiles);
    content.loose.forget_sprites();
    content.objects.forget_sprites();
  }
  std::erase_if(data.wang_sets, [&](const auto& entry) { return entry.first.first == index; });
  data.tilesets_changed();
}

void Map::set_tileset_properties(int index, const Properties& properties) {
  data_->tileset(index);  // throws unless it exists
  data_.edit().tilesets[static_cast<std::size_t>(index)].properties = properties;
}

// These two work on a copy, so that a call that throws changes nothing.
int Map::add_layer(const MapLayer& settings) {
  require_group(*data_, settings.parent);
  Shared<MapData> changed = data_;
  MapData& data = changed.edit();
  Shared<LayerContent> shared;
  LayerContent& content = shared.edit();
  content.grid = data.grid;
  if (!data.contents.empty() && data.format != MapFormat::ldtk) {
    content.parallax_origin = data.contents[0]->parallax_origin;
  }
  if (settings.kind == LayerKind::tiles) content.planes.push_back(data.blank_plane(data.grid));
  const std::size_t last = data.add_layer(settings, shared);
  const int index = move_layers(data, last, last + 1, settings.parent, INT_MAX);
  data_ = changed;
  return index;
}

int Map::move_layer(LayerId layer, int place, LayerId group) {
  const std::size_t first = index_of_one(layer);
  const std::size_t end = data_->end_of(first);
  const std::optional<std::size_t> into = index_of(group);
  const int parent = into ? static_cast<int>(*into) : -1;
  require_group(*data_, parent);
  if (into && *into >= first && *into < end) {
    fail(ErrorCode::invalid_argument, "the group {} cannot go into itself",
         quote(layers()[first].name));
  }
  if (place < 0)
    fail(ErrorCode::out_of_range, "a layer's place cannot be {}: the lowest is 0", place);
  Shared<MapData> changed = data_;
  const int index = move_layers(changed.edit(), first, end, parent, place);
  data_ = changed;
  return index;
}

void Map::remove_layer(LayerId layer) {
  const std::size_t first = index_of_one(layer);
  MapData& data = data_.edit();
  arrange_layers(data, layers_without(data, first, data.end_of(first)));
}

}  // namespace calque
