// LDtk saves each field twice: as `__value` for games, and as `realEditorValues` for itself.
#include <fmt/format.h>

#include <cmath>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "formats/ldtk/writer.hpp"

namespace calque::detail::ldtk {

namespace {

struct FieldValue {
  Tree for_games = {};
  Tree for_editor = {};
};

Tree editor_value(const char* kind, Tree value) {
  return Tree::object({{"id", kind}, {"params", Tree::array({std::move(value)})}});
}

FieldValue twice(const char* kind, const Tree& value) { return {value, editor_value(kind, value)}; }

/// The editor reads its own strings as if they were escaped once more.
std::string escaped_for_editor(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '\\' ? "\\\\" : c == '\n' ? "\\n" : std::string_view(&c, 1);
  }
  return escaped;
}

Tree entity_reference(const ObjectRef& to, const LevelContext& context) {
  const Tree& project = context.project;
  const std::string& level_iid = to.level.empty() ? context.level_iid : to.level;
  std::string world_iid = project["dummyWorldIid"].text();
  const Tree* level = &item_with(project["levels"], "iid", level_iid);
  for (const Tree& world : project["worlds"].children()) {
    if (const Tree& found = item_with(world["levels"], "iid", level_iid)) {
      level = &found;
      world_iid = world["iid"].text();
    }
  }
  std::string layer_iid;
  if (level_iid != context.level_iid) {
    for (const Tree& layer : (*level)["layerInstances"].children()) {
      if (item_with(layer["entityInstances"], "iid", to.id)) layer_iid = layer["iid"].text();
    }
  } else if (context.layer_iids.contains(to.id)) {
    layer_iid = context.layer_iids.at(to.id);
  }
  return Tree::object({{"entityIid", context.iid_of(to.id)},
                       {"layerIid", layer_iid},
                       {"levelIid", level_iid},
                       {"worldIid", world_iid}});
}

FieldValue tile_value(const TileRef& tile, const LevelContext& context) {
  const std::vector<Tree>& tilesets = context.project["defs"]["tilesets"].children();
  if (tile.tileset < 0 || tile.tileset >= std::ssize(tilesets)) {
    fail(ErrorCode::invalid_argument, "the project has no tileset {}", tile.tileset);
  }
  const auto [x, y, width, height] = tile.source;
  return {Tree::object({{"tilesetUid", tilesets[static_cast<std::size_t>(tile.tileset)]["uid"]},
                        {"x", x},
                        {"y", y},
                        {"w", width},
                        {"h", height}}),
          editor_value("V_String", fmt::format("{},{},{},{}", x, y, width, height))};
}

/// `type` is such as LocalEnum.Item.
void require_enum_value(std::string_view type, const std::string& value,
                        const LevelContext& context) {
  const char* list = type.starts_with("Extern") ? "externalEnums" : "enums";
  const std::string_view name = type.substr(type.find('.') + 1);
  if (item_with(item_with(context.project["defs"][list], "identifier", name)["values"], "id",
                value)) {
    return;
  }
  fail(ErrorCode::invalid_argument, "{} is not a value of {}", quote(value), name);
}

/// Throws `invalid_argument` if the property cannot stand for a value of that type.
FieldValue single_value(const Property& value, std::string_view type, const LevelContext& context) {
  if (!value.has_value()) return {};
  if (type == "Int") {
    constexpr std::int64_t most = std::int64_t{1} << 53;  // the editor runs as JavaScript
    if (value.as_int64() >= -most && value.as_int64() <= most)
      return twice("V_Int", value.as_int64());
    fail(ErrorCode::invalid_argument, "{} is beyond 2^53", value.as_int64());
  }
  if (type == "Float") {
    if (std::isfinite(value.as_number())) return twice("V_Float", value.as_number());
    fail(ErrorCode::invalid_argument, "JSON has no number {}", value.as_number());
  }
  if (type == "Bool") return twice("V_Bool", value.as_bool());
  if (type == "FilePath") return twice("V_String", context.saving.reference_to(value.as_string()));
  if (type == "Tile") return tile_value(value.as_tile(), context);
  if (type == "Color") {
    const Color color = value.as_color();
    const int rgb = color.r << 16 | color.g << 8 | color.b;
    return {fmt::format("#{:06X}", rgb), editor_value("V_Int", rgb)};
  }
  if (type == "Point") {
    const auto [x, y] = value.as_cell();
    return {Tree::object({{"cx", x}, {"cy", y}}),
            editor_value("V_String", fmt::format("{},{}", x, y))};
  }
  if (type == "EntityRef") {
    const ObjectRef to = value.as_object();
    if (to.id.empty()) return {};
    return {entity_reference(to, context), editor_value("V_String", context.iid_of(to.id))};
  }
  const std::string text = value.as_string();
  if (type.find('.') != std::string_view::npos) require_enum_value(type, text, context);
  return {text, editor_value("V_String", escaped_for_editor(text))};
}

void set_field(Tree& field, const Property& value, const LevelContext& context) {
  const std::string type = field["__type"].text();
  FieldValue all{Tree::array(), Tree::array()};
  if (type.starts_with("Array<")) {
    for (const Property& item : value.as_list()) {
      FieldValue one = single_value(item, type.substr(6, type.size() - 7), context);
      all.for_games.add(std::move(one.for_games));
      all.for_editor.add(std::move(one.for_editor));
    }
  } else {
    FieldValue one = single_value(value, type, context);
    all.for_games = std::move(one.for_games);
    if (one.for_editor) all.for_editor.add(std::move(one.for_editor));
  }
  field.set("__value", std::move(all.for_games));
  field.set("realEditorValues", std::move(all.for_editor));
  if (field["__tile"]) field.set("__tile", type == "Tile" ? field["__value"] : Tree());
}

Tree default_value(const Tree& definition) {
  const std::string& type = definition["__type"].text();
  if (type.starts_with("Array<")) return Tree::array();
  const std::vector<Tree>& given = definition["defaultOverride"]["params"].children();
  const auto number =
      static_cast<int>(std::clamp(given.empty() ? 0 : given[0].number(), 0.0, 0x1p24 - 1));
  if (type == "Color") return fmt::format("#{:06X}", number);
  if (!given.empty() && type != "Tile" && type != "Point") return Tree(given[0]);
  if (definition["canBeNull"].text() == "true") return {};
  if (type == "Bool") return false;
  return type == "Int" || type == "Float" ? Tree(0) : Tree();
}

}  // namespace

Tree default_field(const Tree& definition) {
  return Tree::object({{"__identifier", definition["identifier"].text()},
                       {"__type", definition["__type"].text()},
                       {"__value", default_value(definition)},
                       {"__tile", {}},
                       {"defUid", definition["uid"]},
                       {"realEditorValues", Tree::array()}});
}

void write_fields(Tree& owner, const Tree& definitions, const Properties& loaded,
                  const Properties& now, LevelContext& context) {
  std::set<std::string> changed;
  for (const Properties* side : {&loaded, &now}) {
    for (const auto& entry : *side) {
      if (loaded[entry.first] != now[entry.first]) changed.insert(entry.first);
    }
  }
  for (const std::string& name : changed) {
    const Tree& old = item_with(owner["fieldInstances"], "__identifier", name);
    const Tree& definition = item_with(definitions, "identifier", name);
    try {
      if (!old && !definition)
        fail(ErrorCode::invalid_argument, "the project defines no such field");
      Tree field = old ? old : default_field(definition);
      set_field(field, now[name], context);
      if (!owner["fieldInstances"]) owner.set("fieldInstances", Tree::array());
      std::vector<Tree>& fields = owner.find("fieldInstances")->children();
      const auto found = std::ranges::find_if(
          fields, [&](const Tree& other) { return other["__identifier"].text() == name; });
      if (found != fields.end()) {
        *found = std::move(field);
      } else {
        owner.find("fieldInstances")->add(std::move(field));
      }
    } catch (const Error& error) {
      context.saving.lose(
          fmt::format("the property {} is not saved: {}", quote(name), error.what()));
    }
  }
}

}  // namespace calque::detail::ldtk
