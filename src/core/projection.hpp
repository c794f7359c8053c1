#pragma once

#include <calque/camera.hpp>
#include <cstdint>

#include "core/rects.hpp"

namespace calque::detail {

/// Zoom 1, in the 16.16 fixed point of the pixel contract.
inline constexpr std::int64_t unit_zoom = 65536;

/// The pixel contract along one axis: from positions in a layer, in steps of 1/256 px, to device
/// pixels. Edges are rounded, not sizes, so neighbours always meet.
struct Axis {
  std::int64_t zoom = unit_zoom;
  /// The layer's offset, less the camera's rounded target, plus its anchor and the half that
  /// rounds: all in 2^-24 device pixels.
  std::int64_t bias = 1 << 23;

  /// In 2^-24 device pixels, with that half added.
  constexpr std::int64_t raised(std::int64_t steps) const { return steps * zoom + bias; }
  /// X(w).
  constexpr std::int64_t edge(std::int64_t steps) const { return raised(steps) >> 24; }
  /// Not rounded: in 1/256 of a device pixel.
  constexpr std::int64_t subpixel(std::int64_t steps) const { return (raised(steps) >> 16) - 128; }
  /// The last position whose edge is not past `pixel`. Whatever spans it covers that pixel.
  constexpr std::int64_t position_under(std::int64_t pixel) const {
    return floor_div(((pixel + 1) << 24) - 1 - bias, zoom);
  }

  friend constexpr bool operator==(const Axis&, const Axis&) = default;
};

struct Projection {
  Axis x;
  Axis y;

  Projection() = default;
  /// Throws if the camera or the offset is out of range.
  explicit Projection(const Camera& camera, Point offset = {});

  /// A box that everything drawn on these pixels touches.
  Box box_under(const Rect& pixels) const;
  /// The pixels that a box covers and `margin` more on each side, as far as they are in `within`.
  Rect pixels_of(const Box& box, const Rect& within, int margin = 0) const;
  /// The one that draws everything this many device pixels away.
  Projection moved(int right, int down) const;

  friend constexpr bool operator==(const Projection&, const Projection&) = default;
};

}  // namespace calque::detail
