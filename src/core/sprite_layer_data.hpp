#pragma once

#include <calque/sprite_layer.hpp>
#include <cstdint>
#include <vector>

#include "core/animation_data.hpp"
#include "core/coord_limits.hpp"
#include "core/pixel.hpp"

namespace calque::detail {

/// A Rect inside an image, where 16 bits are enough.
struct SmallRect {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;

  static constexpr SmallRect from(const Rect& rect) {
    return {static_cast<std::uint16_t>(rect.x), static_cast<std::uint16_t>(rect.y),
            static_cast<std::uint16_t>(rect.width), static_cast<std::uint16_t>(rect.height)};
  }
  constexpr Rect rect() const { return {x, y, width, height}; }

  friend constexpr bool operator==(const SmallRect&, const SmallRect&) = default;
};

/// Where a sprite's picture comes from.
enum class PictureSource : std::uint8_t { disabled, sheet, own, removed };

/// A sprite as plain data, fit to go into a vertex buffer as it is.
struct SpriteRecord {
  /// The location, in steps of 1/256 px. A pivot moves it, so that it turns about its centre.
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  SmallRect tiles;                    ///< For PictureSource::sheet.
  std::uint32_t tint = opaque_white;  ///< With straight alpha, as is the flash.
  float degrees = 0;                  ///< From 0 up to 360.
  std::int32_t sort_offset = 0;       ///< From the bottom of the location above.
  Flip flip = Flip::none;
  PictureSource picture = PictureSource::disabled;
  bool hidden = false;
  bool has_pivot = false;
  std::uint32_t flash = 0;
  std::uint32_t generation =
      0;  ///< Grows when the sprite at this index goes, to catch its handles.

  Box location() const {
    return {Coord::from_steps(x), Coord::from_steps(y), Coord::from_steps(width),
            Coord::from_steps(height)};
  }
  bool shows() const {
    return !hidden && (picture == PictureSource::sheet || picture == PictureSource::own);
  }

  friend bool operator==(const SpriteRecord&, const SpriteRecord&) = default;
};

/// For PictureSource::own. A still image is an animation of one pose.
struct OwnPicture {
  Shared<AnimationData> animation;
  Micros start = 0;
};

/// What few sprites have.
struct SpriteExtras {
  Effect effect;
  std::optional<SpriteLayer::TileRef> tile;
  // With a pivot, these are as the game gave them.
  Point pivot;
  Point position;
  Coord sort_offset;
};

/// Shared apart from its SpritePage, so that moving a sprite does not copy it.
struct ExtrasPage : Counted {
  std::vector<SpriteExtras> slots;  ///< It may end before the records do.
};

/// A run of sprites: the unit that an edit copies and that a GPU uploads.
struct SpritePage : Counted {
  static constexpr std::size_t size = 256;

  std::vector<SpriteRecord> records;  ///< Only a layer's last page has fewer than `size`.
  std::vector<OwnPicture> own;        ///< Beside `records`, or empty until a sprite here needs it.
  Shared<ExtrasPage> extras;
  bool has_effects = false;  ///< Whether a sprite here ever had one.

  const SpriteExtras& extras_of(std::size_t slot) const {
    static const SpriteExtras none;
    return extras && slot < extras->slots.size() ? extras->slots[slot] : none;
  }
};

inline void require_sprite_location(const Box& location) {
  require_within(location.position(), layer_bits, "a sprite's position");
  require_extent({location.width, location.height}, "a sprite's size");
}

struct SpriteLayerData : Counted {
  Image sheet;
  Size tile_size{16, 16};
  std::vector<Shared<SpritePage>> pages;
  std::size_t count = 0;
  Size tiles_used;  ///< No sprite reaches past this many tiles of the sheet.
  /// The last removed sprite, whose `x` holds the one removed before it; -1 ends the chain.
  std::int32_t first_removed = -1;
  /// For new records: above that of every sprite that a smaller count has cut off.
  std::uint32_t fresh_generation = 0;

  const SpritePage& page_of(std::size_t index) const { return *pages[index / SpritePage::size]; }
  const SpriteRecord& record(std::size_t index) const {
    return page_of(index).records[index % SpritePage::size];
  }
  const SpriteExtras& extras(std::size_t index) const {
    return page_of(index).extras_of(index % SpritePage::size);
  }

  SpritePage& edit_page_of(std::size_t index) { return pages[index / SpritePage::size].edit(); }
  SpriteRecord& edit_record(std::size_t index) {
    return edit_page_of(index).records[index % SpritePage::size];
  }
  SpriteExtras& edit_extras(std::size_t index);
  SpriteRecord& set_picture(std::size_t index, PictureSource source, const OwnPicture& own = {});

  /// In whole tiles.
  Size sheet_tiles() const {
    return {sheet.width() / tile_size.width, sheet.height() / tile_size.height};
  }

  /// Throws unless these tiles, which sprite `index` is to show, are on the sheet.
  void require_on_sheet(std::size_t index, const Rect& tiles) const;
  /// Throws if a change of sheet or tile size has left a sprite outside the sheet.
  void require_sprites_on_sheet() const;
};

}  // namespace calque::detail
