#pragma once

#include <unordered_map>

#include "formats/session.hpp"
#include "formats/source.hpp"
#include "map/map_data.hpp"

// What the readers of both editors' files share.
namespace calque::detail {

/// A layer counts as this many of `MapLimits::items`, as it takes the memory of that many objects.
inline constexpr std::uint64_t items_for_layer = 8;

/// A tileset as read from a file, with what is wrong with its tiles.
struct ReadTileset {
  static constexpr int sound = -1;
  static constexpr int unknown = -2;

  MapTileset tileset;
  std::vector<Warning> warnings;
  std::vector<int> faults;  ///< By id: `sound`, `unknown` or an index into `warnings`.
  int other_ids = unknown;  ///< The fault of every id that `faults` does not list.

  int fault(std::int64_t id) const {
    return id >= 0 && id < std::ssize(faults) ? faults[static_cast<std::size_t>(id)] : other_ids;
  }
  /// Returns the index in `warnings`.
  int add_warning(const Warning& warning);
  void set_tile(int id, Tile tile, int fault);
};

/// A Map while it is being read.
class MapBuilder {
 public:
  explicit MapBuilder(MapFormat format) { data().format = format; }

  MapData& data() { return Access::data(map_).edit(); }
  /// Returns the index of the warning, which is listed once however often it is given.
  int warn(const Warning& warning);
  /// Returns its index in the map.
  int add_tileset(const MapTileset& tileset, const Node& where);
  /// The object gets a new id if it has none, or if another in the list has the same.
  void add_object(StoredObject stored, ObjectList& list, const Node& where);
  /// `root` is in the file that saving will edit, and its paths start from the file `home`.
  Map finish(Session& session, const Node& root, const std::string& home);

  MapSource source;

 private:
  Map map_;
  std::unordered_map<std::string, int> warning_of_;
};

/// Reads a comma-separated list. Throws unless it has exactly `count` numbers.
std::vector<std::uint32_t> read_csv(const Node& node, std::size_t count);

/// Scales the part `crop` of an image (x, y, width and height, in fractions of pixels) to `size`.
/// It samples the nearest pixel, as LDtk's exports do.
Image resampled(const Image& image, const std::array<double, 4>& crop, Size size);

/// Whether `name` picks this level.
bool is_named(const Level& level, std::string_view name);
/// The level that `load_map` was asked for. Throws, naming the file, if there is none.
std::size_t wanted_level(std::span<const Level> levels, const std::string& name,
                         const std::string& file);

}  // namespace calque::detail
