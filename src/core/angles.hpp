#pragma once

#include <calque/geometry.hpp>

namespace calque::detail {

/// A clockwise turn. It is computed here, as C libraries differ in the last bit of sin and cos, and
/// pixels must not.
struct Rotation {
  /// Right angles are exact.
  explicit Rotation(double degrees);

  double cos;
  double sin;

  Point operator()(Point point) const {
    const double x = point.x.pixels();
    const double y = point.y.pixels();
    return {x * cos - y * sin, x * sin + y * cos};
  }
};

/// From 0 up to 360. Throws for a NaN or an infinity, naming it `what`.
float wrapped_degrees(double degrees, const char* what);

/// Where to put a box so that turning it about its centre equals turning `box` about `pivot`, which
/// counts from its top-left corner.
Box moved_for_pivot(const Box& box, Point pivot, float degrees);

/// The smallest box that holds `box` once it is turned about the point `about`.
Box turned_bounds(const Box& box, Point about, double degrees);

}  // namespace calque::detail
