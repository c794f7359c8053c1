// Measures where a map draws, for culling.
#include "core/tile_layer_data.hpp"
#include "map/map_data.hpp"

namespace calque::detail {

namespace {

void widen(std::optional<Box>& extent, const Box& box) {
  extent = extent ? unite(*extent, box) : box;
}

Box extent_of_plane(const TileLayerData& plane) {
  const Rect& cells = plane.bounds;
  std::optional<Box> corners;
  for (const int x : {cells.x, cells.right() - 1}) {
    for (const int y : {cells.y, cells.bottom() - 1}) widen(corners, plane.grid.cell_box({x, y}));
  }
  const Box& overhang = plane.overhang;
  const Box tiles{corners->x + overhang.x, corners->y + overhang.y, corners->width + overhang.width,
                  corners->height + overhang.height};
  // Every other row or column may be shifted past the corners.
  return tiles.grown(std::max(plane.grid.cell_size.width, plane.grid.cell_size.height));
}

std::optional<Box> extent_of_layer(const MapLayer& layer, const LayerContent& content) {
  std::optional<Box> extent;
  for (const TileLayer& plane : content.planes) {
    if (plane.cell_bounds().empty()) continue;
    widen(extent, extent_of_plane(*Access::data(plane)).moved(content.planes_offset));
  }
  content.loose.widen(extent);
  content.objects.sprites().widen(extent);
  if (layer.kind == LayerKind::image) {
    const Point size = layer.size.value_or(Point{layer.image.width(), layer.image.height()});
    widen(extent, {0, 0, size.x, size.y});
  }
  return extent;
}

}  // namespace

const DrawnExtent& MapData::drawn_extent() const {
  return extent.get([&] {
    DrawnExtent drawn{.still = bounds};
    for (std::size_t index = 0; index < layers.size(); ++index) {
      const MapLayer& layer = layers[index];
      const bool repeats = layer.kind == LayerKind::image && (layer.repeat_x || layer.repeat_y);
      const std::optional<Box>& own = drawn.layers.emplace_back(
          repeats ? std::nullopt : extent_of_layer(layer, *contents[index]));
      if (!own && !repeats) continue;
      const Inherited state = inherited(index);
      const bool moves =
          state.parallax.x != 1 || state.parallax.y != 1 || layer.parallax_scale != 1;
      if (moves || (repeats && !contents[index]->clipped)) {
        drawn.has_others = true;
      } else if (own) {
        drawn.still = unite(drawn.still, own->moved(state.offset));
      }
    }
    return drawn;
  });
}

}  // namespace calque::detail
