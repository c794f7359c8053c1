#pragma once

#include <calque/map.hpp>
#include <calque/sprite_layer.hpp>
#include <climits>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

#include "autotile/rules.hpp"
#include "autotile/wang_set.hpp"
#include "collision/solid_cache.hpp"
#include "core/access.hpp"
#include "core/cell_store.hpp"
#include "core/rects.hpp"
#include "map/cell_lists.hpp"
#include "map/lazy.hpp"
#include "map/names.hpp"
#include "map/object_list.hpp"
#include "map/tint_art.hpp"

namespace calque::detail {

/// What a tile layer from LDtk has besides.
struct LdtkLayer {
  int uid = 0;       ///< Of its definition.
  Size cells;        ///< The level's size in this layer's cells.
  Point own_offset;  ///< The part of its offset that is the level's and not the definition's.
  int seed = 0;
  int tileset = -1;  ///< -1 if it has none.
  int tile_side = 0;
  std::array<double, 2> pivot{};  ///< Where a tile of another size lies in its cell, from 0 to 1.

  std::shared_ptr<const AutoRules> rules;  ///< Null unless it is an auto-layer.
  std::shared_ptr<const RuleSheet> sheet;
  std::vector<int> optional_groups;  ///< The uids of those that this level turns on.
  RuleMask enabled;                  ///< From those, and from the level's biomes.
  int source_uid = 0;                ///< Of the IntGrid layer that the rules read.
  std::optional<int> blocker_uid;    ///< Of a layer whose tiles keep the rules out of their cells.
};

/// What a layer holds, beside its MapLayer.
struct LayerContent : Counted {
  Grid grid;  ///< Without the layer's offset.
  Point parallax_origin;
  bool clipped = false;  ///< Whether it is cut off at the map's bounds, as LDtk's layers are.
  bool tinted = false;   ///< Whether it is drawn with TintArt, as Tiled's tinted layers are.

  std::vector<TileLayer> planes;  ///< Stacked tiles, bottom first. Tiled needs only one.
  Point planes_offset;
  CellLists lists;  ///< For the cells that planes cannot describe; see tile_stacks.hpp.
  SpritePages<TileOrder, LooseTile> loose;  ///< The tiles that are drawn over the planes.
  CellStore int_values;
  std::optional<LdtkLayer> ldtk;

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

/// Where a map draws, so that one that is out of view costs a single comparison.
struct DrawnExtent {
  /// Around the bounds and the layers that move with the world.
  Box still;
  /// Whether any layer has parallax or repeats, and so must be looked at by itself.
  bool has_others = false;
  /// For each layer, without its offset. Nothing if it is empty or repeats.
  std::vector<std::optional<Box>> layers = {};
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
  std::vector<MapTileset> tilesets_for_tint;  ///< Empty until a layer needs them.
  std::vector<MapLayer> layers;
  std::vector<Shared<LayerContent>> contents;  ///< Beside `layers`.
  std::vector<Warning> warnings;
  std::int64_t next_object_id = 1;
  int seed = 0;
  /// The terrain sets that were painted with, by the indices of their tileset and of the set.
  std::map<std::pair<int, int>, std::shared_ptr<const WangSet>> wang_sets;
  Lazy<DrawnExtent> extent;
  collision::SolidCache solids;
  std::shared_ptr<WarnedNames> warned = std::make_shared<WarnedNames>();  ///< With its copies.

  // Every edit ends in one of these, which drop what was derived from the old state.
  void cells_changed(std::size_t layer, const Rect& cells);
  void object_changed(std::size_t layer, const std::string& id);
  void layer_settings_changed();
  void tilesets_changed();
  /// For any other change: of the layers' order or number, or of the size.
  void layers_changed();

  const DrawnExtent& drawn_extent() const;
  Inherited inherited(std::size_t layer) const;
  /// The bool `property` of the layer or the nearest group that has it. To be in `names` counts as
  /// having it.
  std::optional<bool> layer_flag(std::size_t layer, std::string_view property,
                                 std::span<const std::string> names) const;
  Grid grid_of(std::size_t layer) const;
  /// One more than the index of the last layer in a group, or than that of any other layer.
  std::size_t end_of(std::size_t layer) const;
  /// Painting stays inside these cells of a layer.
  Rect paintable_cells(std::size_t layer) const;
  /// Throws unless there is a tileset with this index.
  const MapTileset& tileset(int index) const;
  const Tileset& tiles_of(const Cell& cell) const {
    return tilesets[static_cast<std::size_t>(cell.tileset)].tiles;
  }

  /// The tilesets that a layer is drawn with.
  std::span<const MapTileset> art_of(const LayerContent& content) const {
    return content.tinted ? tilesets_for_tint : tilesets;
  }

  /// An empty layer with every tileset of the map. Its copies share them.
  TileLayer blank_plane(const Grid& layer_grid) const;
  /// Returns its index.
  std::size_t add_layer(const MapLayer& layer, Shared<LayerContent> content);
  /// Call this after a change of tints.
  void choose_art(TintArt& tint_art);
  /// Works out which of LDtk's rules apply. Call this after a change of the map's properties.
  void choose_rules();
};

inline const MapData& data_of(const Map& map) { return *Access::data(map); }

/// How many pixels a layer's `pattern` takes, besides those of its image.
std::uint64_t pattern_pixels(const MapLayer& layer);

/// Throws unless a layer with these settings can be drawn.
void require_drawable(const MapLayer& layer);
/// Throws if an area has too many cells to be painted in one call.
void require_paintable(const Rect& cells);
/// Whether `path` is the layer's name, after those of any number of its groups: "House/Roof".
bool has_path(const MapData& map, int layer, std::string_view path);

/// Sets the sort offsets of a sheet's tiles from their properties `sort_group` and `sort_offset`,
/// where they have none yet. `columns` is 0 for a collection of images.
void apply_sort_properties(Tileset& tiles, int columns);
/// The same for a tileset from the game, whose columns are told from where its tiles lie.
Tileset with_sort_properties(Tileset tiles);

/// A property as a bool, and empty if it is absent or of another kind.
std::optional<bool> flag_of(const Properties& properties, std::string_view name);
/// A property as pixels, and empty if it is absent, of another kind or absurd.
std::optional<Coord> pixels_of(const Properties& properties, std::string_view name);

/// Calls `visit(const Cell&)` for the tiles in a cell from the top down, until it returns true.
template <class Visit>
bool any_tile(const LayerContent& content, GridPoint at, Visit visit) {
  if (!content.loose.empty()) {
    for (const PlacedTile& tile : std::views::reverse(content.lists.at(at))) {
      if (tile.is_loose_in(at) && visit(tile.cell)) return true;
    }
  }
  for (const TileLayer& plane : std::views::reverse(content.planes)) {
    if (const auto cell = plane.cell(at); cell && visit(*cell)) return true;
  }
  return false;
}

/// Calls `visit(GridPoint, const Cell&)` for the tiles in `range` that are not in planes.
template <class Visit>
void for_each_loose(const LayerContent& content, const Rect& range, Visit visit) {
  if (content.loose.empty()) return;
  content.lists.for_each(range, [&](GridPoint at, std::span<const PlacedTile> list) {
    for (const PlacedTile& tile : list) {
      if (tile.is_loose_in(at)) visit(at, tile.cell);
    }
  });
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

/// An area that holds any cell.
inline constexpr Rect all_cells{1 - (1 << 30), 1 - (1 << 30), INT_MAX - 1, INT_MAX - 1};

}  // namespace calque::detail
