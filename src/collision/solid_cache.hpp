#pragma once

#include <atomic>
#include <calque/geometry.hpp>
#include <string>

namespace calque {
struct CollisionOptions;
}

namespace calque::detail {

struct MapData;

namespace collision {

class Solids;

/// A map's compiled solids, for each set of names that it has been asked with.
///
/// Maps on several threads may share one MapData, so `find` only ever adds to the front of a list,
/// without a lock. The other calls are for the only owner of the MapData.
class SolidCache {
 public:
  SolidCache() = default;
  SolidCache(const SolidCache& other);
  SolidCache& operator=(const SolidCache&) = delete;
  ~SolidCache() { clear(); }

  /// Compiles them on the first call. Valid until the map is edited.
  const Solids& find(const MapData& map, const CollisionOptions& options) const;

  void cells_changed(const MapData& map, std::size_t layer, const Rect& cells);
  void object_changed(const MapData& map, std::size_t layer, const std::string& id);
  void layer_settings_changed(const MapData& map);
  void tilesets_changed(const MapData& map);
  void clear();

 private:
  struct Node;
  /// Calls `change(Solids&)` for each.
  template <class Change>
  void update(Change change);
  static void delete_from(Node* node);

  mutable std::atomic<Node*> newest_ = nullptr;
};

}  // namespace collision
}  // namespace calque::detail
