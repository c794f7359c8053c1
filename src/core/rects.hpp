#pragma once

#include <algorithm>
#include <calque/geometry.hpp>
#include <cstdint>

namespace calque::detail {

/// Division that rounds down. The divisor is positive.
constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

/// For values that fit an int. Unlike std::floor, these never call into the C library.
constexpr int floor_to_int(double value) {
  const int truncated = static_cast<int>(value);
  return truncated - (value < truncated ? 1 : 0);
}
constexpr int ceil_to_int(double value) { return -floor_to_int(-value); }

constexpr Rect whole(Size size) { return {0, 0, size.width, size.height}; }

constexpr Rect moved(const Rect& rect, int right, int down) {
  return {rect.x + right, rect.y + down, rect.width, rect.height};
}

constexpr std::int64_t area(const Rect& rect) { return std::int64_t{rect.width} * rect.height; }

/// For any two rectangles, even those whose far edges do not fit an int.
constexpr Rect intersect(const Rect& a, const Rect& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const auto right = std::min(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width);
  const auto bottom = std::min(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height);
  if (right <= x || bottom <= y) return {};
  return {x, y, static_cast<int>(right - x), static_cast<int>(bottom - y)};
}

/// The smallest rectangle around both. An empty one counts for nothing.
constexpr Rect unite(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

constexpr Box unite(const Box& a, const Box& b) {
  const Coord x = std::min(a.x, b.x);
  const Coord y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// Whether `inner` is not empty and lies wholly in `outer`.
constexpr bool encloses(const Rect& outer, const Rect& inner) {
  return !inner.empty() && intersect(outer, inner) == inner;
}

}  // namespace calque::detail
