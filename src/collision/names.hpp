#pragma once

#include <calque/map.hpp>
#include <string>
#include <vector>

namespace calque::detail::collision {

/// The lists of names in CollisionOptions. Solids are compiled once for each value of this.
struct Names {
  std::vector<std::string> solid;
  std::vector<std::string> one_way;
  std::vector<std::string> sensors;

  bool are_those_of(const CollisionOptions& options) const {
    return solid == options.solid && one_way == options.one_way && sensors == options.sensors;
  }
};

/// Warns of each name that nothing in the map has, once for a map and its copies.
void warn_of_unknown_names(const MapData& map, const Names& names);

}  // namespace calque::detail::collision
