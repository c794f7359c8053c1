#include "lighting/coverage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace calque::detail::lighting {

void Coverage::start(Size size, bool covered) {
  // The last use left something in its spare row.
  std::fill_n(changes_.begin() + std::ptrdiff_t{size_.width} * size_.height, size_.width, 0);
  size_ = size;
  row_ = 0;
  const auto width = static_cast<std::size_t>(size.width);
  changes_.resize(std::max(changes_.size(), width * static_cast<std::size_t>(size.height + 1)));
  sums_.assign(width, covered ? full : 0);
}

void Coverage::add_polygon(std::span<const Vec2> corners, double scale, Vec2 offset, int weight) {
  Vec2 from = corners.back() * scale + offset;
  for (const Vec2 corner : corners) {
    const Vec2 to = corner * scale + offset;
    add_edge(from, to, weight);
    from = to;
  }
}

void Coverage::add_edge(Vec2 from, Vec2 to, int weight) {
  const int sign = from.x < to.x ? 1 : -1;  // an edge that runs right has the inside beneath it
  if (sign < 0) std::swap(from, to);
  const double left = std::clamp<double>(from.x, 0, size_.width);
  const double right = std::clamp<double>(to.x, 0, size_.width);
  // A column is `weight` units wide.
  int unit = static_cast<int>(left * weight);
  const int last_unit = static_cast<int>(right * weight);
  if (unit == last_unit) return;

  const double slope = (to.y - from.y) / (to.x - from.x);
  const bool is_steep = std::abs(slope) > 1;
  double y = from.y + (left - from.x) * slope;
  for (int x = static_cast<int>(left); unit < last_unit; ++x) {
    const int next_unit = std::min((x + 1) * weight, last_unit);
    const int width = (next_unit - unit) * sign;
    const double next_y = from.y + (std::min<double>(x + 1, right) - from.x) * slope;
    if (is_steep && std::abs(next_y - y) > 1) {
      add_ramp(x, std::min(y, next_y), std::max(y, next_y), width);
    } else {
      add_step(x, (y + next_y) / 2, width);
    }
    unit = next_unit;
    y = next_y;
  }
}

void Coverage::add_change(int x, int row, int by) {
  std::int16_t& change = changes_[static_cast<std::size_t>(row * size_.width + x)];
  change = static_cast<std::int16_t>(change + by);
}

void Coverage::add_step(int x, double y, int width) {
  if (y >= size_.height) return;
  const int fine = static_cast<int>(std::max(y, 0.0) * 256);
  const int below = width * (fine & 255) >> 8;
  add_change(x, fine >> 8, width - below);
  add_change(x, (fine >> 8) + 1, below);
}

void Coverage::add_ramp(int x, double top, double bottom, int width) {
  // The rows whose middles lie on the ramp.
  const int first = static_cast<int>(std::clamp<double>(top + 0.5, 0, size_.height));
  const int end = static_cast<int>(std::clamp<double>(bottom + 0.5, 0, size_.height));
  const double per_row = width / (bottom - top);
  int given = 0;
  for (int row = first; row < end; ++row) {
    const int total = static_cast<int>((row + 0.5 - top) * per_row);
    add_change(x, row, total - given);
    given = total;
  }
  add_change(x, end, width - given);
}

const std::int16_t* Coverage::next_row() {
  const std::size_t width = sums_.size();
  std::int16_t* __restrict changes = &changes_[static_cast<std::size_t>(row_++) * width];
  std::int16_t* __restrict sums = sums_.data();
  for (std::size_t x = 0; x < width; ++x) {
    sums[x] = static_cast<std::int16_t>(sums[x] + changes[x]);
    changes[x] = 0;
  }
  return sums;
}

}  // namespace calque::detail::lighting
