#pragma once

#include <calque/map.hpp>
#include <calque/sprite_layer.hpp>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace calque::detail {

struct StoredObject {
  MapObject object;  ///< Without its layer's offset.
  Image text = {};
  int gap = -1;  ///< The warning that keeps it from showing as it should.
};

/// The objects of one layer, in order, and the sprites that draw them.
class ObjectList {
 public:
  /// Null if there is none with this id.
  const StoredObject* find(const std::string& id) const;
  /// Replaces the object with its id, or goes last. Throws if it could not be drawn.
  void put(StoredObject stored);
  void remove(const std::string& id);

  /// Calls `visit(const StoredObject&)` for each object, or each whose bounds touch `area`.
  template <class Visit>
  void for_each(const std::optional<Box>& area, Visit visit) const {
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Box& box = bounds_[i];
      const bool near = !area || (box.x <= area->right() && area->x <= box.right() &&
                                  box.y <= area->bottom() && area->y <= box.bottom());
      if (near && slots_[i]) visit(*slots_[i]);
    }
  }

  /// Made on the first call after a change, on whichever thread asks.
  const SpriteLayer& sprites(std::span<const MapTileset> tilesets, bool top_down) const;
  /// Call this when the arguments of `sprites` change.
  void forget_sprites() { drawn_ = std::make_shared<Drawn>(); }

 private:
  struct Drawn {
    std::once_flag made;
    SpriteLayer sprites;
  };

  std::vector<std::optional<StoredObject>> slots_;  // a removal leaves a hole, for a while
  std::vector<Box> bounds_;                         // beside them, to scan quickly
  std::unordered_map<std::string, std::size_t> slot_of_;
  std::shared_ptr<Drawn> drawn_ = std::make_shared<Drawn>();
};

/// Where an object's tile is drawn, before the object's rotation.
Box tile_box(const MapObject& object, const Tile& tile);

/// A text object's picture. Throws `unavailable` in a build without text.
Image paint_text(const ObjectText& text, Size size);

}  // namespace calque::detail
