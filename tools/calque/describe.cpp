#include "describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace calque::command {

std::string_view name_of(Orientation orientation) {
  switch (orientation) {
    case Orientation::orthogonal:
      return "orthogonal";
    case Orientation::isometric:
      return "isometric";
    case Orientation::staggered:
      return "staggered";
    case Orientation::hexagonal:
      return "hexagonal";
    case Orientation::oblique:
      return "oblique";
  }
  return {};
}

std::string_view name_of(LayerKind kind) {
  switch (kind) {
    case LayerKind::tiles:
      return "tiles";
    case LayerKind::objects:
      return "objects";
    case LayerKind::image:
      return "image";
    case LayerKind::group:
      return "group";
  }
  return {};
}

std::string_view name_of(WarningKind kind) {
  switch (kind) {
    case WarningKind::missing_file:
      return "missing_file";
    case WarningKind::unknown_tile:
      return "unknown_tile";
    case WarningKind::unsupported:
      return "unsupported";
  }
  return {};
}

std::string_view kind_of(const MapObject& object) {
  if (object.tile) return "tile";
  if (object.text) return "text";
  switch (object.shape.kind) {
    case ShapeKind::rectangle:
      return "rectangle";
    case ShapeKind::ellipse:
      return "ellipse";
    case ShapeKind::capsule:
      return "capsule";
    case ShapeKind::point:
      return "point";
    case ShapeKind::polygon:
      return "polygon";
    case ShapeKind::polyline:
      return "polyline";
  }
  return {};
}

std::string title_of(const std::string& name, const std::string& class_name) {
  const std::string title = '"' + name + '"';
  return class_name.empty() || class_name == name ? title : title + " (" + class_name + ")";
}

std::string hex_of(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
}

std::string value_of(const Property& property) {
  std::vector<std::string> items;
  switch (property.type()) {
    case PropertyType::color:
      return hex_of(property.as_color());
    case PropertyType::list:
      for (const Property& item : property.as_list()) items.push_back(value_of(item));
      return fmt::format("[{}]", fmt::join(items, ", "));
    case PropertyType::members:
      for (const auto& [name, value] : property.as_members())
        items.push_back(name + ": " + value_of(value));
      return fmt::format("{{{}}}", fmt::join(items, ", "));
    default:
      return property.to_string();
  }
}

}  // namespace calque::command
