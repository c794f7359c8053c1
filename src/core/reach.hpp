#pragma once

#include <calque/geometry.hpp>

#include "core/fail.hpp"

// How far things may lie from the origin, which keeps the pixel contract's products in 64 bits.
namespace calque::detail {

/// Sprites in their layer, and the sizes of everything, stay below 2^23 pixels.
inline constexpr int near_reach = 23;
/// Cameras, offsets and cells go up to 2^30 pixels.
inline constexpr int far_reach = 30;

constexpr bool within(Coord value, int reach) {
  const std::int64_t limit = Coord::steps_per_pixel << reach;
  return value.steps() >= -limit && value.steps() < limit + (reach == far_reach ? 1 : 0);
}

inline void require_within(Point point, int reach, const char* what) {
  if (!within(point.x, reach) || !within(point.y, reach)) {
    fail(ErrorCode::out_of_range, "{} ({}, {}) is beyond 2^{} pixels", what, point.x.pixels(),
         point.y.pixels(), reach);
  }
}

inline void require_extent(Point size, const char* what) {
  if (size.x < 0 || size.y < 0) {
    fail(ErrorCode::invalid_argument, "{} {} x {} is negative", what, size.x.pixels(),
         size.y.pixels());
  }
  require_within(size, near_reach, what);
}

}  // namespace calque::detail
