#include "collision/solid_cache.hpp"

#include <exception>
#include <utility>

#include "collision/solids.hpp"

namespace calque::detail::collision {

struct SolidCache::Node {
  Solids solids;
  Node* older = nullptr;
};

SolidCache::SolidCache(const SolidCache& other) : SolidCache() {
  Node* last = nullptr;
  for (const Node* node = other.newest_; node != nullptr; node = node->older) {
    Node* copy = new Node{node->solids};
    if (last != nullptr) {
      last->older = copy;
    } else {
      newest_ = copy;
    }
    last = copy;
  }
}

const Solids& SolidCache::find(const MapData& map, const CollisionOptions& options) const {
  Node* const newest = newest_.load(std::memory_order_acquire);
  for (const Node* node = newest; node != nullptr; node = node->older) {
    if (node->solids.names().are_those_of(options)) return node->solids;
  }
  // If two threads get here at once, the list gains two equal entries, which does no harm.
  Names names{options.solid, options.one_way, options.sensors};
  warn_of_unknown_names(map, names);
  auto* node = new Node{Solids(map, std::move(names)), newest};
  while (!newest_.compare_exchange_weak(node->older, node)) {
  }
  return node->solids;
}

template <class Change>
void SolidCache::update(Change change) {
  // Each one makes every edit slower, so the oldest go when a game has asked with very many.
  constexpr int most_kept = 64;
  try {
    int count = 0;
    for (Node* node = newest_; node != nullptr; node = node->older) {
      change(node->solids);
      if (++count == most_kept) delete_from(std::exchange(node->older, nullptr));
    }
  } catch (const std::exception&) {
    clear();  // The edit itself is done. The next search compiles again, and reports the fault.
  }
}

void SolidCache::cells_changed(const MapData& map, std::size_t layer, const Rect& cells) {
  update([&](Solids& solids) { solids.update_cells(map, layer, cells); });
}

void SolidCache::object_changed(const MapData& map, std::size_t layer, const std::string& id) {
  update([&](Solids& solids) { solids.update_object(map, layer, id); });
}

void SolidCache::layer_settings_changed(const MapData& map) {
  update([&](Solids& solids) { solids.update_layer_settings(map); });
}

void SolidCache::tilesets_changed(const MapData& map) {
  update([&](Solids& solids) { solids.update_tiles(map); });
}

void SolidCache::clear() { delete_from(newest_.exchange(nullptr)); }

void SolidCache::delete_from(Node* node) {
  while (node != nullptr) delete std::exchange(node, node->older);
}

}  // namespace calque::detail::collision
