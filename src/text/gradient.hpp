#pragma once

#include <vector>

#include "core/pixel.hpp"

// The gradients of colour fonts. Each kind says where along a ColorRamp a point lies: 0 at its
// start, 1 at its end, and NaN where it paints nothing.
namespace calque::detail {

/// In a font's own units, where y grows upwards.
struct FontPoint {
  double x = 0;
  double y = 0;
};

struct LinearGradient {
  FontPoint start;
  FontPoint end;
  FontPoint beside_start;  ///< Lines of one colour run parallel to that from `start` to here.

  double position_of(FontPoint point) const;
};

/// The circles that lead from one circle to another.
struct RadialGradient {
  FontPoint start;
  double start_radius = 0;
  FontPoint end;
  double end_radius = 0;

  double position_of(FontPoint point) const;
};

/// Anticlockwise from the x axis, in radians.
struct SweepGradient {
  FontPoint center;
  double start_angle = 0;
  double end_angle = 0;

  double position_of(FontPoint point) const;
};

class ColorRamp {
 public:
  struct Stop {
    double position = 0;
    Pixel color = 0;
  };
  /// What lies beyond the first and last stops, in the order of the COLR table.
  enum class Extend { pad, repeat, reflect };

  ColorRamp(std::vector<Stop> stops, Extend extend);

  Pixel at(double position) const;

 private:
  std::vector<Stop> stops_;
  Extend extend_;
};

}  // namespace calque::detail
