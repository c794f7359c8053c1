#pragma once

#include <calque/animation.hpp>
#include <calque/color.hpp>
#include <calque/detail/effect.hpp>
#include <calque/detail/shared.hpp>
#include <calque/flip.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <calque/tileset.hpp>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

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
  std::uint64_t serial_ = 0;  // 0 for a plain index
};

/// The moving things of a game: sprites that are kept from frame to frame and drawn by one call, in
/// the order of their indices. Each shows part of the layer's sheet, or a picture of its own.
///
///     SpriteLayer actors;
///     const SpriteId hero = actors.add_sprite({32, 48, 16, 16});
///     actors.set_sprite_animation(hero, clips.at("walk"));
///     actors.set_sprite_location(hero, box);  // in each update
///     frame.draw(actors);
///
/// A value: copies are O(1), independent, and may be used on different threads.
class SpriteLayer {
 public:
  using Effect = detail::Effect;
  /// A part of an image.
  struct Picture {
    Image image = {};
    Rect source = {};
  };
  /// A tile of a tileset.
  struct TileRef {
    Tileset tileset = {};
    int id = 0;
  };
  /// New values for a run of sprites. Each list is either empty, or as long as the others.
  struct Batch {
    std::span<const Box> locations = {};
    std::span<const Point> positions = {};  ///< Moves them and keeps their sizes.
    std::span<const Rect> textures = {};
    std::span<const Color> tints = {};
    std::span<const double> rotations = {};
  };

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

  /// New sprites are disabled: they draw nothing until they are given a picture.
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
  /// Empty unless the sprite shows one still picture of its own.
  std::optional<Picture> sprite_image(SpriteId sprite) const;
  /// Shows a tile of any tileset, animated if the tile is.
  void set_sprite_tile(SpriteId sprite, const Tileset& tileset, int id);
  /// Empty unless the sprite was last given a tile.
  std::optional<TileRef> sprite_tile(SpriteId sprite) const;
  /// Plays an animation that starts when the Frame's time is `start_time` seconds.
  void set_sprite_animation(SpriteId sprite, const Animation& animation, double start_time = 0);
  /// It has no poses if the sprite is disabled or shows the sheet.
  Animation sprite_animation(SpriteId sprite) const;
  double sprite_start_time(SpriteId sprite) const;

  /// In pixels, of any size: the picture is stretched to fit. Each number is within ±2^23.
  void set_sprite_location(SpriteId sprite, const Box& location);
  Box sprite_location(SpriteId sprite) const;
  /// A hidden sprite keeps its picture and everything else.
  void set_sprite_visible(SpriteId sprite, bool visible);
  bool sprite_visible(SpriteId sprite) const;
  void set_sprite_flip(SpriteId sprite, Flip flip);
  Flip sprite_flip(SpriteId sprite) const;
  /// Clockwise about its pivot, after any flip. It reads back from 0 up to 360.
  void set_sprite_rotation(SpriteId sprite, double degrees);
  double sprite_rotation(SpriteId sprite) const;
  /// In pixels from the top-left corner of its location. With none, it turns about its centre.
  void set_sprite_pivot(SpriteId sprite, Point pivot);
  void set_sprite_pivot(SpriteId sprite, const std::optional<Point>& pivot);
  std::optional<Point> sprite_pivot(SpriteId sprite) const;
  /// In a sorted draw, a sprite sorts by the bottom of its location plus this.
  void set_sprite_sort_offset(SpriteId sprite, Coord offset);
  Coord sprite_sort_offset(SpriteId sprite) const;

  /// Multiplies the sprite's colours; its alpha fades the sprite.
  void set_sprite_tint(SpriteId sprite, Color tint);
  Color sprite_tint(SpriteId sprite) const;
  /// Moves the sprite's colours towards this one, as far as its alpha says.
  void set_sprite_flash(SpriteId sprite, Color flash);
  Color sprite_flash(SpriteId sprite) const;
  /// Applies before the effect of the draw.
  void set_sprite_effect(SpriteId sprite, const Effect& effect);
  Effect sprite_effect(SpriteId sprite) const;

  /// Sets the sprites from the index `first` on, several times faster than one call for each. If
  /// one is refused, those before it may have been set.
  void set_sprites(int first, const Batch& batch);

 private:
  friend struct detail::Access;
  std::size_t index_of(SpriteId sprite) const;

  detail::Shared<detail::SpriteLayerData> data_;
};

}  // namespace calque
