#pragma once

#include <calque/map.hpp>
#include <calque/sprite_layer.hpp>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

#include "core/access.hpp"
#include "core/cell_store.hpp"
#include "core/rects.hpp"
#include "map/lightener.hpp"
#include "map/object_list.hpp"

namespace calque::detail {

/// An LDtk tile that no TileLayer can hold: it is translucent, off the grid, or over such a tile.
struct LooseTile {
  Cell cell;
  int sprite = 0;
};

struct GridOrder {
  bool operator()(GridPoint a, GridPoint b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

/// What a layer holds, beside its MapLayer.
struct LayerContent : Counted {
  Grid grid;  ///< Without the layer's offset.
  Point parallax_origin;
  bool clipped = false;    ///< Whether it is cut off at the map's bounds, as LDtk's layers are.
  bool lightened = false;  ///< Whether it shows a Lightener's art, as Tiled's tinted layers do.

  std::vector<TileLayer> planes;  ///< Stacked tiles, bottom first. Tiled needs only one.
  Point planes_offset;
  std::multimap<GridPoint, LooseTile, GridOrder> loose;  ///< Over the planes, bottom first.
  SpriteLayer loose_sprites;
  CellStore int_values;

  ObjectList objects;

  Image pattern;  ///< For a repeating image: enough copies of it to be worth a draw.

  CellStore gaps;  ///< For each cell that does not show as it should: its warning's index + 1.
  int gap = -1;    ///< The warning that applies to the whole layer.

  int source_layer = -1;  ///< The index that it was loaded at, or -1 if it was added later.
};

/// A layer's settings with those of its groups applied.
struct Inherited {
  bool visible = true;
  Point offset;
  Parallax parallax;
  Color tint{255, 255, 255};
  double opacity = 1;
};

struct MapSource;

struct MapData : Counted {
  MapFormat format = MapFormat::none;
  /// The file that it was loaded from, which saving edits. Null if it was built in code.
  std::shared_ptr<const MapSource> source;
  Grid grid;
  Rect cell_bounds;
  Box bounds;
  bool infinite = false;
  Color background{0, 0, 0, 0};
  std::string class_name;
  Properties properties;
  std::vector<MapTileset> tilesets;
  std::vector<MapTileset> lightened_tilesets;  ///< Empty until a layer needs them.
  std::vector<MapLayer> layers;
  std::vector<Shared<LayerContent>> contents;  ///< Beside `layers`.
  std::vector<Warning> warnings;
  std::int64_t next_object_id = 1;
  Coord shape_reach;  ///< No tile's collision shape is further than this from its cell.

  Inherited inherited(std::size_t layer) const;
  /// The bool `property` of the layer or the nearest group that has it. To be in `names` counts as
  /// having it.
  std::optional<bool> layer_flag(std::size_t layer, std::string_view property,
                                 std::span<const std::string> names) const;
  Grid grid_of(std::size_t layer) const;
  const Tileset& tiles_of(const Cell& cell) const {
    return tilesets[static_cast<std::size_t>(cell.tileset)].tiles;
  }

  /// The tilesets that a layer is drawn with.
  std::span<const MapTileset> art_of(const LayerContent& content) const {
    return content.lightened ? lightened_tilesets : tilesets;
  }

  /// An empty layer with every tileset of the map. Its copies share them.
  TileLayer blank_plane(const Grid& layer_grid) const;
  /// Returns its index.
  std::size_t add_layer(const MapLayer& layer, Shared<LayerContent> content);
  /// Call this after a change of tilesets.
  void measure_shapes();
  /// Call this after a change of tints.
  void choose_art(Lightener& lighten);
};

inline const MapData& data_of(const Map& map) { return *Access::data(map); }

/// How many pixels a layer's `pattern` takes, besides those of its image.
std::uint64_t pattern_pixels(const MapLayer& layer);

/// Sets the sort offsets of a sheet's tiles from their properties `sort_group` and `sort_offset`.
/// `columns` is 0 for a collection of images.
void apply_sort_properties(Tileset& tiles, int columns);

/// A property as a bool, and empty if it is absent or of another kind.
std::optional<bool> flag_of(const Properties& properties, std::string_view name);
/// A property as pixels, and empty if it is absent, of another kind or absurd.
std::optional<Coord> pixels_of(const Properties& properties, std::string_view name);

/// Calls `visit(const Cell&)` for the tiles in a cell from the top down, until it returns true.
template <class Visit>
bool any_tile(const LayerContent& content, GridPoint at, Visit visit) {
  for (auto [first, end] = content.loose.equal_range(at); end != first;) {
    if (visit((--end)->second.cell)) return true;
  }
  for (const TileLayer& plane : std::views::reverse(content.planes)) {
    if (const auto cell = plane.cell(at); cell && visit(*cell)) return true;
  }
  return false;
}

/// Calls `visit(GridPoint, CellWord)` for the filled cells of a store that lie in `range`.
template <class Visit>
void for_each_filled(const CellStore& store, const Rect& range, Visit visit) {
  CellReader read(store);
  const auto scan = [&](const Rect& part) {
    for (int y = part.y; y < part.bottom(); ++y) {
      for (int x = part.x; x < part.right(); ++x) {
        if (const CellWord word = read({x, y})) visit(GridPoint{x, y}, word);
      }
    }
  };
  constexpr int side = CellPage::side;
  if (area(range) / (side * side) < static_cast<std::int64_t>(store.page_count())) {
    scan(range);
    return;
  }
  store.for_each_page([&](GridPoint page, const Shared<CellPage>& /*words*/) {
    scan(intersect(range, {page.x * side, page.y * side, side, side}));
  });
}

/// The cells that may meet a box.
Rect cells_near(const Grid& grid, const Box& box);

/// Which of a tile's eight terrain marks shows in this direction once it is flipped.
std::size_t mark_under(std::size_t direction, Flip flip);

}  // namespace calque::detail
