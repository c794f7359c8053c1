// The draws of shapes in one colour.
#include <algorithm>
#include <cmath>

#include "core/angles.hpp"
#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "core/path.hpp"

namespace calque {

using namespace detail;

namespace {

/// One shape, from the game's coordinates to a FilledPath in the Frame.
class ShapeRecorder {
 public:
  ShapeRecorder(Shared<FrameData>& frame, const DrawOptions& options)
      : frame_(frame), state_(frame->state_for(options)) {
    require_plain(options, "a shape");
  }

  void add_polygon(const std::vector<Point>& corners) { path_.add_outline(project_all(corners)); }

  /// Each line is the rectangle that `draw_line` draws.
  void add_line(Point from, Point to, Coord thickness) {
    if (thickness == Frame::hairline) return add_hairline(from, to);
    const auto [box, flip, degrees] = line_rectangle(from, to, thickness);
    ScreenPoint start = project(box.position());
    ScreenPoint end = project({box.right(), box.bottom()});
    if (degrees == 0) {
      start = snapped(start);
      end = snapped(end);
    }
    const Rotation turn(degrees);
    const ScreenPoint center = (start + end) * 0.5;
    const ScreenPoint along = ScreenPoint{turn.cos, turn.sin} * ((end.x - start.x) / 2);
    const ScreenPoint across = ScreenPoint{-turn.sin, turn.cos} * ((end.y - start.y) / 2);
    path_.add_piece({center - along - across, center + along - across, center + along + across,
                     center - along + across});
  }

  void add_polyline(const std::vector<Point>& points, Coord thickness) {
    if (thickness == Frame::hairline) {
      for (std::size_t i = 1; i < points.size(); ++i) add_hairline(points[i - 1], points[i]);
      return;
    }
    std::vector<ScreenPoint> line = project_all(points);
    line.erase(std::unique(line.begin(), line.end()), line.end());
    if (line.size() == 1) return add_line(points[0], points[0], thickness);
    // Like `draw_line`, it passes through the centres of pixels and covers those at its ends.
    const double half_pixel = zoom() / 2;
    for (ScreenPoint& point : line) point = point + ScreenPoint{half_pixel, half_pixel};
    const bool closed = line.size() > 3 && line.front() == line.back();
    const double radius = pixels(thickness) / 2;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const bool last = i + 1 == line.size();
      const ScreenPoint way = direction(line[i - 1], line[i]);
      const ScreenPoint from = line[i - 1] - way * (i == 1 && !closed ? half_pixel : 0);
      const ScreenPoint to = line[i] + way * (last && !closed ? half_pixel : 0);
      const ScreenPoint side = right_of(way) * radius;
      path_.add_piece({from - side, to - side, to + side, from + side});
      if (!last || closed) add_join(to, way, direction(line[i], line[last ? 1 : i + 1]), radius);
    }
  }

  /// The rim of an ellipse, or with no thickness all of it, between two angles.
  void add_arc(const Box& box, double from, double to, std::optional<Coord> thickness) {
    require_extent({box.width, box.height}, "a shape's size");
    const double first = wrapped_degrees(std::min(from, to), "an arc's angle");
    for (const double angle : {from, to}) wrapped_degrees(angle, "an arc's angle");
    const double sweep = std::min(std::abs(to - from), 360.0);

    const ScreenPoint corner = project(box.position());
    const ScreenPoint radii = (project({box.right(), box.bottom()}) - corner) * 0.5;
    const double rim = thickness ? pixels(*thickness) : HUGE_VAL;
    const bool solid = rim >= std::min(radii.x, radii.y);
    const int sides =
        static_cast<int>(std::ceil(sides_for_radius(std::max(radii.x, radii.y)) * sweep / 360));
    std::vector<ScreenPoint> outline;
    std::vector<ScreenPoint> inside;
    for (int i = 0; i <= sides && sides > 0; ++i) {
      const Rotation turn(first + sweep * i / sides);
      outline.push_back(corner + radii + ScreenPoint{radii.x * turn.cos, radii.y * turn.sin});
      if (!solid) inside.push_back(outline.back() - ScreenPoint{turn.cos, turn.sin} * rim);
    }
    if (solid && sweep < 360) inside.push_back(corner + radii);
    outline.insert(outline.end(), inside.rbegin(), inside.rend());
    path_.add_outline(outline);
  }

  /// The outermost device pixels of what `fill_rect` covers.
  void add_hairline_rect(const Box& box) {
    require_extent({box.width, box.height}, "a shape's size");
    const auto [left, top] = snapped(project(box.position()));
    const auto [right, bottom] = snapped(project({box.right(), box.bottom()}));
    if (left == right || top == bottom) return;
    const auto add = [this](double x0, double y0, double x1, double y1) {
      path_.add_piece({{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}});
    };
    add(left, top, right, top + 1);
    add(left, bottom - 1, right, bottom);
    add(left, top, left + 1, bottom);
    add(right - 1, top, right, bottom);
  }

  void finish(Color color) { record(frame_, {state_, std::move(path_).finish(color, bottom_)}); }

 private:
  static ScreenPoint snapped(ScreenPoint point) {
    return {std::floor(point.x + 0.5), std::floor(point.y + 0.5)};
  }
  static ScreenPoint right_of(ScreenPoint way) { return {-way.y, way.x}; }
  static ScreenPoint direction(ScreenPoint from, ScreenPoint to) {
    const ScreenPoint way = to - from;
    return way * (1 / std::sqrt(way.x * way.x + way.y * way.y));
  }

  double zoom() const { return static_cast<double>(state_.projection.x.zoom) / unit_zoom; }

  double pixels(Coord thickness) const {
    if (thickness == Frame::hairline) return 1;
    require_extent({thickness, thickness}, "a line's thickness");
    return thickness.pixels() * zoom();
  }

  ScreenPoint project(Point world) {
    const ScreenPoint point = on_screen(state_.projection, world);
    bottom_ = std::max(bottom_, world.y);
    return point;
  }

  std::vector<ScreenPoint> project_all(const std::vector<Point>& points) {
    std::vector<ScreenPoint> projected;
    projected.reserve(points.size());
    for (const Point point : points) projected.push_back(project(point));
    return projected;
  }

  /// One pixel in each column, or in each row if it is steep.
  void add_hairline(Point from, Point to) {
    const ScreenPoint start = snapped(project(from)) + ScreenPoint{0.5, 0.5};
    const ScreenPoint end = snapped(project(to)) + ScreenPoint{0.5, 0.5};
    const ScreenPoint way = start == end ? ScreenPoint{1, 0} : end - start;
    const bool steep = std::abs(way.y) > std::abs(way.x);
    const ScreenPoint half_step = way * (0.5 / std::abs(steep ? way.y : way.x));
    const ScreenPoint side = steep ? ScreenPoint{0.5, 0} : ScreenPoint{0, 0.5};
    path_.add_piece({start - half_step - side, end + half_step - side, end + half_step + side,
                     start - half_step + side});
  }

  /// Fills the wedge on the outside of a bend. A mitre that would stick far out is cut off.
  void add_join(ScreenPoint at, ScreenPoint in, ScreenPoint out, double radius) {
    constexpr double sharpest_mitre = -0.85;  // the cosine of the bend: about 150 degrees
    const double outwards = cross(in, out) > 0 ? -radius : radius;
    const ScreenPoint before = right_of(in) * outwards;
    const ScreenPoint after = right_of(out) * outwards;
    const double cosine = in.x * out.x + in.y * out.y;
    const ScreenPoint tip = (before + after) * (cosine > sharpest_mitre ? 1 / (1 + cosine) : 0.5);
    path_.add_piece({at, at + before, at + tip, at + after});
  }

  Shared<FrameData>& frame_;
  DrawState state_;
  PathBuilder path_;
  Coord bottom_ = -(1 << world_bits);
};

Box box_of_circle(Point center, Coord radius) {
  return {center.x - radius, center.y - radius, radius + radius, radius + radius};
}

void record_arc(Shared<FrameData>& frame, const Box& box, double from, double to,
                std::optional<Coord> thickness, Color color, const DrawOptions& options) {
  ShapeRecorder shape(frame, options);
  shape.add_arc(box, from, to, thickness);
  shape.finish(color);
}

}  // namespace

void Frame::draw_rect(const Box& box, Color color, Coord thickness, const DrawOptions& options) {
  if (thickness == hairline) {
    ShapeRecorder shape(data_, options);
    shape.add_hairline_rect(box);
    return shape.finish(color);
  }
  require_upright(options, "an outline");
  require_extent({thickness, thickness}, "an outline's thickness");
  const Coord inner_height = box.height - thickness * 2;
  if (inner_height <= 0 || box.width <= thickness * 2) {
    fill_rect(box, color, options);
    return;
  }
  // Four sides that do not overlap, so that a translucent colour is even.
  fill_rect({box.x, box.y, box.width, thickness}, color, options);
  fill_rect({box.x, box.y + thickness, thickness, inner_height}, color, options);
  fill_rect({box.right() - thickness, box.y + thickness, thickness, inner_height}, color, options);
  fill_rect({box.x, box.bottom() - thickness, box.width, thickness}, color, options);
}

void Frame::draw_polygon(const std::vector<Point>& corners, Color color, Coord thickness,
                         const DrawOptions& options) {
  if (corners.empty()) return;
  ShapeRecorder shape(data_, options);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    shape.add_line(corners[i], corners[(i + 1) % corners.size()], thickness);
  }
  shape.finish(color);
}

void Frame::draw_polyline(const std::vector<Point>& points, Color color, Coord thickness,
                          const DrawOptions& options) {
  ShapeRecorder shape(data_, options);
  shape.add_polyline(points, thickness);
  shape.finish(color);
}

void Frame::fill_polygon(const std::vector<Point>& corners, Color color,
                         const DrawOptions& options) {
  ShapeRecorder shape(data_, options);
  shape.add_polygon(corners);
  shape.finish(color);
}

void Frame::fill_circle(Point center, Coord radius, Color color, const DrawOptions& options) {
  fill_ellipse(box_of_circle(center, radius), color, options);
}

void Frame::fill_ellipse(const Box& box, Color color, const DrawOptions& options) {
  record_arc(data_, box, 0, 360, std::nullopt, color, options);
}

void Frame::fill_arc(Point center, Coord radius, double from, double to, Color color,
                     const DrawOptions& options) {
  record_arc(data_, box_of_circle(center, radius), from, to, std::nullopt, color, options);
}

void Frame::draw_circle(Point center, Coord radius, Color color, Coord thickness,
                        const DrawOptions& options) {
  draw_ellipse(box_of_circle(center, radius), color, thickness, options);
}

void Frame::draw_ellipse(const Box& box, Color color, Coord thickness, const DrawOptions& options) {
  record_arc(data_, box, 0, 360, thickness, color, options);
}

void Frame::draw_arc(Point center, Coord radius, double from, double to, Color color,
                     Coord thickness, const DrawOptions& options) {
  record_arc(data_, box_of_circle(center, radius), from, to, thickness, color, options);
}

}  // namespace calque
