#include "collision/rules.hpp"

#include <cmath>

#include "collision/tile_shapes.hpp"
#include "core/outline.hpp"

namespace calque::detail::collision {

namespace {

/// The role of a thing that collides only if it is marked to.
std::optional<Role> role_of(const Marks& marks) {
  if (marks.sensor == true) return Role::sensor;
  if (marks.solid != true) return {};
  return marks.one_way == true ? Role::one_way : Role::solid;
}

/// A tile's shape is solid unless it is marked otherwise, and then it is a sensor.
Role role_of_shape(Marks marks) {
  marks.solid = marks.solid.value_or(true);
  return role_of(marks).value_or(Role::sensor);
}

/// What a cell's pieces say of themselves. Their shape and place are filled in later.
Collider cell_owner(const std::string& name, const std::string& class_name,
                    const Properties& properties) {
  Collider owner;
  owner.cell = GridPoint{};
  owner.name = name;
  owner.class_name = class_name;
  owner.properties = properties;
  return owner;
}

void add_piece(Pieces& pieces, Collider owner, Shape shape, Role role) {
  if (shape.kind == ShapeKind::point) return;
  owner.shape = std::move(shape);
  pieces.push_back(make_piece(std::move(owner), role));
}

/// The quarter of a four-sided cell at one of its corners.
Shape quarter_of(const Shape& cell, std::size_t corner) {
  std::vector<Point> points = cell.outline();
  const Point fixed = points[corner];
  for (Point& point : points) point = (point + fixed) / 2;
  return cell.points.empty() ? Shape{.box = box_around(points)}
                             : shape_through(std::move(points), ShapeKind::polygon);
}

}  // namespace

LayerRules::LayerRules(const MapData& map, std::size_t layer, const Names& names)
    : int_values(map.layers[layer].int_values) {
  std::vector<std::string> solid = names.solid;
  solid.insert(solid.end(), names.one_way.begin(), names.one_way.end());
  marks = {map.layer_flag(layer, "solid", solid), map.layer_flag(layer, "one_way", names.one_way),
           map.layer_flag(layer, "sensor", names.sensors)};
}

bool LayerRules::operator==(const LayerRules& other) const {
  return marks == other.marks &&
         std::ranges::equal(int_values, other.int_values, [](const auto& a, const auto& b) {
           return a.value == b.value && a.name == b.name && a.group == b.group;
         });
}

Marks PieceMaker::marks_of(const Marks& outer, std::initializer_list<std::string_view> called,
                           const Properties& properties) const {
  const auto listed = [&](const std::vector<std::string>& list) {
    return std::ranges::any_of(called, [&](std::string_view name) {
      return !name.empty() && std::ranges::find(list, name) != list.end();
    });
  };
  const auto mark = [&](bool is_listed, std::string_view property, std::optional<bool> inherited) {
    const std::optional<bool> own = is_listed ? true : flag_of(properties, property);
    return own ? own : inherited;
  };
  const bool one_way = listed(names_.one_way);
  // Nothing is solid inside what is passable.
  return {
      outer.solid == false ? false : mark(one_way || listed(names_.solid), "solid", outer.solid),
      mark(one_way, "one_way", outer.one_way),
      mark(listed(names_.sensors), "sensor", outer.sensor)};
}

Shape PieceMaker::whole_cell() const {
  const Grid& grid = content_.grid;
  const Box box = grid.cell_box({});
  Shape shape = grid.orientation == Orientation::orthogonal
                    ? Shape{.box = box}
                    : shape_through(grid.cell_outline({}), ShapeKind::polygon);
  shape.box = shape.box.moved(-box.position());
  return shape;
}

Pieces PieceMaker::of_tile(const Cell& cell) const {
  const Tileset& tileset = map_.tiles_of(cell);
  if (cell.id >= tileset.tile_count()) return {};
  const TileInfo& info = tileset.tile_info(cell.id);
  const Collider owner = cell_owner({}, info.class_name, info.properties);
  const std::vector<Shape> shapes = shapes_of(map_, info);

  // In an IntGrid layer it is the values that say what is there; its tiles only dress them.
  Marks outer = rules_.marks;
  if (!rules_.int_values.empty()) {
    if (outer.solid == true) outer.solid.reset();
    if (shapes.empty()) outer.sensor.reset();
  }
  const Marks marks = marks_of(outer, {info.class_name}, info.properties);

  if (!shapes.empty()) {
    TilePlacement placement =
        Access::data(content_.planes[0])->place(tileset.tile(cell.id), cell.flip);
    placement.box = placement.box.moved(content_.planes_offset);
    return of_shapes(shapes, cell, placement, marks, owner);
  }
  Pieces pieces;
  if (const auto role = role_of(marks)) {
    add_piece(pieces, owner, whole_cell(), *role);
    return pieces;
  }
  for (const auto& indices : info.terrains) {
    for (const Role role : {Role::solid, Role::one_way, Role::sensor}) {
      add_terrain(pieces, tileset, indices, cell.flip, marks, role);
    }
  }
  return pieces;
}

Pieces PieceMaker::of_shapes(std::span<const Shape> shapes, const Cell& cell,
                             const TilePlacement& placement, const Marks& marks,
                             const Collider& owner) const {
  const Tileset& tileset = map_.tiles_of(cell);
  const TileInfo& info = tileset.tile_info(cell.id);
  const TileInfo::ShapeInfo plain;
  Pieces pieces;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const TileInfo::ShapeInfo& own = i < info.shape_infos.size() ? info.shape_infos[i] : plain;
    Collider collider = owner;
    if (!own.name.empty()) collider.name = own.name;
    if (!own.class_name.empty()) collider.class_name = own.class_name;
    for (const auto& [name, value] : own.properties) collider.properties.set(name, value);
    add_piece(pieces, std::move(collider), place_shape(shapes[i], tileset.tile(cell.id), placement),
              role_of_shape(marks_of(marks, {own.name, own.class_name}, own.properties)));
  }
  return pieces;
}

/// A quarter of a cell has the role of the terrain at its corner. In a set that marks no corners,
/// it has the role of either side next to it.
void PieceMaker::add_terrain(Pieces& pieces, const Tileset& tileset,
                             const std::array<int, 8>& indices, Flip flip, const Marks& marks,
                             Role role) const {
  const auto terrain_at = [&](std::size_t direction) -> const Terrain* {
    const int index = indices[mark_under(direction % 8, flip)];
    if (index < 0) return nullptr;
    const Terrain& terrain = tileset.terrains()[static_cast<std::size_t>(index)];
    const Marks own = marks_of(marks, {terrain.name, terrain.class_name}, terrain.properties);
    return role_of(own) == role ? &terrain : nullptr;
  };
  const auto add = [&](const Terrain& terrain, Shape shape) {
    add_piece(pieces, cell_owner(terrain.name, terrain.class_name, terrain.properties),
              std::move(shape), role);
  };

  const bool has_corners = std::max({indices[1], indices[3], indices[5], indices[7]}) >= 0;
  std::array<const Terrain*, 4> quarters{};  // clockwise from the top left, as a cell's outline is
  for (std::size_t i = 0; i < 4; ++i) {
    quarters[i] = terrain_at(has_corners ? 2 * i + 7 : 2 * i + 6);
    if (quarters[i] == nullptr && !has_corners) quarters[i] = terrain_at(2 * i + 8);
  }
  const auto count = 4 - std::ranges::count(quarters, nullptr);
  if (count == 0) return;
  const Shape cell = whole_cell();
  if (count == 4 || cell.outline().size() != 4) {
    const Terrain* any = *std::ranges::find_if(quarters, [](auto* one) { return one != nullptr; });
    if (count >= 2) add(*any, cell);
    return;
  }
  for (std::size_t i = 0; i < 4; ++i) {
    if (quarters[i] != nullptr) add(*quarters[i], quarter_of(cell, i));
  }
}

Pieces PieceMaker::of_int_value(int value) const {
  const auto found = std::ranges::find(rules_.int_values, value, &IntGridValue::value);
  const IntGridValue meaning = found != rules_.int_values.end() ? *found : IntGridValue{};
  Pieces pieces;
  if (const auto role = role_of(marks_of(rules_.marks, {meaning.name, meaning.group}, {}))) {
    add_piece(pieces, cell_owner(meaning.name, meaning.group, {}), whole_cell(), *role);
  }
  return pieces;
}

Pieces PieceMaker::of_object(const MapObject& object) const {
  const Marks marks = marks_of(rules_.marks, {object.class_name}, object.properties);
  const auto owner = [&] {
    Collider collider;
    collider.object = object.id;
    collider.name = object.name;
    collider.class_name = object.class_name;
    collider.properties = object.properties;
    return collider;
  };
  if (object.tile && object.tile->id < map_.tiles_of(*object.tile).tile_count()) {
    const Tileset& tileset = map_.tiles_of(*object.tile);
    const int id = object.tile->id;
    if (const auto shapes = shapes_of(map_, tileset.tile_info(id)); !shapes.empty()) {
      const TilePlacement placement{tile_box(object, tileset.tile(id)), object.tile->flip,
                                    static_cast<float>(std::fmod(object.shape.rotation, 360))};
      return of_shapes(shapes, *object.tile, placement, marks, owner());
    }
  }
  Pieces pieces;
  if (const auto role = role_of(marks)) add_piece(pieces, owner(), object.shape, *role);
  return pieces;
}

}  // namespace calque::detail::collision
