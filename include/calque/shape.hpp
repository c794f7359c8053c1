#pragma once

#include <calque/geometry.hpp>
#include <vector>

namespace calque {

enum class ShapeKind { rectangle, ellipse, capsule, point, polygon, polyline };

/// An area, a line or a point, in pixels as it is drawn: a rectangle that an isometric or oblique
/// grid slants is a polygon. Map objects and tiles' collision shapes have one, and moving `box`
/// moves the whole of it.
///
///     const Shape pond = map.object("pond").shape;
///     if (pond.overlaps(feet)) swim();
///     frame.draw_polygon(pond.outline(), {255, 0, 0});
struct Shape {
  ShapeKind kind = ShapeKind::rectangle;
  Box box = {};                    ///< Before rotation.
  double rotation = 0;             ///< Degrees clockwise about the centre of `box`.
  std::vector<Point> points = {};  ///< Of a polygon or polyline, from the top-left corner of `box`.

  /// Its corners after rotation, with curves as short lines. The first is not repeated at the end.
  std::vector<Point> outline() const;
  /// The box around its outline.
  Box bounds() const;
  /// Shapes that only touch the area do not overlap it. An area of no size is a point to pick with.
  bool overlaps(const Box& area) const;

  friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace calque
