#pragma once

#include <calque/shape.hpp>
#include <optional>
#include <span>

namespace calque::detail {

/// Turns a point clockwise about another. Quarter turns are exact.
Point rotated(Point point, Point about, double degrees);

/// The smallest box that holds these points.
Box box_around(std::span<const Point> points);

/// A polygon or polyline through these points.
Shape shape_through(std::vector<Point> points, ShapeKind kind);

/// A range along one axis, in steps of 1/256 px.
struct Extent {
  double low = 0;
  double high = 0;
};

/// Less than this, in steps, is touching and not overlapping: it absorbs the rounding on slopes.
inline constexpr double touch = 1.0 / 64;

/// The range in x of the part of a line that lies strictly between two values of y.
std::optional<Extent> extent_between(Point from, Point to, Coord top, Coord bottom);

/// Calls `visit(from, to)` for each line of a shape's outline.
template <class Visit>
void for_each_side(std::span<const Point> outline, ShapeKind kind, Visit visit) {
  for (std::size_t i = 1; i < outline.size(); ++i) visit(outline[i - 1], outline[i]);
  const bool open = kind == ShapeKind::polyline && outline.size() > 1;
  if (!open && !outline.empty()) visit(outline.back(), outline.front());
}

}  // namespace calque::detail
