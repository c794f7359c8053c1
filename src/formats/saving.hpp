#pragma once

#include <set>

#include "formats/source.hpp"
#include "formats/tree.hpp"
#include "map/map_data.hpp"

namespace calque::detail {

/// What the writers of one save share: where it goes, the files that it makes, and what it loses.
/// It writes nothing itself.
class Saving {
 public:
  struct File {
    std::filesystem::path path;
    std::string bytes;
  };

  /// If `to_disk` is false, the save makes one file only, and a relative `path` starts from the
  /// folder that the map's own path started from.
  Saving(const MapData& saved_map, const std::filesystem::path& path, bool to_disk);

  /// The absolute path of the main file.
  const std::filesystem::path& path() const { return path_; }
  bool to_disk() const { return to_disk_; }
  /// Whether it replaces the file that the map came from.
  bool in_place() const { return in_place_; }
  /// Whether the file goes to another folder than it came from.
  bool moves() const { return moves_; }

  /// Makes a path from the Map absolute.
  std::filesystem::path locate(std::string_view path) const;
  /// Turns a path from the Map into one relative to the saved file.
  std::string reference_to(std::string_view path) const;
  /// Rewrites a path in the source file so that it works from the new folder. Null is allowed.
  void move_reference(Tree* reference) const;

  /// Parses a file again, without the limits of a load. The result lives as long as this does.
  Node parse(const SourceFile& file);
  /// Add the main file last. It gets the indentation and line ends of `original`, if there is one.
  void add_file(std::filesystem::path path, const Tree& root, const SourceFile* original);
  /// Makes a file beside the main one, which is named for its content, and returns that name.
  std::string add_image(std::string bytes, std::string_view extension);
  /// Reports something that the format cannot keep, once.
  void lose(std::string_view what);

  const MapData& map;
  const MapSource* source;  ///< Null for a map that was built in code.
  std::vector<File> files;
  std::vector<Warning> warnings;

 private:
  std::string name_;
  std::filesystem::path folder_;
  std::filesystem::path path_;
  bool to_disk_;
  bool in_place_ = false;
  bool moves_ = false;
  std::deque<Document> documents_;
  std::set<std::string> reported_;
};

bool same_cells(const CellStore& a, const CellStore& b);
/// Lists the cells of an area, row by row.
std::vector<CellWord> words_in(const CellStore& store, const Rect& cells);
std::string encode_csv(std::span<const std::uint32_t> numbers, int per_line);
bool has_cells_outside(const CellStore& store, const Rect& cells);
/// Whether two layers hold the same tiles, in the same places.
bool same_tiles(const LayerContent& a, const LayerContent& b);
/// Compares everything but their ids and layers.
bool same_object(const MapObject& a, const MapObject& b);
/// Throws `limit` for an area that is too large to list cell by cell.
void require_listable(const Rect& cells, const Saving& saving);

}  // namespace calque::detail
