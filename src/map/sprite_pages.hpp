#pragma once

#include <calque/map.hpp>
#include <calque/sprite_layer.hpp>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "core/rects.hpp"
#include "map/lazy.hpp"
#include "map/paged_map.hpp"

// Objects and loose tiles are drawn as sprites. They are kept in drawing order in a PagedMap, and a
// page gets its sprites when it first comes into view, so an edit remakes one page at most.
namespace calque::detail {

/// Sprites that follow one another and are drawn with the same options.
struct SpriteRun {
  SpriteLayer sprites;
  bool text = false;
};

struct SpritePageCache {
  Lazy<Box> bounds;
  Lazy<std::vector<SpriteRun>> runs;

  void forget() {
    bounds.forget();
    runs.forget();
  }
};

/// One Animation for each tile, so that a remade sprite looks unchanged to damage tracking.
class TileAnimations {
 public:
  TileAnimations() = default;
  TileAnimations(const TileAnimations& other);
  TileAnimations& operator=(const TileAnimations&) = delete;

  /// Empty for a tile that its tileset lacks.
  Animation of(const Cell& cell, std::span<const MapTileset> tilesets) const;
  void forget() { made_.clear(); }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::pair<int, int>, Animation> made_;
};

/// A box that holds `box` however it is turned about its centre, or `box` if it is not turned.
Box turned_bounds(const Box& box, double degrees);

/// Things that are drawn as sprites, in the order of their keys. A `Thing` has
/// `Box drawn_bounds()`, `bool is_text()` and `add_to(SpriteLayer&, tilesets, animations)`.
template <class Key, class Thing>
class SpritePages {
 public:
  bool empty() const { return things_.empty(); }
  void put(const Key& key, const Thing& thing) { things_[key] = thing; }
  void erase(const Key& key) { things_.erase(key); }
  void clear() { things_ = {}; }

  /// Calls `visit(const Thing&)` for each, in drawing order.
  void for_each(const std::function<void(const Thing&)>& visit) const {
    things_.for_each_page([&](const Page& page) {
      for (const auto& entry : page.entries) visit(entry.value);
    });
  }

  /// Call this when the tilesets change.
  void forget_sprites() {
    things_.forget_caches();
    animations_.forget();
  }

  /// Widens `extent` to hold everything that is drawn.
  void widen(std::optional<Box>& extent) const {
    things_.for_each_page(
        [&](const Page& page) { extent = extent ? unite(*extent, bounds(page)) : bounds(page); });
  }

  /// Calls `draw` for the runs of the pages that may show in `view`, in order.
  void draw(const Box& view, std::span<const MapTileset> tilesets,
            const std::function<void(const SpriteRun&)>& draw_run) const {
    things_.for_each_page([&](const Page& page) {
      if (!bounds(page).grown(1).overlaps(view)) return;
      for (const SpriteRun& run : page.cache.runs.get([&] { return make_runs(page, tilesets); })) {
        draw_run(run);
      }
    });
  }

 private:
  using Things = PagedMap<Key, Thing, SpritePageCache>;
  using Page = typename Things::Page;

  static const Box& bounds(const Page& page) {
    return page.cache.bounds.get([&] {
      Box box = page.entries[0].value.drawn_bounds();
      for (const auto& entry : page.entries) box = unite(box, entry.value.drawn_bounds());
      return box;
    });
  }

  std::vector<SpriteRun> make_runs(const Page& page, std::span<const MapTileset> tilesets) const {
    std::vector<SpriteRun> runs;
    for (const auto& [key, thing] : page.entries) {
      if (runs.empty() || runs.back().text != thing.is_text())
        runs.push_back({{}, thing.is_text()});
      thing.add_to(runs.back().sprites, tilesets, animations_);
    }
    return runs;
  }

  Things things_;
  TileAnimations animations_;
};

}  // namespace calque::detail
