#pragma once

#include <cstddef>

#include "core/sprite_layer_data.hpp"
#include "gl/context.hpp"
#include "plan/quad.hpp"

namespace calque::detail::gl {

/// One quad as the vertex shader reads it. A SpriteRecord that shows its layer's sheet is one as it
/// stands, so pages of those are uploaded untouched.
struct Instance {
  std::int32_t x = 0;  ///< In steps of 1/256 px, before the projection.
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  SmallRect
      source;  ///< Look::sheet: in tiles. Look::own: in pixels, with the atlas's column added.
  Pixel tint = opaque_white;
  float degrees = 0;
  std::int32_t atlas_row = 0;  ///< Look::own: where the image starts.
  Flip flip = Flip::none;
  Look look = Look::disabled;
  std::uint16_t image_height = 0;  ///< Look::own: the rows from one strip of the image to the next.

  Instance() = default;
  /// `plot` is where the picture's image is. The box's steps must fit 32 bits.
  Instance(const Placed& placed, const Rect& plot)
      : x(static_cast<std::int32_t>(placed.box.x.steps())),
        y(static_cast<std::int32_t>(placed.box.y.steps())),
        width(static_cast<std::int32_t>(placed.box.width.steps())),
        height(static_cast<std::int32_t>(placed.box.height.steps())),
        source{static_cast<std::uint16_t>(plot.x + placed.source.x), placed.source.y,
               placed.source.width, placed.source.height},
        tint(placed.tint),
        degrees(placed.degrees),
        atlas_row(plot.y),
        flip(placed.flip),
        look(Look::own),
        image_height(static_cast<std::uint16_t>(placed.image->size.height)) {}
};

static_assert(sizeof(Instance) == sizeof(SpriteRecord) &&
              offsetof(Instance, source) == offsetof(SpriteRecord, tiles) &&
              offsetof(Instance, tint) == offsetof(SpriteRecord, tint) &&
              offsetof(Instance, degrees) == offsetof(SpriteRecord, degrees) &&
              offsetof(Instance, flip) == offsetof(SpriteRecord, flip) &&
              offsetof(Instance, look) == offsetof(SpriteRecord, look));

/// A vertex buffer of instances.
class InstanceBuffer {
 public:
  explicit InstanceBuffer(Context& gl);

  /// New storage, so that the GPU may go on reading the old. `instances` may be null.
  void replace(const void* instances, std::size_t count);
  void write(std::size_t first, const void* instances, std::size_t count);
  /// With the program in use.
  void draw(std::size_t count) const;

  GLuint vertex_array() const { return layout_.name(); }

 private:
  Context* gl_;
  Object buffer_;
  Object layout_;
};

}  // namespace calque::detail::gl
