#include <algorithm>

#include "core/tileset_data.hpp"
#include "map/map_data.hpp"

namespace calque::detail {

namespace {

/// The tiles that touch `first` in the sheet, directly or not, and have the same sort group.
std::vector<int> take_group(std::map<int, Property>& groups, int first, int columns) {
  const Property name = groups.extract(first).mapped();
  std::vector<int> members{first};
  for (std::size_t next = 0; next < members.size(); ++next) {
    const int id = members[next];
    for (int x = std::max(id % columns - 1, 0); x <= std::min(id % columns + 1, columns - 1); ++x) {
      for (int y = id / columns - 1; y <= id / columns + 1; ++y) {
        const auto found = groups.find(y * columns + x);
        if (found == groups.end() || found->second != name) continue;
        members.push_back(found->first);
        groups.erase(found);
      }
    }
  }
  return members;
}

}  // namespace

void apply_sort_properties(Tileset& tiles, int columns) {
  std::map<int, Property> groups;
  std::map<int, Coord> offsets;
  for (const auto& [id, info] : data_of(tiles).infos) {
    const Property& group = info.properties["sort_group"];
    if (columns > 0 && !group.to_string().empty() && group != Property(false)) groups[id] = group;
    if (const auto offset = pixels_of(info.properties, "sort_offset")) offsets[id] = *offset;
  }
  while (!groups.empty()) {
    const std::vector<int> members = take_group(groups, groups.begin()->first, columns);
    const int lowest_row = std::ranges::max(members) / columns;
    // An offset on any tile of a group moves all of it, or it would come apart.
    const auto given = std::ranges::find_if(members, [&](int id) { return offsets.contains(id); });
    const Coord shared = given != members.end() ? offsets[*given] : Coord();
    for (const int id : members) {
      offsets[id] = shared + (lowest_row - id / columns) * std::int64_t{tiles.tile_size().height};
    }
  }
  for (const auto& [id, offset] : offsets) {
    Tile tile = tiles.tile(id);
    if (tile.sort_offset != 0 || offset == 0) continue;
    tile.sort_offset = offset;
    tiles.set_tile(id, std::move(tile));
  }
}

Tileset with_sort_properties(Tileset tiles) {
  const std::vector<Tile>& all = data_of(tiles).tiles;
  const auto on_first_sheet = [&](const Tile& tile) {
    return Access::data(tile.image) == Access::data(all[0].image);
  };
  const auto second_row =
      std::ranges::find_if(all, [&](const Tile& tile) { return tile.source.y != all[0].source.y; });
  const bool is_sheet = std::ranges::all_of(all.begin(), second_row, on_first_sheet);
  apply_sort_properties(tiles, is_sheet ? static_cast<int>(second_row - all.begin()) : 0);
  return tiles;
}

}  // namespace calque::detail
