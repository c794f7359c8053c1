#include "outlines.hpp"

#include <algorithm>
#include <cmath>

#include "levels.hpp"

namespace calque::command {

namespace {

/// Draws lines pixel by pixel, and only inside the frame. Each pixel follows from the line's ends
/// alone, so a line goes on evenly from one strip of a picture to the next, however long it is.
struct Pen {
  Frame& frame;
  const Placement& placement;
  bool anti_aliased;
  Color color;
  int drop;  ///< Pixels downwards, for a shadow.

  double x_of(Point point) const {
    return point.x.pixels() * placement.scale_x + placement.shift_x;
  }
  double y_of(Point point) const {
    return point.y.pixels() * placement.scale_y + placement.shift_y + drop;
  }

  void path(const std::vector<Point>& points) const {
    if (points.size() == 1) {
      constexpr double arm = 4;
      const double x = x_of(points[0]);
      const double y = y_of(points[0]);
      line(x - arm, y, x + arm, y);
      line(x, y - arm, x, y + arm);
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
      line(x_of(points[i - 1]), y_of(points[i - 1]), x_of(points[i]), y_of(points[i]));
    }
  }

  void line(double x0, double y0, double x1, double y1) const {
    const Size size = frame.size();
    if (std::abs(y1 - y0) > std::abs(x1 - x0)) {
      sweep(y0, x0, y1, x1, {size.height, size.width}, true);
    } else {
      sweep(x0, y0, x1, y1, size, false);
    }
  }

  /// Along the axis `a`, in which the line is the longer.
  void sweep(double a0, double b0, double a1, double b1, Size room, bool swapped) const {
    if (std::max(b0, b1) < -1 || std::min(b0, b1) > room.height) return;
    const double slope = a1 == a0 ? 0 : (b1 - b0) / (a1 - a0);
    const auto nearest = [](double value) { return std::floor(value + 0.5); };
    const auto first =
        static_cast<int>(std::clamp<double>(nearest(std::min(a0, a1)), 0, room.width));
    const auto end =
        static_cast<int>(std::clamp<double>(nearest(std::max(a0, a1)) + 1, 0, room.width));
    const auto dab = [&](int a, double b, int length, double opacity) {
      if (b < 0 || b >= room.height) return;
      frame.fill_rect(swapped ? Box{b, a, 1, length} : Box{a, b, length, 1}, color,
                      {.opacity = opacity});
    };
    const int step = slope == 0 ? end - first : 1;
    for (int a = first; a < end; a += step) {
      const double exact = b0 + (a - a0) * slope;
      const double b = anti_aliased ? std::floor(exact) : nearest(exact);
      const double spill = anti_aliased ? exact - b : 0;
      dab(a, b, step, 1 - spill);
      dab(a, b + 1, step, spill);
    }
  }
};

}  // namespace

Outlines::Outlines(const std::vector<Level>& levels) {
  for (const Level& level : levels) {
    for (const MapObject& object : level.map.objects()) {
      if (object.tile || object.text || !object.visible || !is_shown(level.map, object.layer))
        continue;
      const Shape& shape = object.shape;
      const Box bounds = shape.bounds();
      const bool dot = shape.kind == ShapeKind::point || (bounds.width == 0 && bounds.height == 0);
      std::vector<Point> points = dot ? std::vector{bounds.position()} : shape.outline();
      if (points.size() > 2 && shape.kind != ShapeKind::polyline) points.push_back(points[0]);
      for (Point& point : points) point += level.position;
      outlines_.push_back({std::move(points), level.map.layer(object.layer).color});
    }
  }
}

void Outlines::draw(Frame& frame, const Placement& placement, bool anti_aliased) const {
  for (const Outline& outline : outlines_) {
    Pen{frame, placement, anti_aliased, {0, 0, 0}, 1}.path(outline.points);
    Pen{frame, placement, anti_aliased, outline.color, 0}.path(outline.points);
  }
}

}  // namespace calque::command
