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
  double probability = 1;  ///< Multiplies a tile's chance of being painted, once for each mark.
};

/// What a tile means to the game.
struct TileInfo {
  std::string class_name = {};
  Properties properties = {};
  /// To collide with, in pixels from its source's top-left corner.
  std::vector<Shape> shapes = {};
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
  double probability = 1;  ///< Its weight among tiles that fit equally well. 0 is never painted.
};

/// How a sheet is cut into tiles, in pixels.
struct TilesetOptions {
  Size tile_size = {16, 16};
  int margin = 0;     ///< Before the first row and column.
  int spacing = 0;    ///< Between tiles.
  Point offset = {};  ///< Every tile's `Tile::offset`.
};

/// The pictures that cells show, by id, and what each means to the game. Most are cut from a sheet:
///
///     Tileset tiles(load_image("ground.png"), {.tile_size = {16, 16}});
///     tiles.set_tile_info(7, {.class_name = "spikes"});
///     TileLayer ground(tiles);
///
/// A value that is cheap to copy: a layer keeps the tileset as it was given.
class Tileset {
 public:
  /// Ids are below this.
  static constexpr int max_tiles = 1 << 19;

  /// Terrains that have tiles to blend them into one another: one of Tiled's Wang sets.
  struct TerrainSet {
    /// Which of a tile's eight marks count: those of its corners, of its sides, or all.
    enum class Kind { corner, edge, mixed };

    std::string name = {};
    std::string class_name = {};
    Kind kind = Kind::mixed;
    Properties properties = {};
    std::vector<int> terrains = {};  ///< Indices into `terrains()`. `add_terrain` keeps this.
  };
  /// How painting may turn a tile to stand in for one that was not drawn.
  struct Transforms {
    bool flip_horizontal = false;
    bool flip_vertical = false;
    bool rotate = false;
    bool prefer_untransformed = false;  ///< Whether that is only for when no tile fits as it is.

    friend bool operator==(const Transforms&, const Transforms&) = default;
  };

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
  /// Returns its index, for `TileInfo::terrains`. It joins the last set with the name
  /// `terrain.set`, which is made if there is none.
  int add_terrain(Terrain terrain);
  /// Changes anything but its set.
  void set_terrain(int index, Terrain terrain);
  std::span<const TerrainSet> terrain_sets() const;
  /// Adds a set with no terrains yet, and returns its index.
  int add_terrain_set(TerrainSet set);
  /// Changes anything but which terrains it has.
  void set_terrain_set(int index, TerrainSet set);
  Transforms transforms() const;
  void set_transforms(Transforms transforms);

  /// The tiles `ids` as an animation for a sprite, each shown for `seconds`.
  Animation animation(const std::vector<int>& ids, double seconds,
                      Playback playback = Playback::loop) const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::TilesetData> data_;
};

}  // namespace calque
