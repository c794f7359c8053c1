#pragma once

#include <cstddef>

#include "core/sprite_layer_data.hpp"
#include "gl/atlas.hpp"
#include "gl/programs.hpp"
#include "plan/quad.hpp"

namespace calque::detail::gl {

/// One quad as the vertex shader reads it. A SpriteRecord that shows its layer's sheet is one as it
/// stands, so pages of those are uploaded untouched.
struct QuadInstance {
  std::int32_t x = 0;  ///< In steps of 1/256 px, before the projection.
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  /// For the sheet, in tiles. Otherwise in pixels, with the atlas's column added.
  SmallRect source;
  Pixel tint = opaque_white;  ///< For the sheet it has straight alpha, as has the flash.
  float degrees = 0;
  std::int32_t atlas_row = 0;  ///< Where an image of its own starts.
  Flip flip = Flip::none;
  PictureSource picture = PictureSource::disabled;
  bool hidden = false;
  bool unused = false;
  Pixel flash = 0;
  std::int32_t image_height = 0;  ///< The rows from one strip of its own image to the next.

  QuadInstance() = default;
  /// `place` is where the picture's image is. The box's steps must fit 32 bits.
  QuadInstance(const Placed& placed, const Rect& place)
      : x(static_cast<std::int32_t>(placed.box.x.steps())),
        y(static_cast<std::int32_t>(placed.box.y.steps())),
        width(static_cast<std::int32_t>(placed.box.width.steps())),
        height(static_cast<std::int32_t>(placed.box.height.steps())),
        source{static_cast<std::uint16_t>(place.x + placed.source.x), placed.source.y,
               placed.source.width, placed.source.height},
        tint(placed.tint),
        degrees(placed.degrees),
        atlas_row(place.y),
        flip(placed.flip),
        picture(PictureSource::own),
        flash(placed.flash),
        image_height(placed.image->size.height) {}

  /// For an image of its own: what it shows, before any folding.
  Rect in_atlas() const { return {source.x, atlas_row + source.y, source.width, source.height}; }
};

/// Whether a box of this many steps shows so many texels at one for each pixel, at zoom 1.
constexpr bool is_own_size(std::int32_t width, std::int32_t height, Size texels, Flip flip) {
  if (has_flip(flip, Flip::diagonal)) std::swap(width, height);
  return width == texels.width * Coord::steps_per_pixel &&
         height == texels.height * Coord::steps_per_pixel;
}

/// The features that an instance with an image of its own needs of a shader.
inline ShaderVariant features_of(const QuadInstance& instance, const Atlas& atlas) {
  const Rect source = instance.in_atlas();
  return {
      .turned = instance.degrees != 0,
      .tinted = instance.tint != opaque_white,
      .flashed = instance.flash != 0,
      .any_scale = !is_own_size(instance.width, instance.height, source.size(), instance.flip) ||
                   !atlas.is_contiguous(source)};
}

static_assert(sizeof(QuadInstance) == sizeof(SpriteRecord) &&
              offsetof(QuadInstance, source) == offsetof(SpriteRecord, tiles) &&
              offsetof(QuadInstance, tint) == offsetof(SpriteRecord, tint) &&
              offsetof(QuadInstance, degrees) == offsetof(SpriteRecord, degrees) &&
              offsetof(QuadInstance, flip) == offsetof(SpriteRecord, flip) &&
              offsetof(QuadInstance, picture) == offsetof(SpriteRecord, picture) &&
              offsetof(QuadInstance, hidden) == offsetof(SpriteRecord, hidden) &&
              offsetof(QuadInstance, flash) == offsetof(SpriteRecord, flash));

}  // namespace calque::detail::gl
