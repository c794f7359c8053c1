#include "core/pixel.hpp"
#include "formats/ldtk/definitions.hpp"
#include "formats/ldtk/reader.hpp"

namespace calque::detail::ldtk {

namespace {

/// The levels of a project, not yet read, and where each is in its file.
struct Contents {
  std::vector<Level> levels;
  std::vector<Node> nodes;
};

void list_levels(const Node& world, Contents& contents) {
  // Linear layouts store no positions: their levels follow one another.
  const std::string_view layout = world["worldLayout"].text();
  const std::string name = world["identifier"].string().substr(0, 256);
  Point next;
  for (const Node& node : world["levels"].items()) {
    Level level{.name = node["identifier"].string(),
                .id = node["iid"].or_else(node["uid"]).string(),
                .world = name,
                .position = {node["worldX"].pixels(), node["worldY"].pixels()},
                .depth = node["worldDepth"].integer()};
    if (layout.starts_with("Linear")) level.position = next;
    if (layout == "LinearHorizontal") next.x += node["pxWid"].count();
    if (layout == "LinearVertical") next.y += node["pxHei"].count();
    contents.levels.push_back(std::move(level));
    contents.nodes.push_back(node);
  }
}

void link_neighbors(Contents& contents) {
  std::map<std::string_view, int> index_of;  // by iid, and by uid for files before LDtk 1.0
  for (int i = 0; i < std::ssize(contents.nodes); ++i) {
    const Node& node = contents.nodes[static_cast<std::size_t>(i)];
    index_of[node["iid"].text()] = index_of[node["uid"].text()] = i;
  }
  index_of.erase("");
  for (std::size_t i = 0; i < contents.nodes.size(); ++i) {
    for (const Node& link : contents.nodes[i]["__neighbours"].items()) {
      const auto found = index_of.find(link["levelIid"].or_else(link["levelUid"]).text());
      const auto side =
          link["dir"].choice<Side>({"n", "ne", "e", "se", "s", "sw", "w", "nw", ">", "<", "o"});
      if (found != index_of.end() && side)
        contents.levels[i].neighbors.push_back({found->second, *side});
    }
  }
}

std::vector<Enum> read_enums(const Definitions& definitions) {
  std::vector<Enum> enums;
  for (const std::string_view list : {"enums", "externalEnums"}) {
    for (const Node& node : definitions.root["defs"][list].items()) {
      Enum& type = enums.emplace_back(Enum{node["identifier"].string()});
      for (const Node& value : node["values"].items()) {
        const auto rgb = static_cast<Pixel>(value["color"].integer());
        auto icon = definitions.tile_ref(value["tileRect"]);
        if (const Node old = value["__tileSrcRect"]; old && !icon) {  // before LDtk 1.3
          icon = definitions.tile_ref(node["iconTilesetUid"], old.items());
        }
        type.values.push_back({value["id"].string(), unpremultiply(rgb | 0xFF000000), icon});
      }
    }
  }
  return enums;
}

/// From the project's file, or from a file of its own.
Fetched<Map> fetch_level(const Node& node, std::size_t index, const Definitions& definitions) {
  const Node file = node["externalRelPath"];
  if (node["layerInstances"] || file.text().empty()) return {read_level(node, index, definitions)};
  const auto [document, warning] = definitions.session.follow(file.path(), file);
  if (warning) return {.warning = warning};
  return {read_level(document->root(), index, definitions)};
}

}  // namespace

World read_project(const Node& root, Session& session, bool one_level) {
  Contents listed;
  list_levels(root, listed);
  for (const Node& world : root["worlds"].items()) list_levels(world, listed);
  const std::size_t first =
      one_level ? wanted_level(listed.levels, session.options().level, root.file()) : 0;

  const std::size_t count = one_level ? 1 : listed.levels.size();
  const Definitions definitions(root, std::span(listed.nodes).subspan(first, count), session);
  World world{.enums = read_enums(definitions)};
  Contents loaded;
  for (std::size_t i = first; i < first + count; ++i) {
    session.items.take(4 + definitions.atlases.size(), listed.nodes[i]);
    const auto [map, warning] = fetch_level(listed.nodes[i], i, definitions);
    if (warning && one_level) throw Error(ErrorCode::io, warning->message);
    if (warning) {
      world.warnings.push_back(*warning);
      continue;
    }
    loaded.levels.push_back(std::move(listed.levels[i]));
    loaded.levels.back().map = map;
    loaded.nodes.push_back(listed.nodes[i]);
  }
  link_neighbors(loaded);
  world.levels = std::move(loaded.levels);
  return world;
}

}  // namespace calque::detail::ldtk
