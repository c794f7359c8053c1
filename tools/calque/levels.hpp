#pragma once

#include <calque/frame.hpp>
#include <calque/world.hpp>
#include <set>
#include <string>
#include <vector>

// What the subcommands ask of the levels that they open.
namespace calque::command {

/// Every level of a file, or with a name only that one, at (0, 0). Adds the files that it
/// reads to `files`, if that is given.
World open_levels(const std::string& path, const std::string& level,
                  std::set<std::string>* files = nullptr);

/// An LDtk project may hold several worlds, which would overlap. Keeps the first, lowest level
/// first.
void keep_one_world(std::vector<Level>& levels);

/// Those of the world and of its levels, each once.
std::vector<Warning> all_warnings(const World& world);

/// Whether a warning is about something wrong with the files, and not about what Calque leaves out.
/// Only these fail `check`, and only these can stop `render`.
bool is_fault(const Warning& warning);

/// Around the grids of all levels.
Box grid_bounds(const std::vector<Level>& levels);
/// A lone map's picture by tmxrasterizer's rule, which also takes in images and layer offsets.
Box canvas_bounds(const Map& map);

/// Whether `test` holds for a layer or for any group around it.
template <class Test>
bool any_upwards(const Map& map, int layer, Test test) {
  for (; layer >= 0; layer = map.layer(layer).parent) {
    if (test(map.layer(layer))) return true;
  }
  return false;
}

bool is_shown(const Map& map, int layer);
int layer_count(const Map& map);
/// How many groups are around it.
int layer_depth(const Map& map, int layer);

}  // namespace calque::command
