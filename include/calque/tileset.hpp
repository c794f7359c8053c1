#pragma once

#include <array>
#include <calque/animation.hpp>
#include <calque/detail/shared.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <calque/properties.hpp>
#include <calque/shape.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace calque {

namespace detail {
struct TilesetData;
}

/// One step of an animated tile: another tile of the same tileset shows in its place.
struct TileStep {
  int id = 0;
  double seconds = 0.1;
};

/// How a tile looks. In a cell, it stands on the bottom-left corner of the cell's box.
struct Tile {
  Image image = {};                ///< A tile with no image draws nothing.
  Rect source = {};                ///< In pixels. Empty means the whole image.
  Point offset = {};               ///< Moves it from that corner.
  std::optional<Point> size = {};  ///< As drawn, when that is not the source's size.
  Coord sort_offset = 0;           ///< In a sorted draw, it sorts as if this much lower.
  std::vector<TileStep> animation = {};
  bool keep_aspect = false;  ///< Whether it is centred in `size` rather than stretched over it.
};

/// A kind of ground: a colour of one of Tiled's terrain (Wang) sets.
struct Terrain {
  std::string name = {};
  std::string class_name = {};
  std::string set = {};  ///< The name of its terrain set.
  Color color = {};
  Properties properties = {};
};

/// What a tile means to the game.
struct TileInfo {
  std::string class_name = {};
  Properties properties = {};
  std::vector<Shape> shapes =
      {};  ///< To collide with, in pixels from its source's top-left corner.
  /// For each terrain set that marks it, indices into `Tileset::terrains()` or -1: of its top side,
  /// its top-right corner, and so on clockwise.
  std::vector<std::array<int, 8>> terrains = {};

  /// What the editor says of one collision shape.
  struct ShapeInfo {
    std::string name = {};
    std::string class_name = {};
    Properties properties = {};
  };
  /// In the order of `shapes`. A shape past the end of this list has no name, class or property.
  std::vector<ShapeInfo> shape_infos = {};
};

/// How a sheet is cut into tiles, in pixels.
struct TilesetOptions {
  Size tile_size = {16, 16};
  int margin = 0;     ///< Before the first row and column.
  int spacing = 0;    ///< Between tiles.
  Point offset = {};  ///< Every tile's `Tile::offset`.
};

/// Tiles by id. A value that is cheap to copy: a layer keeps the tileset as it was given.
class Tileset {
 public:
  /// Ids are below this.
  static constexpr int max_tiles = 1 << 19;

  /// An empty tileset, for `set_tile` to fill.
  Tileset();
  /// Cuts a sheet. Ids count row by row from 0.
  explicit Tileset(const Image& sheet, const TilesetOptions& options = {});

  /// One more than the highest id.
  int tile_count() const;
  /// The first tile size given, from the options or from a tile.
  Size tile_size() const;
  /// Valid until this tileset is changed.
  const Tile& tile(int id) const;
  /// Replaces or adds a tile. Ids that this skips draw nothing.
  void set_tile(int id, Tile tile);

  /// Empty for a tile that was given none. Valid until this tileset is changed.
  const TileInfo& tile_info(int id) const;
  void set_tile_info(int id, TileInfo info);
  std::span<const Terrain> terrains() const;
  /// Returns its index, for `TileInfo::terrains`.
  int add_terrain(Terrain terrain);

  /// The tiles `ids` as an animation for a sprite, each shown for `seconds`.
  Animation animation(const std::vector<int>& ids, double seconds,
                      Playback playback = Playback::loop) const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::TilesetData> data_;
};

}  // namespace calque
