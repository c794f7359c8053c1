#pragma once

#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

// Options name layers, classes and terrains by text, so a typing mistake would do nothing,
// silently.
namespace calque::detail {

struct MapData;

/// The names that a map has already warned of, each after its option.
struct WarnedNames {
  std::mutex mutex;
  std::set<std::pair<std::string, std::string>> names;
};

/// "; did you mean "X"?" with the name of `known` that is fewest edits away, or nothing if there is
/// none to offer.
std::string suggest_name(std::string_view name, std::span<const std::string> known);

/// The names and classes of a map's layers, and the paths of those in groups.
std::vector<std::string> layer_names(const MapData& map);

bool has_warned(const MapData& map, std::string_view option, const std::string& name);
/// Logs that a name in `.option` matches none of `known`: once for a map and all its copies.
void warn_unknown_name(const MapData& map, std::string_view option, const std::string& name,
                       std::span<const std::string> known);

}  // namespace calque::detail
