#include "map/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/parse.hpp"
#include "map/map_data.hpp"
#include "platform/log.hpp"

namespace calque::detail {

namespace {

/// Levenshtein's, except that a change of letter case costs less than any other edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr std::size_t longest = 128;  // bounds the work, and no typing mistake is further in
  constexpr std::size_t edit = 16;
  a = a.substr(0, longest);
  b = b.substr(0, longest);
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : int{c}; };
  std::vector<std::size_t> row(b.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = j * edit;
  for (const char letter : a) {
    std::size_t diagonal = std::exchange(row[0], row[0] + edit);
    for (std::size_t j = 0; j < b.size(); ++j) {
      std::size_t change = lower(letter) == lower(b[j]) ? 1 : edit;
      if (letter == b[j]) change = 0;
      diagonal = std::exchange(row[j + 1],
                               std::min({diagonal + change, row[j] + edit, row[j + 1] + edit}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest_name(std::string_view name, std::span<const std::string> known) {
  const std::string* nearest = nullptr;
  std::size_t least = SIZE_MAX;
  for (const std::string& other : known) {
    const std::size_t distance = other.empty() ? SIZE_MAX : edit_distance(name, other);
    if (distance >= least) continue;
    least = distance;
    nearest = &other;
  }
  return nearest != nullptr ? fmt::format("; did you mean {}?", quote(*nearest)) : "";
}

std::vector<std::string> layer_names(const MapData& map) {
  std::vector<std::string> names;
  for (const MapLayer& layer : map.layers) {
    names.push_back(layer.name);
    names.push_back(layer.class_name);
    if (layer.parent < 0) continue;
    names.push_back(map.layers[static_cast<std::size_t>(layer.parent)].name + '/' + layer.name);
  }
  return names;
}

bool has_warned(const MapData& map, std::string_view option, const std::string& name) {
  const std::scoped_lock lock(map.warned->mutex);
  return map.warned->names.contains({std::string(option), name});
}

void warn_unknown_name(const MapData& map, std::string_view option, const std::string& name,
                       std::span<const std::string> known) {
  {
    const std::scoped_lock lock(map.warned->mutex);
    if (!map.warned->names.emplace(option, name).second) return;
  }
  warn("the name {} in .{} matches nothing in the map{}", quote(name), option,
       suggest_name(name, known));
}

}  // namespace calque::detail
