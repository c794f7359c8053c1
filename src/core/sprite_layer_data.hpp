#pragma once

#include <array>
#include <calque/sprite_layer.hpp>
#include <cstdint>
#include <vector>

#include "core/animation_data.hpp"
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
enum class Look : std::uint8_t { disabled, sheet, own, removed };

/// A sprite as plain data, fit to go into a vertex buffer as it is.
struct SpriteRecord {
  std::int32_t x = 0;  ///< The location, in steps of 1/256 px.
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  SmallRect tiles;  ///< For Look::sheet.
  Pixel tint = opaque_white;
  float degrees = 0;  ///< From 0 up to 360.
  std::int32_t sort_offset = 0;
  Flip flip = Flip::none;
  Look look = Look::disabled;
  std::uint16_t reuses = 0;  ///< How often this index was removed, to catch stale handles.

  Box location() const {
    return {Coord::from_steps(x), Coord::from_steps(y), Coord::from_steps(width),
            Coord::from_steps(height)};
  }

  friend bool operator==(const SpriteRecord&, const SpriteRecord&) = default;
};

/// The picture of a sprite with Look::own. A still image is an animation of one pose.
struct OwnLook {
  Shared<AnimationData> animation;
  Micros start = 0;
};

/// A run of sprites: the unit that an edit copies and that a GPU uploads. Records past the layer's
/// count are disabled.
struct SpritePage : Counted {
  static constexpr std::size_t size = 256;

  std::array<SpriteRecord, size> records;
  std::vector<OwnLook> own;  ///< Beside `records`, or empty until a sprite here needs it.
};

struct SpriteLayerData : Counted {
  Image sheet;
  Size tile_size{16, 16};
  std::vector<Shared<SpritePage>> pages;
  std::size_t count = 0;
  Size tiles_used;  ///< No sprite has ever reached past this many tiles of the sheet.
  /// The last removed sprite, whose `x` holds the one removed before it; -1 ends the chain.
  std::int32_t first_removed = -1;

  const SpriteRecord& record(std::size_t index) const {
    return pages[index / SpritePage::size]->records[index % SpritePage::size];
  }

  /// In whole tiles.
  Size sheet_tiles() const {
    return {sheet.width() / tile_size.width, sheet.height() / tile_size.height};
  }

  /// Throws if a change of sheet or tile size has left a sprite outside the sheet.
  void require_sprites_on_sheet() const;
};

}  // namespace calque::detail
