#pragma once

#include <calque/world.hpp>
#include <string>
#include <string_view>

// The words that the command uses for the parts of a map.
namespace calque::command {

std::string_view name_of(Orientation orientation);
std::string_view name_of(LayerKind kind);
std::string_view name_of(WarningKind kind);
/// "tile", "text", or its shape.
std::string_view kind_of(const MapObject& object);
/// The name in quotes, and any class in brackets.
std::string title_of(const std::string& name, const std::string& class_name);
/// As in CSS: #rrggbbaa.
std::string hex_of(Color color);
/// As `Property::to_string`, but with every colour as `hex_of` spells it.
std::string value_of(const Property& property);

/// The output of `info --json`.
std::string json_of(const World& world, const std::string& path);

}  // namespace calque::command
