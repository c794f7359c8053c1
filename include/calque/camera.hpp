#pragma once

#include <calque/geometry.hpp>

namespace calque {

/// Which part of the world a Frame shows: the world point `target` appears at the screen pixel
/// `anchor`. The default changes nothing.
///
///     frame.set_camera({.target = hero, .anchor = {480, 270}, .zoom = 3});
///     frame.draw(map);
///     const Point clicked = frame.camera().to_world(gui.mouse().position());
struct Camera {
  Point target = {};    ///< Within ±2^30 pixels.
  Point anchor = {};    ///< Rounded to whole pixels.
  double zoom = 1;      ///< Screen pixels to a world pixel: from 1/65536 to 128.
  double rotation = 0;  ///< Degrees by which the world is turned clockwise about the anchor.

  /// The screen pixel where a world point is drawn.
  Point to_screen(Point world) const;
  /// A world point that is drawn on the screen pixel holding `screen`: what a click hits.
  Point to_world(Point screen) const;

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace calque
