#pragma once

#include <calque/map.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace calque {

/// Where a neighbouring level lies.
enum class Side {
  north,
  north_east,
  east,
  south_east,
  south,
  south_west,
  west,
  north_west,
  above,  ///< At a greater `Level::depth`.
  below,
  overlapping,
};

struct Neighbor {
  int level = 0;  ///< An index into `World::levels`.
  Side side = Side::north;
};

/// A map and its place in a world.
struct Level {
  std::string name = {};   ///< LDtk's identifier, or the map's file name without its extension.
  std::string id = {};     ///< LDtk's iid, or the path of the map's file.
  std::string world = {};  ///< Which world it is in, where an LDtk project has several.
  Point position = {};     ///< Of the map's (0, 0): draw it with this as its offset.
  int depth = 0;
  std::vector<Neighbor> neighbors = {};
  Map map = {};
};

struct EnumValue {
  std::string name = {};
  Color color = {};
  std::optional<TileRef> icon = {};
};

/// An enum of an LDtk project.
struct Enum {
  std::string name = {};
  std::vector<EnumValue> values = {};
};

/// Several maps and where they lie: a Tiled world or an LDtk project. Its maps share their images.
///
///     const World world = load_world("game.ldtk");
///     for (const Level& level : world.levels) frame.draw(level.map, {.offset = level.position});
///     const Map& cave = world.level("Cave").map;
struct World {
  std::vector<Level> levels = {};
  std::vector<Enum> enums = {};
  /// About levels whose files are missing and so left out, and patterns that are skipped.
  std::vector<Warning> warnings = {};
  Properties properties = {};  ///< Of a Tiled world.

  /// By name, id or "world/name". Throws if there is none.
  const Level& level(std::string_view name) const;
  Level& level(std::string_view name);
};

}  // namespace calque
