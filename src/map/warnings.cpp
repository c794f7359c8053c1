#include "core/tile_layer_data.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// Where a cell's tile would have been drawn, as far as that is known.
Box gap_box(const MapData& map, const LayerContent& content, GridPoint at) {
  const Box cell_box = content.grid.cell_box(at);
  Box box = cell_box;
  any_tile(content, at, [&](const Cell& cell) {
    if (const Tile* tile = data_of(map.tiles_of(cell)).find(cell.id)) {
      const Box placed = Access::data(content.planes[0])->place(*tile, cell.flip).box;
      box = unite(box, placed.moved(cell_box.position() + content.planes_offset));
    }
    return false;
  });
  return box;
}

/// `area` is without the layer's offset.
void mark_gaps(const MapData& map, const LayerContent& content, const std::optional<Box>& area,
               std::vector<bool>& shows) {
  if (content.gap >= 0) shows[static_cast<std::size_t>(content.gap)] = true;
  for_each_filled(content.gaps, all_cells, [&](GridPoint at, CellWord word) {
    if (shows[word - 1]) return;
    shows[word - 1] = !area || gap_box(map, content, at).overlaps(*area);
  });
  content.objects.for_each(area, [&](const StoredObject& stored) {
    if (stored.gap >= 0 && stored.object.visible && stored.object.opacity > 0) {
      shows[static_cast<std::size_t>(stored.gap)] = true;
    }
  });
}

}  // namespace

std::span<const Warning> Map::warnings() const { return data_->warnings; }

std::vector<Warning> Map::visible_warnings(const std::optional<Box>& area) const {
  std::vector<bool> shows(warnings().size());
  for (std::size_t layer = 0; layer < layers().size() && !shows.empty(); ++layer) {
    const Inherited state = data_->inherited(layer);
    if (!state.visible || state.opacity == 0 || state.tint.a == 0) continue;
    mark_gaps(*data_, *data_->contents[layer],
              area ? std::optional(area->moved(-state.offset)) : std::nullopt, shows);
  }
  std::vector<Warning> visible;
  for (std::size_t i = 0; i < shows.size(); ++i) {
    if (shows[i]) visible.push_back(warnings()[i]);
  }
  return visible;
}

}  // namespace calque
