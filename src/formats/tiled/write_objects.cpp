#include "formats/tiled/write_objects.hpp"

#include "core/tile_layer_data.hpp"
#include "core/tileset_data.hpp"
#include "formats/tiled/syntax.hpp"
#include "map/tile_stacks.hpp"

namespace calque::detail::tiled {

namespace {

constexpr std::array geometry_names{"x",       "y",     "width",   "height",  "rotation", "gid",
                                    "ellipse", "point", "capsule", "polygon", "polyline"};

bool only_moved(const MapObject& old, const MapObject& now) {
  Shape moved = old.shape;
  moved.box = moved.box.moved(now.shape.box.position() - moved.box.position());
  return moved == now.shape && old.tile == now.tile && old.text.has_value() == now.text.has_value();
}

class ObjectWriter {
 public:
  ObjectWriter(TilesetList& tilesets, Describer& describer)
      : tilesets_(tilesets), describer_(describer) {}

  Tree create(const MapObject& object) { return describer_.create(describe(object)); }

  void update(Tree& part, const MapObject& old, const MapObject& now) {
    const bool renumbered = now.tile && tilesets_.renumbered();
    if (!renumbered && same_object(old, now)) return;
    // An object cannot take away its template's shape, tile or text.
    if (part["template"] &&
        (old.shape.kind != now.shape.kind || (old.tile && !now.tile) || (old.text && !now.text))) {
      part.replace(create(now));
      return;
    }
    const bool moved = !renumbered && only_moved(old, now);
    MapObject placed = now;
    if (moved) placed.shape = old.shape;
    if (moved) placed.anchor = old.anchor;
    // The reader worked this anchor out from the old rotation. The game did not set it.
    if (!moved && now.anchor == old.anchor && now.shape.kind < ShapeKind::polygon) {
      placed.anchor = {};
    }
    Tree before = describe(old);
    if (moved) {
      move(part, describer_.unslanted(now.shape.box.position() - old.shape.box.position()));
    } else if (renumbered || old.tile != now.tile || !is_as_described(part, old)) {
      for (const char* name : geometry_names) forget(name, part, before);
    }
    // With another class or tile it inherits other things, so it must say all that it has.
    if (old.class_name != now.class_name || old.tile != now.tile) {
      forget("properties", part, before);
      before.erase("type");
    }
    describer_.update(part, before, describe(placed));
    if (!part.is_element()) spell_out(part, describe(placed), moved);
  }

 private:
  Tree describe(const MapObject& object) {
    if (!object.tile) return describer_.object(object);
    const std::uint32_t gid = tilesets_.gid(*object.tile);
    return describer_.object(object, gid, tilesets_.about(*object.tile));
  }

  static void forget(std::string_view name, Tree& part, Tree& before) {
    part.erase(name);
    before.erase(name);
  }

  /// JSON fills in what a description leaves out, so a forgotten 0 does not count as a change.
  static void spell_out(Tree& part, const Tree& described, bool moved) {
    if (moved || part["template"]) return;
    for (const char* name : {"x", "y", "width", "height", "rotation"}) {
      if (!part[name]) part.set(name, described[name]);
    }
  }

  static void move(Tree& part, Point by) {
    if (by.x != 0) part.set("x", Coord(part["x"].number()) + by.x);
    if (by.y != 0) part.set("y", Coord(part["y"].number()) + by.y);
  }

  /// The reader turns some objects into others that look the same.
  bool is_as_described(const Tree& part, const MapObject& object) const {
    const Orientation orientation = describer_.saving().map.grid.orientation;
    if (part["width"].number() < 0 || part["height"].number() < 0) return false;
    return object.tile ? orientation != Orientation::hexagonal
                       : !describer_.slants() && !part["gid"];
  }

  TilesetList& tilesets_;
  Describer& describer_;
};

}  // namespace

void write_objects(Tree& layer, const ObjectList& loaded, const ObjectList& now,
                   TilesetList& tilesets, Describer& describer) {
  std::vector<Tree> parts = take_list(layer, "objects", "object");
  std::map<std::string, std::size_t> place_of;
  loaded.for_each(
      {}, [&](const StoredObject& old) { place_of.emplace(old.object.id, place_of.size()); });
  // Objects that have no id in the file get theirs by counting, which must not shift.
  const Saving& saving = describer.saving();
  const bool needs_ids = &loaded != &now || (saving.source != nullptr &&
                                             data_of(saving.source->loaded).next_object_id !=
                                                 describer.next_object_id());

  ObjectWriter writer(tilesets, describer);
  std::vector<Tree> written;
  now.for_each({}, [&](const StoredObject& stored) {
    const MapObject& object = stored.object;
    const StoredObject* old = loaded.find(object.id);
    if (old == nullptr) {
      written.push_back(writer.create(object));
      return;
    }
    Tree& part = written.emplace_back(std::move(parts[place_of[object.id]]));
    writer.update(part, old->object, object);
    if (needs_ids && part["id"].text() != object.id) part.set("id", describer.object_id(object.id));
  });
  refill_list(layer, "objects", std::move(written));
}

std::vector<Tree> tiles_as_objects(const LayerContent& content, bool all, TilesetList& tilesets,
                                   Describer& describer) {
  ObjectWriter writer(tilesets, describer);
  std::vector<Tree> objects;
  const auto add = [&](const LooseTile& tile) {
    if (tilesets.gid(tile.cell) == 0) return;
    objects.push_back(writer.create({.id = describer.new_object_id(),
                                     .shape = {.box = tile.box, .rotation = tile.degrees},
                                     .opacity = opacity_of({.alpha = tile.alpha}),
                                     .tile = tile.cell}));
  };
  for (const TileLayer& plane : all ? std::span(content.planes) : std::span<const TileLayer>()) {
    for_each_filled(Access::data(plane)->cells, all_cells, [&](GridPoint at, CellWord word) {
      const Cell cell = unpack(word);
      const Tile* art = data_of(describer.saving().map.tiles_of(cell)).find(cell.id);
      if (art == nullptr) return;
      const auto [box, flip, degrees] = Access::data(plane)->place(*art, cell.flip);
      add({Cell(cell.id, flip, cell.tileset),
           box.moved(content.grid.cell_box(at).position() + content.planes_offset), degrees});
    });
  }
  content.loose.for_each(add);
  return objects;
}

}  // namespace calque::detail::tiled
