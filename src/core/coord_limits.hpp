#pragma once

#include <calque/geometry.hpp>

#include "core/fail.hpp"

// How far things may lie from the origin, which keeps the pixel contract's products in 64 bits.
namespace calque::detail {

/// Sprites in their layer, and the sizes of everything, stay below 2^23 pixels.
inline constexpr int layer_bits = 23;
/// Cameras, offsets and cells go up to 2^30 pixels.
inline constexpr int world_bits = 30;

constexpr bool within(Coord value, int bits) {
  const std::int64_t limit = Coord::steps_per_pixel << bits;
  return value.steps() >= -limit && value.steps() < limit + (bits == world_bits ? 1 : 0);
}

inline void require_within(Point point, int bits, const char* what) {
  if (!within(point.x, bits) || !within(point.y, bits)) {
    fail(ErrorCode::out_of_range, "{} ({}, {}) is beyond 2^{} pixels", what, point.x.pixels(),
         point.y.pixels(), bits);
  }
}

inline void require_extent(Point size, const char* what) {
  if (size.x < 0 || size.y < 0) {
    fail(ErrorCode::invalid_argument, "{} {} x {} is negative", what, size.x.pixels(),
         size.y.pixels());
  }
  require_within(size, layer_bits, what);
}

}  // namespace calque::detail
