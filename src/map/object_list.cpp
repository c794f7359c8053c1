#include "map/object_list.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/reach.hpp"
#include "core/tileset_data.hpp"
#include "map/map_data.hpp"

namespace calque::detail {

namespace {

void require_drawable(const MapObject& object) {
  if (!std::isfinite(object.shape.rotation) || std::isnan(object.opacity)) {
    fail(ErrorCode::invalid_argument, "an object's rotation or opacity is NaN or infinite");
  }
  const Box& box = object.shape.box;
  if (!object.tile && !object.text) return;
  require_within(box.position(), near_reach, "a drawn object's position");
  require_within({box.right(), box.bottom()}, near_reach, "a drawn object's corner");
  require_extent({box.width, box.height}, "a drawn object's size");
}

/// Builds the sprites of a layer's objects. Those that show one tile share one Animation.
class SpriteMaker {
 public:
  explicit SpriteMaker(std::span<const MapTileset> tilesets) : tilesets_(tilesets) {}

  void add(const StoredObject& stored) {
    const MapObject& object = stored.object;
    const SpriteId sprite = sprites.add_sprite(object.shape.box);
    Coord sort_offset = pixels_of(object.properties, "sort_offset").value_or(0);
    if (object.tile) {
      const Tileset& tileset = tilesets_[static_cast<std::size_t>(object.tile->tileset)].tiles;
      const Tile* tile = data_of(tileset).find(object.tile->id);
      if (tile == nullptr) return;
      sprites.set_sprite_animation(sprite, animation_of(*object.tile, tileset));
      sprites.set_sprite_location(sprite, tile_box(object, *tile));
      sprites.set_sprite_flip(sprite, static_cast<Flip>(static_cast<int>(object.tile->flip) & 7));
      // The tile's own offset has its group's in it, which is what an object inherits too.
      if (object.properties["sort_offset"] ==
          tileset.tile_info(object.tile->id).properties["sort_offset"]) {
        sort_offset = tile->sort_offset;
      }
    } else {
      sprites.set_sprite_image(sprite, stored.text);
    }
    const auto alpha = std::lround(255 * std::clamp(object.opacity, 0.0, 1.0));
    sprites.set_sprite_tint(sprite, {255, 255, 255, static_cast<std::uint8_t>(alpha)});
    sprites.set_sprite_rotation(sprite, object.shape.rotation);
    sprites.set_sprite_sort_offset(sprite, sort_offset);
  }

  SpriteLayer sprites;

 private:
  const Animation& animation_of(const Cell& cell, const Tileset& tileset) {
    const auto [found, is_new] = animations_.try_emplace({cell.tileset, cell.id});
    if (is_new) found->second = tile_animation(tileset, cell.id);
    return found->second;
  }

  std::span<const MapTileset> tilesets_;
  std::map<std::pair<int, int>, Animation> animations_;
};

}  // namespace

Box tile_box(const MapObject& object, const Tile& tile) {
  if (!tile.keep_aspect) return object.shape.box;
  Size picture = tile.source.size();
  if (has_flip(object.tile->flip, Flip::diagonal)) std::swap(picture.width, picture.height);
  return fitted(picture, object.shape.box);
}

const StoredObject* ObjectList::find(const std::string& id) const {
  const auto found = slot_of_.find(id);
  return found != slot_of_.end() ? &*slots_[found->second] : nullptr;
}

void ObjectList::put(StoredObject stored) {
  require_drawable(stored.object);
  const Box bounds = stored.object.shape.bounds();
  const auto [found, is_new] = slot_of_.try_emplace(stored.object.id, slots_.size());
  if (is_new) {
    slots_.emplace_back();
    bounds_.emplace_back();
  }
  slots_[found->second] = std::move(stored);
  bounds_[found->second] = bounds;
  forget_sprites();
}

void ObjectList::remove(const std::string& id) {
  slots_[slot_of_.extract(id).mapped()].reset();
  forget_sprites();
  if (slot_of_.size() * 2 >= slots_.size()) return;
  ObjectList packed;
  for (auto& slot : slots_) {
    if (slot) packed.put(std::move(*slot));
  }
  *this = std::move(packed);
}

const SpriteLayer& ObjectList::sprites(std::span<const MapTileset> tilesets, bool top_down) const {
  std::call_once(drawn_->made, [&] {
    std::vector<const StoredObject*> shown;
    for_each({}, [&](const StoredObject& stored) {
      if (stored.object.visible && (stored.object.tile || !stored.text.empty())) {
        shown.push_back(&stored);
      }
    });
    if (top_down) {
      std::ranges::stable_sort(shown, {}, [](auto* one) { return one->object.position().y; });
    }
    SpriteMaker maker(tilesets);
    for (const StoredObject* stored : shown) maker.add(*stored);
    drawn_->sprites = maker.sprites;
  });
  return drawn_->sprites;
}

}  // namespace calque::detail
