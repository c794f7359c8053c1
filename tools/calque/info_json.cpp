#include <nlohmann/json.hpp>

#include "describe.hpp"
#include "levels.hpp"

namespace calque::command {

namespace {

using Json = nlohmann::json;

/// Whole numbers are written without a fraction.
Json encode(Coord value) {
  if (value.steps() % Coord::steps_per_pixel == 0) return value.steps() / Coord::steps_per_pixel;
  return value.pixels();
}

Json encode(Point point) { return {{"x", encode(point.x)}, {"y", encode(point.y)}}; }
Json encode(Size size) { return {{"width", size.width}, {"height", size.height}}; }

Json encode(const Box& box) {
  return {{"x", encode(box.x)},
          {"y", encode(box.y)},
          {"width", encode(box.width)},
          {"height", encode(box.height)}};
}

Json encode(const Rect& rect) { return encode(rect.to_box()); }

Json encode(const Properties& properties);
Json encode(const Property& property);
Json encode(const MapLayer& layer);
Json encode(const MapTileset& tileset);
Json encode(const MapObject& object);
Json encode(const Level& level);
Json encode(const Warning& warning);

template <class Range>
Json encode_all(const Range& range) {
  Json list = Json::array();
  for (const auto& each : range) list.push_back(encode(each));
  return list;
}

Json encode(const Property& property) {
  switch (property.type()) {
    case PropertyType::none:
      return nullptr;
    case PropertyType::boolean:
      return property.as_bool();
    case PropertyType::integer:
      return std::stoll(property.to_string());  // All 64 bits.
    case PropertyType::number:
      return property.as_number();
    case PropertyType::string:
    case PropertyType::file:
      return property.as_string();
    case PropertyType::color:
      return hex_of(property.as_color());
    case PropertyType::object:
      return {{"object", property.as_object().id}, {"level", property.as_object().level}};
    case PropertyType::cell:
      return {{"x", property.as_cell().x}, {"y", property.as_cell().y}};
    case PropertyType::tile:
      return {{"tileset", property.as_tile().tileset},
              {"source", encode(property.as_tile().source)}};
    case PropertyType::list:
      return encode_all(property.as_list());
    case PropertyType::members:
      return encode(property.as_members());
  }
  return nullptr;
}

Json encode(const Properties& properties) {
  Json members = Json::object();
  for (const auto& [name, value] : properties) members[name] = encode(value);
  return members;
}

/// What layers, tilesets and objects have in common, added to `json`.
template <class Part>
Json with_identity(const Part& part, Json json) {
  json["name"] = part.name;
  json["class"] = part.class_name;
  json["properties"] = encode(part.properties);
  return json;
}

Json encode(const MapLayer& layer) {
  return with_identity(layer, {{"kind", name_of(layer.kind)},
                               {"parent", layer.parent < 0 ? Json() : Json(layer.parent)},
                               {"visible", layer.visible},
                               {"opacity", layer.opacity},
                               {"offset", encode(layer.offset)},
                               {"parallax", {{"x", layer.parallax.x}, {"y", layer.parallax.y}}}});
}

Json encode(const MapTileset& tileset) {
  return with_identity(tileset, {{"file", tileset.file},
                                 {"image", tileset.image_file},
                                 {"tile_count", tileset.tiles.tile_count()},
                                 {"tile_size", encode(tileset.tiles.tile_size())}});
}

Json encode(const MapObject& object) {
  return with_identity(object, {{"id", object.id},
                                {"kind", kind_of(object)},
                                {"layer", object.layer},
                                {"visible", object.visible},
                                {"position", encode(object.position())},
                                {"bounds", encode(object.shape.bounds())}});
}

Json encode(const Level& level) {
  const Map& map = level.map;
  return {{"name", level.name},
          {"class", map.class_name()},
          {"world", level.world},
          {"position", encode(level.position)},
          {"orientation", name_of(map.grid().orientation)},
          {"infinite", map.infinite()},
          {"cell_size", encode(map.grid().cell_size)},
          {"cells", encode(map.cell_bounds())},
          {"bounds", encode(map.bounds())},
          {"background", hex_of(map.background())},
          {"properties", encode(map.properties())},
          {"layers", encode_all(map.layers())},
          {"tilesets", encode_all(map.tilesets())},
          {"objects", encode_all(map.objects())}};
}

Json encode(const Warning& warning) {
  return {{"kind", name_of(warning.kind)}, {"file", warning.file}, {"message", warning.message}};
}

}  // namespace

std::string json_of(const World& world, const std::string& path) {
  const Json all{{"file", path},
                 {"properties", encode(world.properties)},
                 {"levels", encode_all(world.levels)},
                 {"warnings", encode_all(all_warnings(world))}};
  constexpr bool only_ascii = true;  // So that no control character reaches a terminal.
  return all.dump(2, ' ', only_ascii, Json::error_handler_t::replace);
}

}  // namespace calque::command
