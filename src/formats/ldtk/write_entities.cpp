#include <fmt/format.h>

#include <cmath>

#include "core/parse.hpp"
#include "formats/ldtk/writer.hpp"

namespace calque::detail::ldtk {

namespace {

class EntityWriter {
 public:
  EntityWriter(const Tree& layer, Point in_world, LevelContext& context)
      : cell_side_(layer["__gridSize"].number(16)), in_world_(in_world), context_(context) {}

  /// A null Tree if the project defines no such entity.
  Tree create(const MapObject& object) {
    const Tree& definition =
        definition_of(object.class_name.empty() ? object.name : object.class_name);
    if (!definition) {
      lose(object, "is left out, as the project defines no such entity");
      return {};
    }
    const bool has_tile = definition["tileRect"].kind() == NodeKind::object;
    Tree entity = Tree::object(
        {{"__identifier", definition["identifier"]},
         {"__grid", {}},
         {"__pivot", Tree::array({definition["pivotX"].number(), definition["pivotY"].number()})},
         {"__tags", definition["tags"] ? definition["tags"] : Tree::array()},
         {"__tile", has_tile ? definition["tileRect"] : Tree()},
         {"__smartColor", definition["color"].text()},
         {"iid", context_.iid_of(object.id)},
         {"width", {}},
         {"height", {}},
         {"defUid", definition["uid"]},
         {"px", {}}});
    Tree& fields = entity.set("fieldInstances", Tree::array());
    for (const Tree& field : definition["fieldDefs"].children()) {
      fields.add(default_field(field));
    }
    const std::string& layout = context_.project["worldLayout"].text();
    if (layout == "Free" || layout == "GridVania") {
      entity.set("__worldX", in_world_.x);
      entity.set("__worldY", in_world_.y);
    }
    place(entity, object);
    write_fields(entity, definition["fieldDefs"], {}, object.properties, context_);
    report(object, definition["identifier"].text());
    return entity;
  }

  void update(Tree& entity, const MapObject& old, const MapObject& now) {
    if (old.shape.box != now.shape.box) place(entity, now);
    write_fields(entity, definition_of(old.class_name)["fieldDefs"], old.properties, now.properties,
                 context_);
    report(now, old.name);
    if (old.tags != now.tags || old.icon != now.icon)
      lose(now, "keeps the project's tags and icon");
  }

 private:
  const Tree& definition_of(std::string_view identifier) const {
    return item_with(context_.project["defs"]["entities"], "identifier", identifier);
  }

  void lose(const MapObject& object, std::string_view what) {
    const std::string& name = object.class_name.empty() ? object.name : object.class_name;
    context_.saving.lose(fmt::format("an object {} {}", quote(name), what));
  }

  void report(const MapObject& object, const std::string& identifier) {
    if (object.shape.kind != ShapeKind::rectangle || object.shape.rotation != 0 || object.tile ||
        object.text || !object.visible || object.opacity != 1 ||
        (!object.name.empty() && object.name != identifier)) {
      lose(object, "keeps only its box and its fields, which are all that an entity has");
    }
  }

  void place(Tree& entity, const MapObject& object) {
    const Box& box = object.shape.box;
    const std::vector<Tree>& pivot = entity["__pivot"].children();
    const auto part = [&](std::size_t axis) {
      return pivot.size() == 2 ? pivot[axis].number() : 0;
    };
    const std::array exact{box.x.pixels() + box.width.pixels() * part(0),
                           box.y.pixels() + box.height.pixels() * part(1), box.width.pixels(),
                           box.height.pixels()};
    std::array<double, 4> rounded{};
    for (std::size_t i = 0; i < exact.size(); ++i) {
      rounded[i] = i < 2 ? std::round(exact[i]) : std::max(std::round(exact[i]), 0.0);
      if (std::abs(rounded[i] - exact[i]) > 0.01) lose(object, "is rounded to whole pixels");
    }
    const auto [x, y, width, height] = rounded;
    const std::vector<Tree> old = entity["px"].children();
    for (std::size_t axis = 0; const char* name : {"__worldX", "__worldY"}) {
      const double from = old.size() == 2 ? old[axis].number() : 0;
      if (entity[name]) entity.set(name, entity[name].number() + rounded[axis] - from);
      ++axis;
    }
    entity.set("px", Tree::array({x, y}));
    entity.set("__grid", Tree::array({std::floor(x / cell_side_), std::floor(y / cell_side_)}));
    entity.set("width", width);
    entity.set("height", height);
  }

  double cell_side_;
  Point in_world_;
  LevelContext& context_;
};

}  // namespace

void write_entities(Tree& layer, const ObjectList& loaded, const ObjectList& now, Point in_world,
                    LevelContext& context) {
  if (&loaded == &now) return;
  if (!layer["entityInstances"]) layer.set("entityInstances", Tree::array());
  Tree& list = *layer.find("entityInstances");
  std::vector<Tree> entities = list.take([](const Tree&) { return true; });
  std::map<std::string, std::size_t> place_of;
  loaded.for_each(
      {}, [&](const StoredObject& old) { place_of.emplace(old.object.id, place_of.size()); });

  EntityWriter writer(layer, in_world, context);
  std::vector<Tree> written;
  now.for_each({}, [&](const StoredObject& stored) {
    const MapObject& object = stored.object;
    const StoredObject* old = loaded.find(object.id);
    if (old == nullptr || old->object.class_name != object.class_name) {
      if (Tree entity = writer.create(object)) written.push_back(std::move(entity));
      return;
    }
    Tree& entity = written.emplace_back(std::move(entities[place_of[object.id]]));
    if (!same_object(old->object, object)) writer.update(entity, old->object, object);
  });
  list.refill(std::move(written));
}

}  // namespace calque::detail::ldtk
