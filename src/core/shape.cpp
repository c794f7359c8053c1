#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/outline.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;

namespace {

double in_steps(Coord value) { return static_cast<double>(value.steps()); }

/// A box whose corners are quarter ellipses with these radii.
std::vector<Point> rounded_box(const Box& box, Point radius) {
  constexpr int lines = 8;
  std::vector<Point> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point center{quarter == 0 || quarter == 3 ? box.right() - radius.x : box.x + radius.x,
                       quarter < 2 ? box.bottom() - radius.y : box.y + radius.y};
    for (int i = 0; i <= lines; ++i) {
      const double angle = (quarter * lines + i) * std::numbers::pi / (2 * lines);
      const Point point = center + Point{radius.x * std::cos(angle), radius.y * std::sin(angle)};
      if (points.empty() || (point != points.back() && point != points[0])) points.push_back(point);
    }
  }
  return points;
}

std::vector<Point> upright_outline(const Shape& shape) {
  const Box& box = shape.box;
  const Coord radius = std::min(box.width, box.height) / 2;
  switch (shape.kind) {
    case ShapeKind::rectangle:
      return {
          {box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
    case ShapeKind::ellipse:
      return rounded_box(box, {box.width / 2, box.height / 2});
    case ShapeKind::capsule:
      return rounded_box(box, {radius, radius});
    case ShapeKind::point:
      return {box.position()};
    case ShapeKind::polygon:
    case ShapeKind::polyline:
      break;
  }
  std::vector<Point> points = shape.points;
  for (Point& point : points) point += box.position();
  return points;
}

/// By the even-odd rule.
bool surrounds(std::span<const Point> outline, double x, double y) {
  bool inside = false;
  for_each_side(outline, ShapeKind::polygon, [&](Point a, Point b) {
    if ((in_steps(a.y) > y) == (in_steps(b.y) > y)) return;
    const double along = (y - in_steps(a.y)) / in_steps(b.y - a.y);
    if (x < in_steps(a.x) + along * in_steps(b.x - a.x)) inside = !inside;
  });
  return inside;
}

}  // namespace

Point detail::rotated(Point point, Point about, double degrees) {
  if (degrees == 0) return point;
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const double x = (point.x - about.x).pixels();
  const double y = (point.y - about.y).pixels();
  return about + Point{x * std::cos(radians) - y * std::sin(radians),
                       x * std::sin(radians) + y * std::cos(radians)};
}

Box detail::box_around(std::span<const Point> points) {
  if (points.empty()) return {};
  Box box{points[0].x, points[0].y, 0, 0};
  for (const Point point : points) box = unite(box, Box{point.x, point.y, 0, 0});
  return box;
}

Shape detail::shape_through(std::vector<Point> points, ShapeKind kind) {
  const Box box = box_around(points);
  for (Point& point : points) point -= box.position();
  return {.kind = kind, .box = box, .points = std::move(points)};
}

std::optional<Extent> detail::extent_between(Point from, Point to, Coord top, Coord bottom) {
  if (to.y < from.y) std::swap(from, to);
  if (to.y <= top || from.y >= bottom) return {};
  const auto x_at = [&](Coord y) {
    return in_steps(from.x) +
           in_steps(y - from.y) * in_steps(to.x - from.x) / in_steps(to.y - from.y);
  };
  const double a = from.y >= top ? in_steps(from.x) : x_at(top);
  const double b = to.y <= bottom ? in_steps(to.x) : x_at(bottom);
  return Extent{std::min(a, b), std::max(a, b)};
}

std::vector<Point> Shape::outline() const {
  std::vector<Point> corners = upright_outline(*this);
  for (Point& corner : corners) corner = rotated(corner, box.center(), rotation);
  return corners;
}

Box Shape::bounds() const {
  const bool is_its_box = rotation == 0 && points.empty() && kind != ShapeKind::point;
  return is_its_box || (points.empty() && kind >= ShapeKind::polygon) ? box : box_around(outline());
}

bool Shape::overlaps(const Box& area) const {
  const Coord step = Coord::from_steps(1);
  const Box probe{area.x, area.y, std::max(area.width, step), std::max(area.height, step)};
  if (kind == ShapeKind::point || (points.empty() && box.width == 0 && box.height == 0)) {
    return probe.contains(box.position());
  }
  if (kind == ShapeKind::rectangle && rotation == 0) return box.overlaps(probe);

  const std::vector<Point> corners = outline();
  bool crosses = false;
  for_each_side(corners, kind, [&](Point from, Point to) {
    const auto extent = extent_between(from, to, probe.y, probe.bottom());
    crosses |= extent && extent->high > in_steps(probe.x) + touch &&
               extent->low < in_steps(probe.right()) - touch;
  });
  return crosses ||
         (kind != ShapeKind::polyline && surrounds(corners, in_steps(probe.x + probe.right()) / 2,
                                                   in_steps(probe.y + probe.bottom()) / 2));
}

}  // namespace calque
