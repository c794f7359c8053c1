#include <charconv>

#include "core/parse.hpp"
#include "formats/tiled/color.hpp"
#include "formats/tiled/library.hpp"

namespace calque::detail::tiled {

namespace {

using Marks = std::array<int, 8>;
using SetKind = Tileset::TerrainSet::Kind;

/// The run of a tileset's terrains that one list in the file added.
struct TerrainRun {
  int first = 0;
  int count = 0;

  int at(int index) const { return index >= 0 && index < count ? first + index : -1; }
};

double read_probability(const Node& owner) {
  return std::clamp(owner["probability"].number(1), 0.0, 1e30);
}

TerrainRun add_terrains(const std::vector<Node>& colors, const std::string& set, Library& library,
                        Tileset& tiles) {
  const TerrainRun run{static_cast<int>(tiles.terrains().size()), static_cast<int>(colors.size())};
  for (const Node& color : colors) {
    library.session.items.take(1 + set.size() / 64, color);
    const std::string class_name = color["class"].string();
    tiles.add_terrain(
        {color["name"].string(), class_name, set, read_color(color["color"]).value_or(Color{}),
         library.properties.of(color, class_name, Use::wang_color), read_probability(color)});
  }
  return run;
}

/// A JSON array or a comma-separated list of `count` numbers. One that is left out is -1.
std::vector<int> read_indices(const Node& node, std::size_t count) {
  std::vector<int> indices;
  if (node.kind() == NodeKind::array) {
    for (const Node& item : node.items()) indices.push_back(item.integer(-1));
  } else {
    const std::string_view text = node.text();
    for (std::size_t at = 0; at <= text.size() && indices.size() <= count;) {
      const std::string_view part = text.substr(at, text.find(',', at) - at);
      indices.push_back(static_cast<int>(std::clamp(parse_number(part).value_or(-1), -1.0, 1e6)));
      at += part.size() + 1;
    }
  }
  if (indices.size() != count) node.reject_value("a list of " + std::to_string(count) + " numbers");
  return indices;
}

/// Before Tiled 1.5, XML had a hexadecimal digit for each corner and edge, in reverse order.
std::vector<int> read_wang_id(const Node& node) {
  const std::string_view text = node.is_xml() ? node.text() : std::string_view();
  if (!text.starts_with("0x")) return read_indices(node, 8);
  std::uint32_t bits = 0;
  if (std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16).ec != std::errc()) {
    node.reject_value("a Wang id");
  }
  std::vector<int> indices(8);
  for (int& index : indices) index = static_cast<int>(std::exchange(bits, bits >> 4) & 15);
  return indices;
}

void mark(Tileset& tiles, int id, const Marks& marks, Session& session, const Node& where) {
  if (id >= tiles.tile_count()) return;
  TileInfo info = tiles.tile_info(id);
  session.items.take(1 + info.terrains.size() / 16 + info.shapes.size() / 16, where);
  info.terrains.push_back(marks);
  tiles.set_tile_info(id, std::move(info));
}

void read_wang_set(const Node& set, Library& library, Tileset& tiles) {
  const std::string class_name = set["class"].string();
  library.session.items.take(1, set);
  Tileset::TerrainSet about{
      set["name"].string(), class_name, {}, library.properties.of(set, class_name, Use::wang_set)};
  const int index = tiles.add_terrain_set(about);
  const auto add = [&](std::string_view member, std::string_view tag) {
    return add_terrains(set.each(member, tag), set["name"].string(), library, tiles);
  };
  // Before Tiled 1.5, sides and corners each had their own colours.
  const TerrainRun both = add("colors", "wangcolor");
  const TerrainRun sides = both.count > 0 ? both : add("edgecolors", "wangedgecolor");
  const TerrainRun corners = both.count > 0 ? both : add("cornercolors", "wangcornercolor");
  // A set from before then has no type, and its colours tell what it is.
  const SetKind implied = sides.count == 0     ? SetKind::corner
                          : corners.count == 0 ? SetKind::edge
                                               : SetKind::mixed;
  about.kind =
      both.count > 0 || set["type"]
          ? set["type"].choice<SetKind>({"corner", "edge", "mixed"}).value_or(SetKind::mixed)
          : implied;
  tiles.set_terrain_set(index, std::move(about));
  for (const Node& tile : set.each("wangtiles", "wangtile")) {
    if (tile["hflip"].flag() || tile["vflip"].flag() || tile["dflip"].flag()) continue;
    const std::vector<int> colors = read_wang_id(tile["wangid"]);
    Marks marks{};
    for (std::size_t i = 0; i < marks.size(); ++i) {
      marks[i] = (i % 2 == 0 ? sides : corners).at(colors[i] - 1);
    }
    mark(tiles, tile["tileid"].count(), marks, library.session, tile);
  }
}

}  // namespace

void read_terrains(const Node& node, Library& library, Tileset& tiles) {
  const TerrainRun old = add_terrains(node[node.is_xml() ? "terraintypes" : "terrains"].items(),
                                      "Terrains", library, tiles);
  if (old.count > 0) tiles.set_terrain_set(0, {.name = "Terrains", .kind = SetKind::corner});
  const Node allowed = node["transformations"];
  tiles.set_transforms({allowed["hflip"].flag(), allowed["vflip"].flag(), allowed["rotate"].flag(),
                        allowed["preferuntransformed"].flag()});
  for (const auto& [id, entry] : tile_entries(node)) {
    if (const double probability = read_probability(entry);
        probability != 1 && id < tiles.tile_count()) {
      TileInfo info = tiles.tile_info(id);
      info.probability = probability;
      tiles.set_tile_info(id, std::move(info));
    }
    const Node terrain = entry["terrain"];
    if (!terrain || old.count == 0) continue;
    const std::vector<int> corner = read_indices(terrain, 4);  // in reading order
    mark(tiles, id,
         {-1, old.at(corner[1]), -1, old.at(corner[3]), -1, old.at(corner[2]), -1,
          old.at(corner[0])},
         library.session, terrain);
  }
  for (const Node& set : node["wangsets"].items()) read_wang_set(set, library, tiles);
}

}  // namespace calque::detail::tiled
