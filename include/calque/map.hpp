#pragma once

#include <calque/detail/shared.hpp>
#include <calque/draw_options.hpp>
#include <calque/grid.hpp>
#include <calque/map_layer.hpp>
#include <calque/map_object.hpp>
#include <calque/tile_layer.hpp>
#include <calque/tileset.hpp>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace calque {

namespace detail {
struct MapData;
}

/// A tileset as a map's file describes it.
struct MapTileset {
  std::string name = {};
  std::string class_name = {};
  std::string file = {};        ///< Empty when it is part of the map's file.
  std::string image_file = {};  ///< Empty for a collection of images, and for embedded data.
  Image image = {};             ///< The whole sheet, if there is one.
  Tileset tiles = {};
  Properties properties = {};
};

/// Which editor's file a Map came from.
enum class MapFormat { none, tiled, ldtk };

enum class WarningKind {
  missing_file,  ///< Absent, unreadable, or an image in a format that Calque does not decode.
  unknown_tile,  ///< An id that no tileset has.
  unsupported,   ///< Anything else that is not drawn as the editor would.
};

/// Something that did not stop a map from loading, and makes it differ from the editor's.
struct Warning {
  WarningKind kind = WarningKind::unsupported;
  std::string message = {};  ///< One line that names the file, the place and the cause.
  std::string file = {};     ///< The file that is missing, or else the one at fault.

  friend bool operator==(const Warning&, const Warning&) = default;
};

/// How `Frame::draw` shows a Map.
struct MapDrawOptions {
  Point offset = {};  ///< Where the map's (0, 0) lies in the world.
  Color tint = {255, 255, 255};
  double opacity = 1;  ///< Applies to each tile by itself.
  Filter filter = Filter::nearest;
  bool background = true;  ///< Whether the map's background colour fills its bounds first.
  bool parallax = true;
  /// Names of layers or groups that sprites pass among, besides those with the property `sorted`.
  std::vector<std::string> sorted = {};
  /// The lowest and highest layers to draw, by name or index. A group stands for all that is in it,
  /// and no name for the map's own end. The background goes with the map's lowest layer.
  std::variant<std::string, int> first_layer = {};
  std::variant<std::string, int> last_layer = {};
};

/// What is solid, and how a box moves among it. Tiles' collision shapes always are, and so is every
/// layer, tile, terrain and object with the property `solid`; `solid` = false makes it passable.
///
///     const CollisionOptions rules{.solid = {"Ground"}, .max_slope = 46, .one_way = {"Ledges"}};
///     const Slide slide = map.move_and_slide(hero, velocity * dt, rules);
///     hero = slide.box;
///     if (slide.top || slide.bottom) velocity.y = 0;
struct CollisionOptions {
  /// Names that count as having that property: of layers, groups, classes, tiles' shapes, terrains
  /// or IntGrid values.
  std::vector<std::string> solid = {};
  bool edges = false;  ///< Whether everything outside the map's bounds is solid too.

  /// The steepest ground that a box walks up and down, in degrees. It slips down what is steeper.
  /// With 0 it does neither.
  double max_slope = 0;
  Coord step_height = 0;  ///< The highest ledge that a box on the ground steps up or down.
  /// Names of platforms, which are solid only from above. So is any solid with the property
  /// `one_way`.
  std::vector<std::string> one_way = {};
  bool drop_through = false;  ///< Whether those platforms let the box through in this call.
  /// Names of things that are reported and do not block. So is anything with the property `sensor`,
  /// and a tile's shape that is not solid.
  std::vector<std::string> sensors = {};
  bool contacts = false;  ///< Whether a Slide lists its `contacts` and `sensors`.
  /// Whether a box that starts in a solid first leaves it by the shortest way. Unless it is set, it
  /// does whenever `max_slope`, `step_height` or `one_way` is given.
  std::optional<bool> push_out = {};
  bool carry = true;        ///< For `move_solid`: whether a box on top of the object rides along.
  std::string ignore = {};  ///< The id of an object to pass through, such as the one that moves.
};

/// A shape that collides, and what it belongs to.
struct Collider {
  Shape shape = {};                    ///< In map pixels.
  int layer = -1;                      ///< -1 for an edge of the map.
  std::optional<GridPoint> cell = {};  ///< In its layer's grid.
  std::string object = {};             ///< The object's id, if it is not a cell.
  /// These three are the shape's own, over those of its tile, object, terrain or IntGrid value.
  std::string name = {};
  std::string class_name = {};
  Properties properties = {};
  bool one_way = false;  ///< Whether it is solid only from above.
};

/// Where a moving box came to rest, and which of its sides were stopped on the way.
struct Slide {
  Box box = {};
  bool left = false;
  bool right = false;
  bool top = false;
  bool bottom = false;

  /// Something that stopped a box.
  struct Contact {
    Collider collider = {};
    Point normal = {};  ///< Of length 1, away from the surface: (0, -1) for a level floor.
  };
  /// These two are in the order met, and empty without `CollisionOptions::contacts`.
  std::vector<Contact> contacts = {};
  std::vector<Collider> sensors = {};  ///< All that the box overlapped on its way.
};

/// A level to draw, ask, edit and save: loaded from Tiled or LDtk, or built in code.
///
///     Map map = load_map("farm.tmx");
///     map.paint_terrain(map.grid("Ground").cell_at(hoe), "Ground", "soil");
///     if (map.terrain_at(feet).name == "water") swim();
///     frame.draw(map, actors, {.sorted = {"Trees"}});
///
/// Positions are in map pixels, without parallax.
/// A value: copies are O(1), independent, and may be used on different threads. References and
/// spans that it returns are valid until it is changed. Naming a layer that it lacks throws.
class Map {
 public:
  /// No layers.
  Map();
  /// A map of this many cells to build on, with no layers or tilesets yet. With no size it is
  /// infinite. The grid's origin is replaced by the one that Tiled would give it.
  explicit Map(const Grid& grid, Size cells);

  MapFormat format() const;
  /// Where its cells lie. For a layer: with its offset, and in LDtk its own cell size.
  Grid grid(LayerId layer = {}) const;
  /// In cells. An infinite map's are the blocks of 16 x 16 that held cells when it was loaded,
  /// or that ever did if it was built.
  Rect cell_bounds() const;
  /// The box around those cells.
  Box bounds() const;
  bool infinite() const;
  /// Transparent if the map has none.
  Color background() const;
  const std::string& class_name() const;
  const Properties& properties() const;
  void set_background(Color color);
  void set_class_name(std::string name);
  void set_properties(const Properties& properties);

  /// Moves all that it holds by `shift` cells, and drops the cells that then lie outside the new
  /// size. Objects are kept. LDtk's rules run again everywhere.
  void resize(Size cells, GridPoint shift = {});
  /// A new level like this one: the same layers, tilesets and rules, with no cells or objects.
  Map emptied(Size cells) const;

  /// Every `Cell::tileset` in this map is an index into these.
  std::span<const MapTileset> tilesets() const;
  /// Swaps the art, and keeps the cells and objects that use it.
  void set_tileset(int index, const Tileset& tiles);
  /// Returns its index, for `Cell::tileset`.
  int add_tileset(const MapTileset& tileset);
  void set_tileset_properties(int index, const Properties& properties);

  /// In drawing order, bottom first, each group just before the layers in it.
  std::span<const MapLayer> layers() const;
  const MapLayer& layer(LayerId layer) const;
  std::optional<int> find_layer(std::string_view name) const;
  /// Changes anything but its kind and parent.
  void set_layer(LayerId layer, const MapLayer& settings);
  void set_layer_visible(LayerId layer, bool visible);
  /// Adds an empty layer on top of the others in its group, and returns its index. This and the
  /// next two calls change the indices of other layers, and so of their objects.
  int add_layer(const MapLayer& settings);
  /// A group goes with all that is in it.
  void remove_layer(LayerId layer);
  /// Puts a layer into `group`, or into none, with `place` others of that group below it, or on top
  /// if there are fewer. Returns its new index.
  int move_layer(LayerId layer, int place, LayerId group = {});

  /// One of the tiles that lie in a cell, one over another.
  struct StackedTile {
    Cell cell;
    Point offset = {};  ///< From its usual place. Rounded to whole pixels.
    double opacity = 1;

    friend bool operator==(const StackedTile&, const StackedTile&) = default;
  };
  /// All the tiles of a cell, bottom first.
  std::vector<StackedTile> stack(GridPoint at, LayerId layer) const;
  void set_stack(GridPoint at, LayerId layer, const std::vector<StackedTile>& tiles);

  /// Of tiles that LDtk stacked, the top one.
  std::optional<Cell> cell(GridPoint at, LayerId layer = {}) const;
  /// Replaces the whole stack. `std::nullopt` empties the cell.
  void set_cell(GridPoint at, LayerId layer, std::optional<Cell> cell);
  /// The class, properties and shapes of that cell's tile: all empty for an empty cell.
  const TileInfo& tile_info(GridPoint at, LayerId layer = {}) const;
  /// From the topmost tile in that cell that has the property.
  const Property& cell_property(GridPoint at, std::string_view name, LayerId layer = {}) const;
  /// The terrain that covers most of a cell. It has no name if there is none.
  const Terrain& terrain(GridPoint at, LayerId layer = {}) const;
  /// The IntGrid value of a cell, or 0.
  int int_value(GridPoint at, LayerId layer = {}) const;
  /// Changes no tile; `paint_int_value` does.
  void set_int_value(GridPoint at, LayerId layer, int value);

  /// The same five questions about a position. Each layer is asked about its own cell there, by its
  /// own cell size and offset.
  std::optional<Cell> tile_at(Point position, LayerId layer = {}) const;
  const TileInfo& tile_info_at(Point position, LayerId layer = {}) const;
  const Property& property_at(Point position, std::string_view name, LayerId layer = {}) const;
  const Terrain& terrain_at(Point position, LayerId layer = {}) const;
  int int_value_at(Point position, LayerId layer = {}) const;

  /// Gives a cell a terrain, and picks tiles for it and its neighbours as Tiled's terrain brush
  /// does. `terrain` is a name, or "set/name"; an empty one erases the terrain that is there.
  void paint_terrain(GridPoint at, LayerId layer, std::string_view terrain);
  /// The same for many cells, which are solved once.
  void paint_terrain_area(const Rect& cells, LayerId layer, std::string_view terrain);
  void paint_terrain_cells(const std::vector<GridPoint>& cells, LayerId layer,
                           std::string_view terrain);
  /// Sets an IntGrid value, and runs LDtk's rules around it on every layer that this one feeds.
  void paint_int_value(GridPoint at, LayerId layer, int value);
  void paint_int_area(const Rect& cells, LayerId layer, int value);
  /// Runs all of LDtk's rules over the whole level, as after many calls of `set_int_value`.
  void run_rules();
  /// Painting's random choices depend only on the cell and on this. It changes no tile by itself.
  void set_seed(int seed);

  /// Copies, by layer and then in the file's order, so the map may be edited while looping on them.
  std::vector<MapObject> objects(const ObjectQuery& query = {}) const;
  /// The first object with this name, or else with this class. Throws if there is none.
  MapObject object(std::string_view name) const;
  /// Gives the object a new id, and returns it as it now is in the map.
  MapObject add_object(LayerId layer, MapObject object);
  /// These two find the object by its `layer` and `id`, and throw if it is not there.
  void set_object(const MapObject& object);
  void remove_object(const MapObject& object);

  /// The solid shapes that overlap an area, hidden layers and objects included.
  std::vector<Collider> colliders(const Box& area, const CollisionOptions& options = {}) const;
  /// The same for sensors.
  std::vector<Collider> sensors(const Box& area, const CollisionOptions& options = {}) const;
  /// Moves a box as far as it can go, sliding along what stops it. It passes through nothing at any
  /// speed, except shapes that it overlaps from the start and is not pushed out of.
  Slide move_and_slide(const Box& box, Point by, const CollisionOptions& options = {}) const;

  /// The first solid on a straight line.
  struct Hit {
    Collider collider = {};
    Point normal = {};    ///< Of length 1, away from the surface.
    double fraction = 0;  ///< How much of the way was free, from 0 to 1.
    Point point = {};     ///< Where the ray ends, or the position of `box`.
    Box box = {};         ///< Where the box stops. It has no size for a ray.
  };
  /// These two go from their start by `by`, and do not slide. Both return nothing if the way is
  /// free. A ray that starts in a solid hits it at once; a box leaves it.
  std::optional<Hit> cast_ray(Point from, Point by, const CollisionOptions& options = {}) const;
  std::optional<Hit> cast_box(const Box& box, Point by, const CollisionOptions& options = {}) const;

  /// What a moving solid did to one box.
  struct Push {
    bool carried = false;
    bool pushed = false;
    bool crushed = false;  ///< It had no room to give way, and now overlaps the object.
  };
  /// Moves an object, in the map and in `object`. If it is solid, it carries the actors that stand
  /// on it and pushes those in its way. Returns a Push for each actor.
  std::vector<Push> move_solid(MapObject& object, Point by, const std::vector<Box*>& actors,
                               const CollisionOptions& options = {});

  /// Writes the map as its editor would: TMX for `.tmx`, Tiled's JSON for `.tmj` or `.json`, and
  /// for `.ldtk` the project that this level is from. What was not edited stays as it was in the
  /// file, and paths are made right from the new place. Returns what the format could not keep.
  /// If it throws, the old file is whole.
  std::vector<Warning> save(const std::filesystem::path& path) const;
  /// A map's file, in memory.
  struct Saved {
    std::vector<std::uint8_t> bytes = {};
    std::vector<Warning> warnings = {};  ///< What the format could not keep.
  };
  /// For a saved game: the map as one file, which `load_map(bytes, path)` opens again. `path` gives
  /// the format and the place that other files are named from; nothing is written there.
  Saved save_to_bytes(const std::filesystem::path& path) const;

  /// Everything that loading found amiss.
  std::span<const Warning> warnings() const;
  /// Those that leave a gap in the picture, given what is visible now: anywhere, or in an area.
  std::vector<Warning> visible_warnings(const std::optional<Box>& area = {}) const;

 private:
  friend struct detail::Access;
  /// Returns nothing if the caller named no layer.
  std::optional<std::size_t> index_of(LayerId layer) const;
  std::size_t index_of_one(LayerId layer, std::optional<LayerKind> kind = {}) const;

  detail::Shared<detail::MapData> data_;
};

}  // namespace calque
