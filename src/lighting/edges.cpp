#include "lighting/edges.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace calque::detail::lighting {

namespace {

/// Joins the edges that run along one axis, and drops the parts that two walls share.
class AxisMerger {
 public:
  /// Positions are given as {along the axis, across it}.
  AxisMerger(Vec2 low, Vec2 high) : low_(low), high_(high) {}

  void add(double from, double to, double across) {
    const double first = std::max(std::min(from, to), low_.x);
    const double last = std::min(std::max(from, to), high_.x);
    if (first >= last || across < low_.y || across >= high_.y) return;
    const int forward = from < to ? 1 : 0;
    ends_.push_back({across, first, forward, 1 - forward});
    ends_.push_back({across, last, -forward, forward - 1});
  }

  /// Calls `visit(from, to, across)` for each edge that is left.
  template <class Visit>
  void finish(Visit visit) {
    std::ranges::sort(ends_, {}, &End::place);
    int forward = 0;
    int backward = 0;
    int direction = 0;  // of the edge that began at `start`
    double start = 0;
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      const End& end = ends_[i];
      forward += end.forward;
      backward += end.backward;
      if (i + 1 < ends_.size() && ends_[i + 1].place() == end.place()) continue;
      const int next_direction = std::min(forward, 1) - std::min(backward, 1);
      if (next_direction == direction) continue;
      if (direction > 0) visit(start, end.along, end.across);
      if (direction < 0) visit(end.along, start, end.across);
      direction = next_direction;
      start = end.along;
    }
  }

 private:
  /// Where an edge begins or ends, and how that changes the count of edges that run each way.
  struct End {
    double across;
    double along;
    int forward;
    int backward;

    std::pair<double, double> place() const { return {across, along}; }
  };

  Vec2 low_;
  Vec2 high_;
  std::vector<End> ends_;
};

bool meets_box(const Edge& edge, Vec2 low, Vec2 high) {
  const auto [left, right] = std::minmax(edge.from.x, edge.to.x);
  const auto [top, bottom] = std::minmax(edge.from.y, edge.to.y);
  if (right < low.x || left > high.x || bottom < low.y || top > high.y) return false;
  const auto side = [&](Vec2 corner) { return cross(edge.to - edge.from, corner - edge.from); };
  const auto [least, most] =
      std::minmax({side(low), side(high), side({low.x, high.y}), side({high.x, low.y})});
  return least <= 0 && most >= 0;
}

std::vector<Point> clockwise_outline(const Shape& shape) {
  std::vector<Point> corners = shape.outline();
  double turning = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    turning += cross(Vec2(corners[i - 1] - corners[0]), Vec2(corners[i] - corners[0]));
  }
  if (turning < 0) std::ranges::reverse(corners);
  return corners;
}

class EdgeMerger {
 public:
  explicit EdgeMerger(const Box& area)
      : low_(area.position()),
        high_(Point{area.right(), area.bottom()}),
        horizontal_(low_, high_),
        vertical_({low_.y, low_.x}, {high_.y, high_.x}) {}

  void add(const Shape& shape) {
    const std::vector<Point> corners = clockwise_outline(shape);
    const bool is_flat =
        shape.kind == ShapeKind::rectangle && (shape.box.width == 0 || shape.box.height == 0);
    const bool is_line = shape.kind == ShapeKind::polyline || corners.size() < 3 || is_flat;
    for (std::size_t i = is_line ? 1 : 0; i < corners.size(); ++i) {
      const Edge edge{Vec2(corners[(i == 0 ? corners.size() : i) - 1]), Vec2(corners[i])};
      if (edge.from == edge.to || !meets_box(edge, low_, high_)) continue;
      if (is_line) {
        edges_.push_back(edge);
        edges_.push_back({edge.to, edge.from});
      } else if (edge.from.y == edge.to.y) {
        horizontal_.add(edge.from.x, edge.to.x, edge.from.y);
      } else if (edge.from.x == edge.to.x) {
        vertical_.add(edge.from.y, edge.to.y, edge.from.x);
      } else {
        slanted_.push_back(edge);
      }
    }
  }

  std::vector<Edge> finish() && {
    horizontal_.finish(
        [&](double from, double to, double y) { edges_.push_back({{from, y}, {to, y}}); });
    vertical_.finish(
        [&](double from, double to, double x) { edges_.push_back({{x, from}, {x, to}}); });
    // Isometric and hexagonal cells share whole sides.
    const auto order = [](const Edge& e) { return std::tuple(e.from.x, e.from.y, e.to.x, e.to.y); };
    std::ranges::sort(slanted_, {}, order);
    for (const Edge& edge : slanted_) {
      if (!std::ranges::binary_search(slanted_, order({edge.to, edge.from}), {}, order)) {
        edges_.push_back(edge);
      }
    }
    return std::move(edges_);
  }

 private:
  Vec2 low_;
  Vec2 high_;
  AxisMerger horizontal_;
  AxisMerger vertical_;
  std::vector<Edge> slanted_;
  std::vector<Edge> edges_;
};

}  // namespace

std::vector<Edge> merged_edges(std::span<const Shape> shapes, const Box& area) {
  EdgeMerger merger(area);
  for (const Shape& shape : shapes) merger.add(shape);
  return std::move(merger).finish();
}

}  // namespace calque::detail::lighting
