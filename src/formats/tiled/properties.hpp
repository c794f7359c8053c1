#pragma once

#include <calque/properties.hpp>
#include <map>
#include <set>

#include "formats/session.hpp"

namespace calque::detail::tiled {

/// What a class of a project may be used as.
enum class Use { property, map, layer, object, tile, tileset, wang_color, wang_set };

/// Reads custom properties, with the defaults of their classes if a project file was given.
class PropertyReader {
 public:
  explicit PropertyReader(Session& session);

  /// The properties that are set on `owner` itself.
  Properties own(const Node& owner) { return read(owner["properties"], owner["propertytypes"], 0); }
  /// The properties of `owner`, with the defaults of its class for those that it does not set.
  Properties of(const Node& owner, const std::string& class_name, Use use);
  /// `types` is the separate list of types that JSON had before Tiled 1.2.
  Properties read(const Node& list, const Node& types, std::size_t depth);
  /// Empty unless the project has a class of that name for that use.
  Properties defaults(const std::string& class_name, Use use, std::size_t depth = 0);
  Properties overlay(const Properties& below, const Properties& above, const Node& where);

  /// For each JSON file, by its path: the offsets of the values that are paths.
  std::map<std::string, std::set<std::size_t>> file_values;

 private:
  struct Class {
    Node definition;
    std::optional<Properties> defaults = {};
  };

  /// Reads a node that has a `type` and a `value`.
  Property typed(const Node& property, std::size_t depth);
  Property convert(const Node& value, std::string_view type, const std::string& class_name,
                   std::size_t depth);
  Property list_of(const Node& items, std::size_t depth);
  Properties json_members(const Node& object, const std::string& class_name, std::size_t depth);

  Session& session_;
  std::unique_ptr<Document> project_;
  std::map<std::pair<std::string, Use>, Class> classes_;
};

/// Tiled 1.9 alone says "class" for objects and tiles; the others say "type".
std::string class_of(const Node& node);

}  // namespace calque::detail::tiled
