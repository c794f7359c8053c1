#pragma once

#include <map>

#include "formats/builder.hpp"
#include "formats/tiled/properties.hpp"

namespace calque::detail::tiled {

/// Tiled stops an animation at a frame of 0 ms, so such a frame lasts as long as time can.
inline constexpr double endless_frame = 1e12;

struct TiledTileset : ReadTileset {
  Point offset;
  int longest_side = 0;  ///< Of any of its tiles.
  /// The point of a tile object that its position marks, in halves of its width and height.
  std::optional<GridPoint> alignment;
  bool fills_cell = false;  ///< Whether tiles are drawn at the size of the map's cells.
  /// By tile id, without the defaults of the tile's class, which an object does not inherit.
  std::map<int, Properties> own_properties;
};

/// What a global tile id stands for.
struct TileUse {
  std::uint32_t gid = 0;                  ///< Without its flips.
  const TiledTileset* tileset = nullptr;  ///< Null if no tileset has it.
  int id = 0;
  Flip flip = Flip::none;
};

/// The tilesets of a map or a template, by their first global id.
class GidTable {
 public:
  void add(std::uint32_t first_gid, const TiledTileset& tileset) {
    by_first_[first_gid] = &tileset;
  }
  TileUse find(std::uint32_t gid) const;

 private:
  std::map<std::uint32_t, const TiledTileset*> by_first_;
};

/// An object as its file gives it, in Tiled's own coordinates.
struct ObjectSpec {
  std::string name;
  std::string class_name;
  Point position;
  Point size;
  double rotation = 0;
  double opacity = 1;
  bool visible = true;
  ShapeKind kind = ShapeKind::rectangle;
  std::vector<Point> points;
  std::optional<TileUse> tile;
  std::optional<ObjectText> text;
  Properties properties;
  std::optional<Warning> warning;  ///< If its template is missing.
};

/// From Tiled's object coordinates to pixels as drawn. Only isometric and oblique grids differ.
struct Slant {
  Slant() = default;
  explicit Slant(const Grid& grid);

  Point operator()(Point point) const;

  bool slants = false;
  double xx = 1, xy = 0, yx = 0, yy = 1;
  Point origin;
};

/// How much Tiled scales a tile, and so its offset, to draw it at a size.
Point scaled_offset(Point offset, const Tile& tile, Point size);
/// `TiledTileset::alignment` where a tileset gives none.
inline GridPoint usual_alignment(Orientation orientation) {
  return {orientation == Orientation::isometric ? 1 : 0, 2};
}
/// The alignments, row by row.
inline const std::initializer_list<std::string_view> alignment_words{
    "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"};

/// The shape of an object that is not a tile.
Shape shape_of(const ObjectSpec& spec, const Slant& slant);
/// An upright box that Tiled turns about `pivot`.
Shape turned_about(Shape shape, Point pivot, double degrees);

/// The tilesets and templates that the maps of one load share. Each file is read once.
class Library {
 public:
  explicit Library(Session& for_session) : session(for_session), properties(for_session) {}

  /// Measures the images of a map and of its tilesets. See `Session::measure`.
  void measure_images(const Node& map);
  /// Reads an entry in a list of tilesets, which either holds the tileset or names its file.
  const TiledTileset& tileset(const Node& entry);
  /// Reads an object, with whatever it inherits from its template.
  ObjectSpec object(const Node& node, const GidTable& gids);

  Session& session;
  PropertyReader properties;

 private:
  /// Opens each file once, and holds it until `with_file` has used it.
  Fetched<std::unique_ptr<Document>>& opened(const Node& reference);
  const ObjectSpec& object_template(const Node& reference);
  /// Calls `read(root)` on the file that `reference` names, which must be of this kind.
  template <class Read>
  std::optional<Warning> with_file(const Node& reference, std::string_view kind, Read read);

  std::deque<TiledTileset> tilesets_;
  std::map<std::string, const TiledTileset*> tileset_files_;
  std::map<std::string, ObjectSpec> templates_;
  std::map<std::string, Fetched<std::unique_ptr<Document>>> documents_;
  std::vector<std::string> open_files_;
};

/// Throws unless a file's root says that it is a "map", a "tileset" or so on, or does not say.
void require_kind(const Node& root, std::string_view kind);

/// What a map or a group holds that may be a layer.
std::vector<Node> layers_in(const Node& parent);
/// Returns nothing if the node is not a layer of a kind that Calque knows.
std::optional<LayerKind> kind_of(const Node& layer);

TiledTileset read_tileset(const Node& node, Library& library);
/// Reads the Wang sets, and the terrains of Tiled before 1.5.
void read_terrains(const Node& node, Library& library, Tileset& tiles);
/// The entries of a tileset that describe single tiles, with their ids.
std::vector<std::pair<int, Node>> tile_entries(const Node& tileset);
/// Overwrites the members of `spec` that `node` gives, and leaves the rest.
void read_object(const Node& node, const GidTable& gids, Library& library, ObjectSpec& spec);
Map read_map(const Node& root, Library& library);

}  // namespace calque::detail::tiled
