#include <algorithm>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

MapObject moved_by(MapObject object, Point by) {
  object.shape.box = object.shape.box.moved(by);
  return object;
}

bool matches(const MapObject& object, const ObjectQuery& query) {
  const auto fits = [](const std::string& wanted, const std::string& value) {
    return wanted.empty() || wanted == value;
  };
  return fits(query.id, object.id) && fits(query.name, object.name) &&
         fits(query.class_name, object.class_name);
}

Size text_size(const MapObject& object) {
  const Box& box = object.shape.box;
  return {box.width.ceil(), box.height.ceil()};
}

/// Puts an object given in map pixels into its layer, in place of `old` if there is one.
void store(MapData& map, const MapObject& object, const StoredObject* old) {
  const auto layer = static_cast<std::size_t>(object.layer);
  if (object.tile) {
    map.tileset(object.tile->tileset).tiles.tile(object.tile->id);  // throws unless both exist
  }
  StoredObject stored{moved_by(object, -map.inherited(layer).offset)};
  const bool same_picture =
      old != nullptr && old->object.tile == object.tile && old->object.text == object.text;
  if (same_picture) stored.gap = old->gap;
  if (same_picture && text_size(old->object) == text_size(object)) {
    stored.text = old->text;
  } else if (object.text) {
    stored.text = paint_text(*object.text, text_size(object));
  }
  map.contents[layer].edit().objects.put(std::move(stored));
  map.object_changed(layer, object.id);
}

const StoredObject& stored_for(const MapData& map, std::size_t layer, const MapObject& object) {
  const StoredObject* found = map.contents[layer]->objects.find(object.id);
  if (found == nullptr) {
    fail(ErrorCode::out_of_range, "the layer {} has no object with the id {}",
         quote(map.layers[layer].name), quote(object.id));
  }
  return *found;
}

/// Calls `visit` for the objects that may match, from the narrowest index, while it returns true.
void for_each_candidate(const ObjectList& list, const ObjectQuery& query,
                        const std::optional<Box>& area,
                        const std::function<bool(const StoredObject&)>& visit) {
  using Field = ObjectList::Field;
  if (!query.id.empty()) {
    list.for_each_with(Field::id, query.id, visit);
  } else if (area || (query.name.empty() && query.class_name.empty())) {
    list.for_each(area, visit);
  } else if (!query.name.empty()) {
    list.for_each_with(Field::name, query.name, visit);
  } else {
    list.for_each_with(Field::class_name, query.class_name, visit);
  }
}

/// Stops looking once it has `enough`.
std::vector<MapObject> find_objects(const MapData& map, const ObjectQuery& query,
                                    std::size_t enough) {
  std::vector<MapObject> found;
  for (std::size_t layer = 0; layer < map.layers.size() && found.size() < enough; ++layer) {
    if (map.layers[layer].kind != LayerKind::objects) continue;
    if (!query.layer.empty() && !map.layer_flag(layer, {}, {&query.layer, 1})) continue;
    const Point offset = map.inherited(layer).offset;
    const auto area = query.area ? std::optional(query.area->moved(-offset)) : std::nullopt;
    for_each_candidate(map.contents[layer]->objects, query, area, [&](const StoredObject& stored) {
      if (matches(stored.object, query) && (!area || stored.object.shape.overlaps(*area))) {
        found.push_back(moved_by(stored.object, offset));
        found.back().layer = static_cast<int>(layer);
      }
      return found.size() < enough;
    });
  }
  return found;
}

}  // namespace

std::vector<MapObject> Map::objects(const ObjectQuery& query) const {
  if (!query.layer.empty()) index_of(query.layer);  // throws unless it exists
  return find_objects(*data_, query, SIZE_MAX);
}

MapObject Map::object(std::string_view name) const {
  const std::string wanted(name);
  std::vector<MapObject> found = find_objects(*data_, {.name = wanted}, 1);
  if (found.empty()) found = find_objects(*data_, {.class_name = wanted}, 1);
  if (found.empty() || name.empty()) {
    fail(ErrorCode::out_of_range, "the map has no object with the name or class {}", quote(name));
  }
  return std::move(found[0]);
}

MapObject Map::add_object(LayerId layer, MapObject object) {
  object.layer = static_cast<int>(index_of_one(layer, LayerKind::objects));
  MapData& data = data_.edit();
  object.id = std::to_string(data.next_object_id++);
  store(data, object, nullptr);
  return object;
}

void Map::set_object(const MapObject& object) {
  const std::size_t layer = index_of_one(object.layer, LayerKind::objects);
  MapData& data = data_.edit();
  store(data, object, &stored_for(data, layer, object));
}

void Map::remove_object(const MapObject& object) {
  const std::size_t layer = index_of_one(object.layer, LayerKind::objects);
  stored_for(*data_, layer, object);  // throws unless it exists
  MapData& data = data_.edit();
  data.contents[layer].edit().objects.remove(object.id);
  data.object_changed(layer, object.id);
}

}  // namespace calque
