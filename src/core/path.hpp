#pragma once

#include <span>
#include <vector>

#include "core/draw.hpp"

// Shapes on their way to the screen.
namespace calque::detail {

/// A position or a direction in device pixels.
struct ScreenPoint {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(ScreenPoint, ScreenPoint) = default;
  friend constexpr ScreenPoint operator+(ScreenPoint a, ScreenPoint b) {
    return {a.x + b.x, a.y + b.y};
  }
  friend constexpr ScreenPoint operator-(ScreenPoint a, ScreenPoint b) {
    return {a.x - b.x, a.y - b.y};
  }
  friend constexpr ScreenPoint operator*(ScreenPoint a, double by) { return {a.x * by, a.y * by}; }
  /// Positive if `b` points clockwise of `a`.
  friend constexpr double cross(ScreenPoint a, ScreenPoint b) { return a.x * b.y - a.y * b.x; }
};

/// To the nearest 1/256 px below. Throws for a point that is out of range.
ScreenPoint on_screen(const Projection& projection, Point world);

/// The pixels whose centres lie between two corners.
Rect pixels_between(Subpixel top_left, Subpixel bottom_right);

/// The rectangle of `Frame::draw_line`: through the centres of the end pixels, and half a pixel
/// longer at each end.
Placement line_rectangle(Point from, Point to, Coord thickness);

/// How many straight sides a whole ellipse needs to look round at this radius in device pixels.
int sides_for_radius(double radius);

/// Collects closed outlines into a FilledPath. They may be of any size.
class PathBuilder {
 public:
  void add_outline(std::span<const ScreenPoint> corners);
  /// A convex outline, in the direction that adds to the others whichever way it was given.
  void add_piece(std::initializer_list<ScreenPoint> corners);

  FilledPath finish(Color color, Coord sort_y) &&;

 private:
  void add_edge(ScreenPoint from, ScreenPoint to, int winding);

  FilledPath path_;
};

}  // namespace calque::detail
