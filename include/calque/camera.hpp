#pragma once

#include <calque/geometry.hpp>

namespace calque {

/// Shows the world point `target` at the screen pixel `anchor`. The default changes nothing.
struct Camera {
  Point target = {};  ///< Within ±2^30 pixels.
  Point anchor = {};  ///< Rounded to whole pixels.
  double zoom = 1;    ///< Screen pixels to a world pixel: from 1/65536 to 128.

  /// The screen pixel where a world point is drawn.
  Point to_screen(Point world) const;
  /// A world point that is drawn on the screen pixel holding `screen`: what a click hits.
  Point to_world(Point screen) const;

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace calque
