#include "formats/tiled/properties.hpp"

#include <cmath>

#include "core/parse.hpp"
#include "formats/tiled/color.hpp"

namespace calque::detail::tiled {

namespace {

/// A project file spells it one way, and a map another.
std::string custom_type_of(const Node& property) {
  return property["propertytype"].or_else(property["propertyType"]).string();
}

std::vector<Use> uses_of(const Node& type) {
  using enum Use;
  const Node listed = type["useAs"];
  if (!listed) return {property, map, layer, object, tile, tileset, wang_color, wang_set};
  std::vector<Use> uses;
  for (const Node& word : listed.items()) {
    const auto use = word.choice<Use>(
        {"property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset"});
    if (use) uses.push_back(*use);
  }
  return uses;
}

/// What the members of a class are in JSON, which gives them no type.
std::string_view evident_type(const Node& value) {
  switch (value.kind()) {
    case NodeKind::object:
      return "class";
    case NodeKind::array:
      return "list";
    case NodeKind::boolean:
      return "bool";
    case NodeKind::number:
      return value.text().find_first_of(".eE") == std::string_view::npos ? "int" : "float";
    default:
      return "string";
  }
}

/// As in Tiled, a value that is not of its type does not stop the map: it stays a string.
Property scalar(const Node& value, std::string_view type) {
  const std::string_view text = value.text();
  if (type == "bool") {
    if (const auto flag = parse_bool(value.text("false"))) return *flag;
  } else if (type == "int" || type == "float") {
    if (const auto exact = parse_integer(text); exact && type == "int") return *exact;
    if (const auto number = parse_number(value.text("0"))) {
      const bool whole =
          type == "int" && *number == std::floor(*number) && std::abs(*number) < 0x1p63;
      return whole ? Property(static_cast<std::int64_t>(*number)) : Property(*number);
    }
  } else if (type == "color") {
    if (const auto color = color_from(value.text("#00000000"))) return *color;
  } else if (type == "file") {
    return FileRef{text.empty() ? "" : value.path()};
  } else if (type == "object") {
    return ObjectRef{text == "0" ? "" : value.string()};
  }
  return value.string();
}

}  // namespace

std::string class_of(const Node& node) { return node["class"].string(node["type"].text()); }

PropertyReader::PropertyReader(Session& session) : session_(session) {
  if (session.options().project.empty()) return;
  project_ = session.open(session.options().project);
  for (const Node& type : project_->root()["propertyTypes"].items()) {
    if (type["type"].text() != "class") continue;
    for (const Use use : uses_of(type)) {
      classes_.emplace(std::pair(type["name"].string(), use), Class{type});
    }
  }
}

Properties PropertyReader::of(const Node& owner, const std::string& class_name, Use use) {
  return overlay(defaults(class_name, use), own(owner), owner);
}

Properties PropertyReader::read(const Node& list, const Node& types, std::size_t depth) {
  std::map<std::string_view, std::string_view> type_of;
  for (const Node& type : types.items()) type_of[type.name()] = type.text();
  std::vector<Properties::Entry> entries;
  for (const Node& item : list.items()) {
    if (list.kind() == NodeKind::object) {
      entries.emplace_back(item.name(), convert(item, type_of[item.name()], {}, depth));
    } else if (!list.is_xml() || item.name() == "property") {
      entries.emplace_back(item["name"].text(), typed(item, depth));
    }
  }
  return Properties(std::move(entries));
}

Properties PropertyReader::defaults(const std::string& class_name, Use use, std::size_t depth) {
  const auto found = classes_.find({class_name, use});
  if (found == classes_.end()) return {};
  Class& type = found->second;
  if (!type.defaults) {
    const Node members = type.definition["members"];
    type.defaults = read(members, type.definition["propertytypes"], depth);
  }
  return *type.defaults;
}

Properties PropertyReader::overlay(const Properties& below, const Properties& above,
                                   const Node& where) {
  if (below.empty() || above.empty()) return below.empty() ? above : below;
  std::vector<Properties::Entry> entries(below.begin(), below.end());
  for (const auto& [name, value] : entries) session_.items.take(1 + name.size() / 64, where);
  entries.insert(entries.end(), above.begin(), above.end());
  return Properties(std::move(entries));
}

Property PropertyReader::typed(const Node& property, std::size_t depth) {
  // In XML, whatever is more than a line of text is inside the element.
  const std::string_view type = property["type"].text();
  const bool inside =
      property.is_xml() && (type == "class" || type == "list" || !property["value"]);
  return convert(inside ? property : property["value"], type, custom_type_of(property), depth);
}

Property PropertyReader::convert(const Node& value, std::string_view type,
                                 const std::string& class_name, std::size_t depth) {
  session_.items.take(1, value);
  session_.require_nesting(depth, value);
  if (type.empty() || value.kind() == NodeKind::object || value.kind() == NodeKind::array) {
    type = evident_type(value);
  }
  if (type == "list") return list_of(value, depth + 1);
  if (type == "file" && value && !value.is_xml()) file_values[value.file()].insert(value.offset());
  if (type != "class") return scalar(value, type).with_class_name(class_name);
  const Properties members = value.is_xml()
                                 ? read(value["properties"], value["propertytypes"], depth + 1)
                                 : json_members(value, class_name, depth + 1);
  return Property(overlay(defaults(class_name, Use::property, depth + 1), members, value))
      .with_class_name(class_name);
}

Property PropertyReader::list_of(const Node& items, std::size_t depth) {
  std::vector<Property> list;
  for (const Node& item : items.items()) {
    const bool has_type =
        item.is_xml() || (item.kind() == NodeKind::object && item["type"] && item["value"]);
    list.push_back(has_type ? typed(item, depth) : convert(item, {}, {}, depth));
  }
  return list;
}

Properties PropertyReader::json_members(const Node& object, const std::string& class_name,
                                        std::size_t depth) {
  std::map<std::string_view, Node> declared;
  if (const auto found = classes_.find({class_name, Use::property}); found != classes_.end()) {
    for (const Node& member : found->second.definition["members"].items()) {
      declared.emplace(member["name"].text(), member);
    }
  }
  std::vector<Properties::Entry> entries;
  for (const Node& value : object.items()) {
    const auto found = declared.find(value.name());
    entries.emplace_back(value.name(), found == declared.end()
                                           ? convert(value, {}, {}, depth)
                                           : convert(value, found->second["type"].text(),
                                                     custom_type_of(found->second), depth));
  }
  return Properties(std::move(entries));
}

}  // namespace calque::detail::tiled
