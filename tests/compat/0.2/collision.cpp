// Everything that release 0.2 added to collision.
#include <calque/calque.hpp>

#include "../0.1/check.hpp"

using namespace calque;

// A game's own names, which the library must not take.
struct Hit {};
struct Contact {};
struct Push {};

namespace {

void named_shapes_of_tiles() {
  Tileset tiles(Image::from_premultiplied({1, 1}, {0xFFFFFFFF}), {.tile_size = {1, 1}});
  const TileInfo::ShapeInfo point{
      .name = "point", .class_name = "spike", .properties = Properties({{"damage", 3}})};
  tiles.set_tile_info(0, {.shapes = {{.box = {0, 0, 1, 1}}}, .shape_infos = {point}});
  Map map(Grid{.cell_size = {1, 1}}, {1, 1});
  map.add_tileset({.tiles = tiles});
  map.set_cell({0, 0}, map.add_layer({}), Cell(0));
  const Collider found = map.colliders(map.bounds()).at(0);
  check(found.name == "point" && found.class_name == "spike");
  check(found.properties["damage"].as_int() == 3);
}

}  // namespace

int main() {
  named_shapes_of_tiles();
  static_assert(have_defaults<Map::Hit, Map::Push, Slide::Contact, Hit, Contact, Push>);

  Map map(Grid{}, {20, 10});
  map.add_layer({.kind = LayerKind::objects, .name = "Things"});
  Properties properties;
  properties.set("friction", 2);
  const auto add = [&](const char* class_name, const Shape& shape) {
    return map.add_object(
        "Things",
        {.name = "a", .class_name = class_name, .shape = shape, .properties = properties});
  };
  const MapObject floor = add("earth", {.box = {0, 100, 320, 10}});
  add("earth", {.box = {20, 98, 10, 2}});
  add("earth", {.kind = ShapeKind::polygon,
                .box = {50, 80, 20, 20},
                .points = {{0, 20}, {20, 0}, {20, 20}}});
  add("coin", {.box = {40, 94, 4, 4}});
  MapObject lift = add("lift", {.box = {200, 50, 30, 4}});

  CollisionOptions rules{.solid = {"earth"},
                         .edges = false,
                         .max_slope = 46,
                         .step_height = 2,
                         .one_way = {"lift"},
                         .drop_through = false,
                         .sensors = {"coin"},
                         .contacts = true,
                         .push_out = true,
                         .carry = true,
                         .ignore = ""};
  const Slide slide = map.move_and_slide({0, 90.5, 10, 10}, {50, 1}, rules);
  check(slide.box == Box{50, 80, 10, 10} && slide.bottom);
  const Slide::Contact& contact = slide.contacts.at(0);
  check(contact.normal == Point{0, -1} && contact.collider.object == floor.id);
  check(contact.collider.name == "a" && contact.collider.class_name == "earth");
  check(contact.collider.properties["friction"].as_int() == 2 && !contact.collider.one_way);
  check(slide.sensors.size() == 1 && map.sensors(map.bounds(), rules).size() == 1);

  const std::optional<Map::Hit> ray = map.cast_ray({210, 0}, {0, 100}, rules);
  check(ray && ray->collider.one_way && ray->normal == Point{0, -1} && ray->fraction == 0.5);
  check(ray && ray->point == Point{210, 50});
  const std::optional<Map::Hit> cast = map.cast_box({210, 0, 10, 10}, {0, 100}, rules);
  Box rider = cast ? cast->box : Box{};
  check(rider == Box{210, 40, 10, 10});
  check(!map.cast_ray({}, {9, 9}) && !map.cast_box({}, {9, 9}) && map.sensors({}).empty());

  const Map::Push push = map.move_solid(lift, {5, -5}, {&rider}, rules).at(0);
  check(push.carried && !push.pushed && !push.crushed && rider == Box{215, 35, 10, 10});
  check(map.move_solid(lift, {}, {}).empty());

  rules.drop_through = true;
  check(map.move_and_slide(rider, {0, 99}, rules).box.bottom() == 100);
  rules.ignore = floor.id;
  check(!map.move_and_slide(rider, {0, 99}, rules).bottom);
}
