#pragma once

#include <calque/map.hpp>
#include <calque/world.hpp>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

// Opening the editors' files.
//
//     Map town = load_map("town.tmx");
//     Map cave = load_map("game.ldtk", {.level = "Cave"});
//     Map mod = load_map("castle.tmx", {.files = confined_to("mods")});
namespace calque {

/// Where a map and the files that it names come from: the disk, an archive, a test's memory.
/// Paths are UTF-8 with forward slashes, and already joined to the folder of the file naming them.
/// One load may ask for a file more than once.
struct FileResolver {
  /// The whole file. Throws an Error: `io` if it cannot, and `limit` if it is over `max_bytes`.
  std::function<std::vector<std::uint8_t>(const std::string& path, std::uint64_t max_bytes)> read =
      {};
  /// The names of the files in a folder. Only the patterns of Tiled worlds need it.
  std::function<std::vector<std::string>(const std::string& folder)> list = {};
  /// The folder that these paths start from, if the files are on the disk. With it, `Map::save`
  /// can name them from anywhere.
  std::filesystem::path folder = {};
};

/// Reads paths relative to `folder`, and nothing outside it, even through `..` or a link.
FileResolver confined_to(const std::filesystem::path& folder);

/// What one load may use, summed over its files. Past a limit it throws `ErrorCode::limit`.
struct MapLimits {
  std::uint64_t cells = 1 << 28;         ///< Over all layers, at about 4 bytes each.
  std::uint64_t image_pixels = 1 << 28;  ///< Over all images, at 4 to 8 bytes each.
  std::uint64_t bytes = 1 << 30;         ///< Of files read; and again of data decompressed.
  std::uint64_t items = 1 << 22;         ///< Layers, objects, tiles, properties, polygon points.
  int nesting = 64;                      ///< Of groups, of properties, and of files naming files.
};

struct LoadMapOptions {
  std::string level = {};   ///< For `load_map`, as in `World::level`. Empty means the first.
  FileResolver files = {};  ///< Empty means the disk, or no other files when loading from bytes.
  MapLimits limits = {};
  std::string project = {};  ///< A `.tiled-project` file, for the defaults of its classes.
  /// Called with the path of each file that the load is about to read, whether or not it exists,
  /// and of each folder that it lists.
  std::function<void(const std::string& path)> on_file = {};
};

/// Opens a Tiled map (XML or JSON), or one level of a Tiled world or an LDtk project. The format is
/// told from the content.
Map load_map(const std::filesystem::path& path, const LoadMapOptions& options = {});
/// From bytes that you have read yourself. `path` names them in messages. This never touches the
/// disk by itself: tilesets, images and other files come only from `options.files`, which is asked
/// for paths relative to `path`. Without one, each of them is a warning about a missing file.
Map load_map(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
             const LoadMapOptions& options = {});

/// Opens every level of a Tiled world or an LDtk project. A lone map is a world of one level.
World load_world(const std::filesystem::path& path, const LoadMapOptions& options = {});
World load_world(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                 const LoadMapOptions& options = {});

}  // namespace calque
