#pragma once

#include <calque/map.hpp>
#include <map>
#include <set>

#include "core/cell_store.hpp"
#include "formats/document.hpp"

namespace calque::detail {

/// The file that an image was loaded from, and the colour that was made transparent.
struct ImageOrigin {
  std::string path;
  std::optional<Color> key;
};
/// The key is `ImageData::serial`.
using ImageOrigins = std::map<std::uint64_t, ImageOrigin>;

/// What Tiled knows of a map's tileset, and the Map does not.
struct TilesetSource {
  std::optional<std::size_t> entry = {};  ///< In the map's list. Empty if only a template names it.
  std::uint32_t first_gid = 0;
  std::optional<GridPoint> alignment = {};  ///< See `TiledTileset`.
  Tileset tiles = {};                       ///< At their own size, not fitted to the map's cells.
};

/// What a Map remembers of its file. Saving compares the map with `loaded`, and writes the
/// differences into the file's text.
struct MapSource {
  Map loaded;
  std::shared_ptr<const SourceFile> file;  ///< The Tiled map, or the LDtk project.
  std::filesystem::path folder;            ///< See `Session::folder`.
  std::string home;                        ///< The file that the paths in it start from.
  std::shared_ptr<const ImageOrigins> images;

  // From Tiled.
  std::vector<TilesetSource> tilesets;
  std::uint32_t highest_gid = 0;
  std::map<int, CellStore> unknown_gids;  ///< By layer: the cells whose tile no tileset has.
  std::set<std::size_t> file_values;      ///< Offsets of the JSON values that are paths.

  // From LDtk.
  std::size_t level = 0;                         ///< Its index, counting through all worlds.
  std::shared_ptr<const SourceFile> level_file;  ///< Null unless it has a file of its own.
};

}  // namespace calque::detail
