#pragma once

#include "formats/tiled/describer.hpp"

namespace calque::detail::tiled {

/// The tilesets of a map that is being saved, and the global ids of their tiles. Those that the
/// source file lists keep their ids, unless they have outgrown them.
class TilesetList {
 public:
  /// `source` is null unless the map is from Tiled.
  TilesetList(const MapSource* source, Describer& describer);

  /// Returns the cell's global id with its flip bits, or 0 if the file has no such tile.
  std::uint32_t gid(const Cell& cell);
  const TilesetSource& about(const Cell& cell) const {
    return entries_[static_cast<std::size_t>(cell.tileset)].about;
  }
  /// Whether any tileset of the source has other ids now.
  bool renumbered() const { return renumbered_; }

  /// Call this last: `gid` lists a template's own tileset only once it is needed.
  void write(Tree& map);

 private:
  struct Entry {
    TilesetSource about = {};
    bool changed = false;  // whether its tiles were edited since the load
    bool appended = false;
    std::optional<DescribedTileset> described = {};
  };

  const std::vector<bool>& used(std::size_t index);
  bool outgrown(std::size_t index);
  void append(std::size_t index);
  void append_unlisted();
  bool matches_its_file(std::size_t index);
  DescribedTileset describe(const MapData& map, std::size_t index);
  void update(std::size_t index, Tree& part);

  const MapSource* source_;
  Describer& describer_;
  const MapData& map_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> appended_;
  std::vector<std::vector<bool>> used_;  // by tileset and id; empty until it is needed
  std::int64_t next_gid_ = 1;
  bool renumbered_ = false;
};

}  // namespace calque::detail::tiled
