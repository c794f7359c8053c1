#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/frame_data.hpp"

namespace calque::detail {

/// A rectangle of an image, placed in device pixels: what tiles, sprites and images become.
struct Quad {
  const ImageData* image = nullptr;
  SmallRect source;
  Rect dest;  ///< Not clipped, as texels are chosen from the whole of it.
  Pixel tint = opaque_white;
  Flip flip = Flip::none;
  /// Clockwise about the centre. Never a right angle: those become flips, and stay exact.
  float degrees = 0;
  /// With `degrees`: how far the true left, top, right and bottom lie from `dest`'s, in 1/256 px.
  std::array<std::int8_t, 4> residue{};
  Pixel flash = 0;  ///< Applies after the tint.

  /// The source's size as it lies on the screen.
  Size texels() const {
    return has_flip(flip, Flip::diagonal) ? Size{source.height, source.width}
                                          : Size{source.width, source.height};
  }

  /// As shapes are.
  bool is_one_texel() const { return source.width == 1 && source.height == 1; }

  /// Every pixel that it may touch.
  Rect bounds() const;
};

/// Where a rotated quad truly lies, in device pixels.
struct Turn {
  explicit Turn(const Quad& quad);

  double center_x;
  double center_y;
  double width;
  double height;
  double cos;
  double sin;

  Rect bounds() const;
};

inline Rect Quad::bounds() const { return degrees == 0 ? dest : Turn(*this).bounds(); }

/// A picture in its layer, before the camera.
struct Placed {
  const ImageData* image = nullptr;
  SmallRect source;
  Box box;
  Pixel tint = opaque_white;
  Flip flip = Flip::none;
  float degrees = 0;
  Pixel flash = 0;

  /// Takes the box and the source of an effect's result. The image is left to the caller.
  void grow(const EffectData* effect) {
    if (effect == nullptr) return;
    box = with_margin(box, source.rect().size(), flip, effect->margin);
    source = SmallRect::from(whole(effect->grown(source.rect().size())));
  }
};

/// It may return a quad that only comes close to `area`.
std::optional<Quad> project_turned(Placed placed, const DrawState& state, const Rect& area);

/// Calls `visit(const Quad&)` with a picture's quad, unless it misses `area`. Returning it would
/// copy fields just written, which stalls a processor for longer than all the rest takes.
template <class Visit>
void project(const Placed& placed, const DrawState& state, const Rect& area, Visit visit) {
  if (placed.degrees != 0) [[unlikely]] {
    if (const std::optional<Quad> quad = project_turned(placed, state, area)) visit(*quad);
    return;
  }
  const std::int64_t left = state.projection.x.edge(placed.box.x.steps());
  const std::int64_t right = state.projection.x.edge(placed.box.right().steps());
  const std::int64_t top = state.projection.y.edge(placed.box.y.steps());
  const std::int64_t bottom = state.projection.y.edge(placed.box.bottom().steps());
  if (left >= area.right() || right <= area.x || top >= area.bottom() || bottom <= area.y ||
      left == right || top == bottom) {
    return;
  }
  visit(Quad{placed.image,
             placed.source,
             {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
              static_cast<int>(bottom - top)},
             state.tint == opaque_white ? placed.tint : modulate(placed.tint, state.tint),
             placed.flip,
             0,
             {},
             state.flash == 0 ? placed.flash : over(state.flash, placed.flash)});
}

}  // namespace calque::detail
