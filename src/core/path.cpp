#include "core/path.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/coord_limits.hpp"

namespace calque::detail {

namespace {

/// In device pixels: twice the largest Frame.
constexpr double guard_band = Subpixel::limit / double{Coord::steps_per_pixel};

Subpixel rounded(ScreenPoint point) {
  const auto steps = [](double pixels) {
    return static_cast<std::int32_t>(Coord(std::clamp(pixels, -guard_band, guard_band)).steps());
  };
  return {steps(point.x), steps(point.y)};
}

}  // namespace

ScreenPoint on_screen(const Projection& projection, Point world) {
  require_within(world, world_bits, "a shape's corner");
  return {static_cast<double>(projection.x.subpixel(world.x.steps())) / 256,
          static_cast<double>(projection.y.subpixel(world.y.steps())) / 256};
}

Rect pixels_between(Subpixel top_left, Subpixel bottom_right) {
  const auto first_center_from = [](std::int32_t steps) { return (steps + 127) >> 8; };
  const int x = first_center_from(top_left.x);
  const int y = first_center_from(top_left.y);
  return {x, y, first_center_from(bottom_right.x) - x, first_center_from(bottom_right.y) - y};
}

int sides_for_radius(double radius) {
  constexpr double most_error = 1.0 / 16;  // in pixels, between a side and the curve
  const double sides = std::numbers::pi * std::sqrt(radius / (2 * most_error));
  return static_cast<int>(std::clamp(sides / 4 + 1, 3.0, 2048.0)) * 4;
}

void PathBuilder::add_outline(std::span<const ScreenPoint> corners) {
  for (std::size_t i = 0; i < corners.size(); ++i)
    add_edge(corners[i], corners[(i + 1) % corners.size()], 1);
}

void PathBuilder::add_piece(std::initializer_list<ScreenPoint> corners) {
  const std::span<const ScreenPoint> list(corners);
  double turning = 0;
  for (std::size_t i = 2; i < list.size(); ++i)
    turning += cross(list[i - 1] - list[0], list[i] - list[0]);
  for (std::size_t i = 0; i < list.size(); ++i) {
    add_edge(list[i], list[(i + 1) % list.size()], turning < 0 ? -1 : 1);
  }
}

/// An edge is split wherever it crosses the guard band, and the parts beyond are pressed onto the
/// band. That changes no winding inside it.
void PathBuilder::add_edge(ScreenPoint from, ScreenPoint to, int winding) {
  if (from.y > to.y) return add_edge(to, from, -winding);
  std::array<double, 5> cuts{};
  std::size_t count = 0;
  for (const double side : {-guard_band, guard_band}) {
    if ((from.x < side) != (to.x < side)) cuts[count++] = (side - from.x) / (to.x - from.x);
    if ((from.y < side) != (to.y < side)) cuts[count++] = (side - from.y) / (to.y - from.y);
  }
  std::fill(cuts.begin() + static_cast<std::ptrdiff_t>(count), cuts.end(), 1.0);
  if (count > 1) std::ranges::sort(cuts);

  Subpixel top = rounded(from);
  for (std::size_t i = 0; i <= count; ++i) {
    const Subpixel bottom = rounded(i < count ? from + (to - from) * cuts[i] : to);
    if (pixels_between(top, bottom).height > 0) path_.edges.push_back({top, bottom, winding});
    top = bottom;
  }
}

FilledPath PathBuilder::finish(Color color, Coord sort_y) && {
  std::ranges::sort(path_.edges, {}, [](const FilledPath::Edge& edge) { return edge.top.y; });
  Subpixel low{Subpixel::limit, Subpixel::limit};
  Subpixel high{-Subpixel::limit, -Subpixel::limit};
  for (const auto& [top, bottom, winding] : path_.edges) {
    low = {std::min({low.x, top.x, bottom.x}), std::min(low.y, top.y)};
    high = {std::max({high.x, top.x, bottom.x}), std::max(high.y, bottom.y)};
  }
  path_.bounds = path_.edges.empty() ? Rect{} : pixels_between(low, high);
  path_.color = premultiply(color);
  path_.sort_y = sort_y;
  return std::move(path_);
}

}  // namespace calque::detail
