#pragma once

#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/geometry.hpp>
#include <calque/grid.hpp>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace calque {

class Properties;

namespace detail {
struct PropertyData;
struct PropertiesData;
}  // namespace detail

/// A file that a property names, as a path that opens from where the map's own path does.
struct FileRef {
  std::string path = {};

  friend bool operator==(const FileRef&, const FileRef&) = default;
};

/// The object that a property points at.
struct ObjectRef {
  std::string id = {};     ///< Its `MapObject::id`.
  std::string level = {};  ///< The `Level::id` of its level. Empty in Tiled maps.

  friend bool operator==(const ObjectRef&, const ObjectRef&) = default;
};

/// A rectangle of a tileset's sheet.
struct TileRef {
  int tileset = 0;   ///< An index into `Map::tilesets()`.
  Rect source = {};  ///< In pixels.

  friend bool operator==(const TileRef&, const TileRef&) = default;
};

enum class PropertyType {
  none,  ///< Absent, or left empty in the editor.
  boolean,
  integer,
  number,
  string,  ///< Enum values too.
  color,
  file,
  object,
  cell,
  tile,
  list,
  members,  ///< A value of a class.
};

/// A typed value set in an editor. Immutable and cheap to copy.
///
///     const int life = object.properties["life"].as_int(10);
///     const bool locked = object.properties["door"]["locked"].as_bool();
///
/// Each `as_` function gives its fallback for `PropertyType::none`, and throws for a type that it
/// cannot stand for. Strings such as "true" and "12" convert, since old maps have no other type.
class Property {
 public:
  Property() = default;
  template <std::same_as<bool> Bool>
  Property(Bool value) : Property(from_bool(value)) {}
  Property(int value) : Property(std::int64_t{value}) {}
  Property(std::int64_t value);
  Property(double value);
  Property(const char* value) : Property(std::string(value)) {}
  Property(std::string value);
  Property(Color value);
  Property(FileRef value);
  Property(ObjectRef value);
  Property(GridPoint value);
  Property(TileRef value);
  Property(std::vector<Property> list);
  Property(const Properties& members);

  PropertyType type() const;
  bool has_value() const { return static_cast<bool>(data_); }
  /// The name of its enum or class, if it has one.
  const std::string& class_name() const;
  Property with_class_name(std::string name) const;

  bool as_bool(bool fallback = false) const;
  int as_int(int fallback = 0) const;
  std::int64_t as_int64(std::int64_t fallback = 0) const;
  double as_number(double fallback = 0) const;
  /// Also the path of a file.
  std::string as_string(std::string_view fallback = {}) const;
  Color as_color(Color fallback = {0, 0, 0, 0}) const;
  ObjectRef as_object() const;
  GridPoint as_cell(GridPoint fallback = {}) const;
  TileRef as_tile() const;
  /// These three are valid while a copy of this property lives.
  std::span<const Property> as_list() const;
  const Properties& as_members() const;
  const Property& operator[](std::string_view member) const;

  /// Any type as text for people to read.
  std::string to_string() const;

  friend bool operator==(const Property& a, const Property& b);

 private:
  friend struct detail::Access;
  static Property from_bool(bool value);

  detail::Shared<detail::PropertyData> data_;
};

/// The properties of a map, layer, tile or object, by name and in alphabetical order. A value that
/// is cheap to copy.
///
///     Properties state = map.properties();
///     state.set("day", state["day"].as_int(1) + 1);
///     map.set_properties(state);
class Properties {
 public:
  using Entry = std::pair<std::string, Property>;

  Properties() = default;
  /// Of entries with one name, the last counts.
  explicit Properties(std::vector<Entry> entries);

  /// A property with no value when there is none of that name.
  const Property& operator[](std::string_view name) const;
  void set(std::string_view name, Property value);

  const Entry* begin() const;
  const Entry* end() const;
  bool empty() const { return begin() == end(); }

  friend bool operator==(const Properties& a, const Properties& b);

 private:
  detail::Shared<detail::PropertiesData> data_;
};

}  // namespace calque
