#pragma once

#include <calque/animation.hpp>
#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/flip.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <calque/tileset.hpp>
#include <concepts>
#include <cstdint>
#include <optional>

namespace calque {

namespace detail {
struct SpriteLayerData;
}

/// Names a sprite: a plain index, or the handle that `add_sprite` gave. A handle stays valid while
/// other sprites come and go, and using it after its own sprite's removal throws.
class SpriteId {
 public:
  /// Names no sprite.
  constexpr SpriteId() = default;
  template <std::integral Index>
  constexpr SpriteId(Index index) : index_(static_cast<std::int64_t>(index)) {}

  constexpr int index() const { return static_cast<int>(index_); }

  friend constexpr bool operator==(SpriteId, SpriteId) = default;

 private:
  friend class SpriteLayer;
  std::int64_t index_ = -1;
  std::uint32_t serial_ = 0;  // 0 for a plain index
};

/// Sprites cut from one sheet, drawn in index order.
/// A value: copies are O(1), independent, and may be used on different threads.
class SpriteLayer {
 public:
  /// No sheet, no sprites, and tiles of 16 px.
  SpriteLayer();

  /// In pixels.
  void set_tile_size(Size size);
  int tile_width() const;
  int tile_height() const;

  /// The sheet. Sprites keep their tiles when it is replaced.
  void set_texture(const Image& sheet);
  const Image& texture() const;
  /// In whole tiles.
  int texture_width() const;
  int texture_height() const;

  /// New sprites are disabled.
  void set_sprite_count(int count);
  /// One more than the highest index; removed sprites count until their index is used again.
  int sprite_count() const;
  /// Adds a disabled sprite, at the index of a removed one if there is one.
  SpriteId add_sprite(const Box& location = {});
  void remove_sprite(SpriteId sprite);
  bool has_sprite(SpriteId sprite) const;

  /// Shows a rectangle of the sheet, in tiles. `std::nullopt` disables the sprite.
  void set_sprite_texture(SpriteId sprite, const Rect& tiles);
  void set_sprite_texture(SpriteId sprite, const std::optional<Rect>& tiles);
  /// Empty for a sprite that is disabled or does not show the sheet.
  std::optional<Rect> sprite_texture(SpriteId sprite) const;
  /// Shows an image of its own: the pixels `source`, or all of it.
  void set_sprite_image(SpriteId sprite, const Image& image, const Rect& source = {});
  /// Shows a tile of any tileset, animated if the tile is.
  void set_sprite_tile(SpriteId sprite, const Tileset& tileset, int id);
  /// Plays an animation that starts when the Frame's time is `start_time` seconds.
  void set_sprite_animation(SpriteId sprite, const Animation& animation, double start_time = 0);

  /// In pixels, of any size: the picture is stretched to fit. Each number is within ±2^23.
  void set_sprite_location(SpriteId sprite, const Box& location);
  Box sprite_location(SpriteId sprite) const;
  void set_sprite_flip(SpriteId sprite, Flip flip);
  /// Multiplies the sprite's colours; its alpha fades the sprite.
  void set_sprite_tint(SpriteId sprite, Color tint);
  /// Clockwise about the centre of its location, after any flip.
  void set_sprite_rotation(SpriteId sprite, double degrees);
  /// In a sorted draw, a sprite sorts by the bottom of its location plus this.
  void set_sprite_sort_offset(SpriteId sprite, Coord offset);

 private:
  friend struct detail::Access;
  std::size_t index_of(SpriteId sprite) const;

  detail::Shared<detail::SpriteLayerData> data_;
};

}  // namespace calque
