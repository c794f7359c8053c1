#include <algorithm>
#include <cmath>

#include "core/outline.hpp"
#include "core/tile_layer_data.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// Takes a collision shape from a tile's pixels to where that tile is drawn.
Shape place_shape(Shape shape, const Tile& tile, const TilePlacement& placement) {
  const Box& box = placement.box;
  const Point source = tile.source.empty() ? tile.size.value_or(Point{})
                                           : Point{tile.source.width, tile.source.height};
  const auto place = [&](Point point) {
    double x = source.x > 0 ? point.x.pixels() / source.x.pixels() : 0;
    double y = source.y > 0 ? point.y.pixels() / source.y.pixels() : 0;
    if (has_flip(placement.flip, Flip::diagonal)) std::swap(x, y);
    if (has_flip(placement.flip, Flip::horizontal)) x = 1 - x;
    if (has_flip(placement.flip, Flip::vertical)) y = 1 - y;
    const auto along = [](Coord side, double part) {
      return std::clamp(side.pixels() * part, -0x1p30, 0x1p30);
    };
    return box.position() + Point{along(box.width, x), along(box.height, y)};
  };
  if (shape.rotation != 0 || !shape.points.empty()) {
    std::vector<Point> points = shape.outline();
    std::ranges::transform(points, points.begin(), place);
    shape = shape_through(std::move(points), std::max(shape.kind, ShapeKind::polygon));
  } else {
    shape.box = box_around(
        std::array{place(shape.box.position()), place({shape.box.right(), shape.box.bottom()})});
  }
  const Point center = shape.box.center();
  shape.box = shape.box.moved(rotated(center, box.center(), placement.degrees) - center);
  shape.rotation = placement.degrees;
  return shape;
}

Shape whole_cell(const Grid& grid, GridPoint at) {
  if (grid.orientation == Orientation::orthogonal) return {.box = grid.cell_box(at)};
  return shape_through(grid.cell_outline(at), ShapeKind::polygon);
}

/// Gathers the solid shapes in an area, a layer at a time.
class ColliderSearch {
 public:
  ColliderSearch(const MapData& map, const Box& area, const CollisionOptions& options)
      : map_(map), area_(area), names_(options.solid) {}

  void search_layer(std::size_t layer) {
    const LayerKind kind = map_.layers[layer].kind;
    if (kind != LayerKind::tiles && kind != LayerKind::objects) return;
    layer_solid_ = map_.layer_flag(layer, "solid", names_);
    if (layer_solid_ == false) return;
    owner_ = {.layer = static_cast<int>(layer)};
    if (kind == LayerKind::tiles) {
      search_cells(*map_.contents[layer], map_.grid_of(layer), map_.layers[layer].int_values);
    } else {
      search_objects(map_.contents[layer]->objects, map_.inherited(layer).offset);
    }
  }

  void search_edges() {
    constexpr int far = 1 << 30;
    const Box& in = map_.bounds;
    owner_ = {};
    add({.box = {in.x - far, in.y - far, far, in.height + far + far}});
    add({.box = {in.right(), in.y - far, far, in.height + far + far}});
    add({.box = {in.x, in.y - far, in.width, far}});
    add({.box = {in.x, in.bottom(), in.width, far}});
  }

  std::vector<Collider> found;

 private:
  void add(Shape shape) {
    if (shape.kind == ShapeKind::point || !shape.overlaps(area_)) return;
    found.push_back(owner_);
    found.back().shape = std::move(shape);
  }

  bool named(const std::string& name) const {
    return !name.empty() && std::ranges::find(names_, name) != names_.end();
  }

  std::optional<bool> solidity(const auto& thing) const {
    return named(thing.class_name) ? true : flag_of(thing.properties, "solid");
  }

  void search_cells(const LayerContent& content, const Grid& grid,
                    std::span<const IntGridValue> meanings) {
    const Coord reach = map_.shape_reach;
    const Rect range = cells_near(grid, {area_.x - reach, area_.y - reach, area_.width + reach * 2,
                                         area_.height + reach * 2});
    const auto visit_tile = [&](GridPoint at, const Cell& cell) {
      owner_.cell = at;
      // In an IntGrid layer it is the values that say what is there; its tiles only dress them.
      search_tile(content, grid, cell, meanings.empty() && layer_solid_.has_value());
    };
    for (const TileLayer& plane : content.planes) {
      for_each_filled(Access::data(plane)->cells, intersect(range, plane.cell_bounds()),
                      [&](GridPoint at, CellWord word) { visit_tile(at, unpack(word)); });
    }
    for_each_loose(content, range, visit_tile);
    for_each_filled(content.int_values, range, [&](GridPoint at, CellWord value) {
      const auto meaning =
          std::ranges::find(meanings, static_cast<int>(value), &IntGridValue::value);
      owner_.cell = at;
      if (layer_solid_ ||
          (meaning != meanings.end() && (named(meaning->name) || named(meaning->group)))) {
        add(whole_cell(grid, at));
      }
    });
  }

  void search_tile(const LayerContent& content, const Grid& grid, const Cell& cell,
                   bool solid_by_default) {
    const Tileset& tileset = map_.tiles_of(cell);
    if (cell.id >= tileset.tile_count()) return;
    const TileInfo& info = tileset.tile_info(cell.id);
    const std::optional<bool> solid = solidity(info);
    if (solid == false) return;
    if (!info.shapes.empty()) {
      const Tile& tile = tileset.tile(cell.id);
      TilePlacement placement = Access::data(content.planes[0])->place(tile, cell.flip);
      placement.box =
          placement.box.moved(grid.cell_box(*owner_.cell).position() + content.planes_offset);
      for (const Shape& shape : info.shapes) add(place_shape(shape, tile, placement));
    } else if (solid || solid_by_default) {
      add(whole_cell(grid, *owner_.cell));
    } else {
      for (const auto& marks : info.terrains) search_terrain(grid, tileset, marks, cell.flip);
    }
  }

  /// A quarter of a cell is solid if the terrain at its corner is. In a set that marks no corners,
  /// it is solid if either side next to it is.
  void search_terrain(const Grid& grid, const Tileset& tileset, const std::array<int, 8>& marks,
                      Flip flip) {
    const auto solid = [&](std::size_t direction) {
      const int mark = marks[mark_under(direction % 8, flip)];
      if (mark < 0) return false;
      const Terrain& terrain = tileset.terrains()[static_cast<std::size_t>(mark)];
      return named(terrain.name) || solidity(terrain) == true;
    };
    const bool has_corners = std::max({marks[1], marks[3], marks[5], marks[7]}) >= 0;
    std::array<bool, 4> quarters{};  // clockwise from the top left, as a cell's outline is
    for (std::size_t i = 0; i < 4; ++i) {
      quarters[i] = has_corners ? solid(2 * i + 7) : solid(2 * i + 6) || solid(2 * i + 8);
    }
    const auto count = std::ranges::count(quarters, true);
    if (count == 0) return;
    const Shape cell = whole_cell(grid, *owner_.cell);
    const std::vector<Point> corners = cell.outline();
    if (count == 4 || corners.size() != 4) {
      if (count >= 2) add(cell);
      return;
    }
    for (std::size_t i = 0; i < 4; ++i) {
      if (!quarters[i]) continue;
      std::vector<Point> points = corners;
      for (Point& point : points) point = (point + corners[i]) / 2;
      add(cell.points.empty() ? Shape{.box = box_around(points)}
                              : shape_through(std::move(points), ShapeKind::polygon));
    }
  }

  void search_objects(const ObjectList& objects, Point offset) {
    const Box near = area_.moved(-offset);
    const Coord reach = map_.shape_reach;
    objects.for_each(
        Box{near.x - reach, near.y - reach, near.width + reach * 2, near.height + reach * 2},
        [&](const StoredObject& stored) {
          const MapObject& object = stored.object;
          const std::optional<bool> solid = solidity(object);
          if (solid == false) return;
          owner_.object = object.id;
          if (search_tile_object(object, offset) || !(solid || layer_solid_)) return;
          Shape shape = object.shape;
          shape.box = shape.box.moved(offset);
          add(std::move(shape));
        });
  }

  /// False unless the object shows a tile with collision shapes.
  bool search_tile_object(const MapObject& object, Point offset) {
    if (!object.tile) return false;
    const Tileset& tileset = map_.tiles_of(*object.tile);
    if (object.tile->id >= tileset.tile_count()) return false;
    const Tile& tile = tileset.tile(object.tile->id);
    const TilePlacement placement{tile_box(object, tile).moved(offset), object.tile->flip,
                                  static_cast<float>(std::fmod(object.shape.rotation, 360))};
    const std::vector<Shape>& shapes = tileset.tile_info(object.tile->id).shapes;
    for (const Shape& shape : shapes) add(place_shape(shape, tile, placement));
    return !shapes.empty();
  }

  const MapData& map_;
  Box area_;
  std::span<const std::string> names_;
  std::optional<bool> layer_solid_;
  Collider owner_;
};

}  // namespace

void MapData::measure_shapes() {
  shape_reach = 0;
  const auto size_of = [](Point point) { return std::max({point.x, -point.x, point.y, -point.y}); };
  for (const MapTileset& tileset : tilesets) {
    for (const auto& [id, info] : data_of(tileset.tiles).infos) {
      const Tile& tile = tileset.tiles.tile(id);
      const Point size = tile.size.value_or(Point{tile.source.width, tile.source.height});
      const Point half = size / 2;
      for (const Shape& shape : info.shapes) {
        // However the tile is flipped or turned, it is about its centre.
        for (const Point corner :
             place_shape(shape, tile, {.box = {-half.x, -half.y, size.x, size.y}}).outline()) {
          const Coord radius = std::hypot(corner.x.pixels(), corner.y.pixels());
          shape_reach = std::max(shape_reach, size_of(tile.offset) + size_of(half) + radius);
        }
      }
    }
  }
}

std::vector<Collider> Map::colliders(const Box& area, const CollisionOptions& options) const {
  ColliderSearch search(*data_, area, options);
  for (std::size_t layer = 0; layer < layers().size(); ++layer) search.search_layer(layer);
  if (options.edges) search.search_edges();
  return std::move(search.found);
}

}  // namespace calque
