#pragma once

#include <map>

#include "formats/builder.hpp"

namespace calque::detail::ldtk {

struct Atlas : ReadTileset {
  int side = 16;
  int padding = 0;
  int spacing = 0;
  int columns = 0;
  std::string_view opaque_tiles;  ///< A '0' or '1' for each tile, if the editor noted them.
  /// Whether it has no file to miss, so that its warning counts only where a layer uses it.
  bool fileless = false;
};

/// What the levels of a project share.
struct Definitions {
  /// `levels` are those that will be read.
  Definitions(const Node& project, std::span<const Node> levels, Session& for_session);

  /// The path of a file that the project or one of its levels names.
  std::string path_of(const Node& reference) const { return path_beside(home, reference.text()); }

  /// An index into `atlases`, and empty for a null or unknown uid.
  std::optional<int> atlas_index(const Node& uid) const;
  /// From a node with a tileset's uid and a rectangle.
  std::optional<TileRef> tile_ref(const Node& node) const;
  /// From a tileset's uid, and x, y, width and height.
  std::optional<TileRef> tile_ref(const Node& uid, const std::vector<Node>& sides) const;
  /// The fields of a level or an entity.
  Properties fields(const Node& owner) const;

  Node root;
  Session& session;
  /// The file that paths start from: the project, or the one that it is a backup of.
  std::string home;
  std::vector<Atlas> atlases;
  std::map<std::string_view, int> atlas_of_uid;
  std::map<std::string_view, Node> layers;  ///< By uid.
  /// Made when a level first needs them: by a layer's uid, and by an index into `atlases`.
  mutable std::map<int, std::shared_ptr<const AutoRules>> rules;
  mutable std::map<int, std::shared_ptr<const RuleSheet>> sheets;
};

/// The two numbers of a node such as [3, 4].
std::array<Node, 2> pair_of(const Node& node);

/// `index` is its place among the levels of all the project's worlds.
Map read_level(const Node& level, std::size_t index, const Definitions& definitions);

/// Gives an auto-layer its rules. `ldtk` has its uid and tileset already.
void read_rules(const Node& layer, const Node& definition, const Definitions& definitions,
                LdtkLayer& ldtk);

/// Reads a layer's tiles into `content`, whose grid is set. `offset` is the layer's.
void read_tiles(const Node& layer, const Node& definition, Point offset,
                const Definitions& definitions, MapBuilder& builder, LayerContent& content);

}  // namespace calque::detail::ldtk
