#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/fail.hpp"
#include "core/parse.hpp"

// How a game names a sprite's layers: by their own name, or by a path such as "weapons/sword".
namespace calque::detail::sheets {

struct LayerName {
  std::string name;
  std::optional<std::size_t> parent;  ///< The index of its group, which is lower than its own.
};

/// Throws the error for a name that the file lacks, and lists the first few that it has.
template <class Items, class NameOf>
[[noreturn]] void fail_unknown_name(std::string_view file, std::string_view kind,
                                    std::string_view name, const Items& items, NameOf name_of) {
  constexpr int most_listed = 20;
  std::string known;
  int count = 0;
  for (const auto& item : items) {
    if (count > 0) known += ", ";
    known += ++count > most_listed ? "..." : quote(name_of(item));
    if (count > most_listed) break;
  }
  fail(ErrorCode::out_of_range, "{}: there is no {} named {}; it has {}", file, kind, quote(name),
       count > 0 ? known : "none");
}

template <class Layer>
bool layer_has_path(const std::vector<Layer>& layers, std::size_t index, std::string_view path) {
  const Layer& layer = layers[index];
  if (!path.ends_with(layer.name)) return false;
  path.remove_suffix(layer.name.size());
  if (path.empty()) return true;
  return path.ends_with('/') && layer.parent &&
         layer_has_path(layers, *layer.parent, path.substr(0, path.size() - 1));
}

/// Returns, for each layer, whether one of `paths` names it. Throws for a path that names none.
template <class Layer>
std::vector<bool> find_layers(const std::vector<Layer>& layers, std::span<const std::string> paths,
                              std::string_view file) {
  std::vector<bool> named(layers.size());
  for (const std::string& path : paths) {
    bool found = false;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (layer_has_path(layers, i, path)) named[i] = found = true;
    }
    if (!found) {
      fail_unknown_name(file, "layer", path, layers, [](const Layer& l) { return l.name; });
    }
  }
  return named;
}

}  // namespace calque::detail::sheets
