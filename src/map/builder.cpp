#include "map/builder.hpp"

#include <charconv>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "core/tileset_data.hpp"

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

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace

int ReadTileset::add_warning(const Warning& warning) {
  if (warnings.empty() || warnings.back() != warning) warnings.push_back(warning);
  return static_cast<int>(warnings.size()) - 1;
}

void ReadTileset::set_tile(int id, Tile tile, int fault) {
  tileset.tiles.set_tile(id, std::move(tile));
  faults.resize(static_cast<std::size_t>(tileset.tiles.tile_count()), other_ids);
  faults[static_cast<std::size_t>(id)] = fault;
}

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
    tile.sort_offset = offset;
    tiles.set_tile(id, std::move(tile));
  }
}

int MapBuilder::warn(const Warning& warning) {
  std::vector<Warning>& warnings = data().warnings;
  const auto [found, is_new] = warning_of_.try_emplace(warning.message, warnings.size());
  if (is_new) warnings.push_back(warning);
  return found->second;
}

int MapBuilder::add_tileset(const MapTileset& tileset, const Node& where) {
  std::vector<MapTileset>& tilesets = data().tilesets;
  if (tilesets.size() == TileLayer::max_tilesets) {
    where.reject(fmt::format("a map holds at most {} tilesets", TileLayer::max_tilesets),
                 ErrorCode::limit);
  }
  tilesets.push_back(tileset);
  return static_cast<int>(tilesets.size()) - 1;
}

void MapBuilder::add_object(StoredObject stored, ObjectList& list, const Node& where) {
  std::string& id = stored.object.id;
  std::int64_t& next = data().next_object_id;
  if (id.empty() || list.find(id) != nullptr) id = std::to_string(next);
  if (const auto number = parse_number(id); number && *number >= 0 && *number < 0x1p52) {
    next = std::max(next, static_cast<std::int64_t>(*number) + 1);
  }
  stored.object.layer = static_cast<int>(data().layers.size());
  where.blame([&] { list.put(std::move(stored)); });
}

Map MapBuilder::finish(Session& session) {
  MapData& map = data();
  map.measure_shapes();
  // A template may have brought a tileset along after some layers were made.
  for (Shared<LayerContent>& content : map.contents) {
    for (TileLayer& plane : content.edit().planes) {
      for (auto i = static_cast<std::size_t>(plane.tileset_count()); i < map.tilesets.size(); ++i) {
        plane.add_tileset(map.tilesets[i].tiles);
      }
    }
  }
  map.choose_art(session.lighten);
  return map_;
}

std::vector<std::uint32_t> read_csv(const Node& node, std::size_t count) {
  const std::string_view text = trim(node.text());
  std::vector<std::uint32_t> numbers;
  numbers.reserve(std::min(count, text.size() / 2 + 1));
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    while (is_space(*at)) ++at;
    std::uint32_t number = 0;
    auto [after, error] = std::from_chars(at, end, number);
    if (end - after >= 2 && after[0] == '.' && after[1] == '0')
      after += 2;  // as scripts write them
    while (after != end && is_space(*after)) ++after;
    if (error != std::errc() || (after != end && *after != ',')) {
      const std::string_view rest(at, end);
      node.reject(fmt::format("cell {} is {}, which is not a whole number from 0 to 4294967295",
                              numbers.size() + 1, quote(trim(rest.substr(0, rest.find(','))))));
    }
    if (numbers.size() == count) node.reject(fmt::format("there are more than {} cells", count));
    numbers.push_back(number);
    at = after == end ? end : after + 1;
  }
  if (numbers.size() != count) {
    node.reject(fmt::format("there are {} cells where there should be {}", numbers.size(), count));
  }
  return numbers;
}

}  // namespace calque::detail
