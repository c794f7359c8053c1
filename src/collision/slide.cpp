#include <algorithm>
#include <calque/map.hpp>
#include <cmath>

#include "core/fail.hpp"
#include "core/outline.hpp"
#include "core/reach.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;

namespace {

Point transposed(Point point) { return {point.y, point.x}; }

/// How far a box can go along one axis, of the distance `wanted`, before it meets a shape.
Coord free_distance(const Box& box, Coord wanted, bool vertical, const Shape& shape) {
  const auto upright = [&](Point point) { return vertical ? transposed(point) : point; };
  const Point low = upright(box.position());
  const Point high = upright({box.right(), box.bottom()});
  const auto front = static_cast<double>((wanted > 0 ? high.x : low.x).steps());
  auto free = static_cast<double>(std::abs(wanted.steps()));
  for_each_side(shape.outline(), shape.kind, [&](Point from, Point to) {
    const auto extent = extent_between(upright(from), upright(to), low.y, high.y);
    if (!extent) return;
    const double near = wanted > 0 ? extent->low - front : front - extent->high;
    const double far = near + extent->high - extent->low;
    if (far > -0.5) free = std::min(free, std::max(0.0, std::floor(near)));
  });
  return Coord::from_steps(static_cast<std::int64_t>(wanted > 0 ? free : -free));
}

class Slider {
 public:
  Slider(const Map& map, const Box& box, const CollisionOptions& options)
      : slide{box}, map_(map), start_(box), options_(options) {}

  /// Across and then down.
  void step(Point by) {
    std::vector<Collider> near = map_.colliders(unite(slide.box, slide.box.moved(by)), options_);
    std::erase_if(near, [&](const Collider& one) { return one.shape.overlaps(start_); });
    advance(by.x, false, near, by.x > 0 ? slide.right : slide.left);
    advance(by.y, true, near, by.y > 0 ? slide.bottom : slide.top);
  }

  Slide slide;

 private:
  void advance(Coord wanted, bool vertical, std::span<const Collider> near, bool& stopped) {
    Coord free = wanted;
    for (const Collider& one : near) {
      if (free != 0) free = free_distance(slide.box, free, vertical, one.shape);
    }
    stopped |= free != wanted;
    (vertical ? slide.box.y : slide.box.x) += free;
  }

  const Map& map_;
  Box start_;
  const CollisionOptions& options_;
};

}  // namespace

Slide Map::move_and_slide(const Box& box, Point by, const CollisionOptions& options) const {
  require_extent({box.width, box.height}, "a moving box's size");
  require_within(by, far_reach, "a box's movement");
  // A box of no size would slip through the seam between two cells.
  const Coord least = Coord::from_steps(1);
  Slider slider(*this, {box.x, box.y, std::max(box.width, least), std::max(box.height, least)},
                options);

  // Each step sweeps one axis and then the other, so nothing is jumped over. Steps smaller than the
  // box keep that staircase on the straight line, so nothing is walked around either.
  const double stride = std::max(std::min(box.width, box.height).pixels() / 2, 0.5);
  const double sideways = std::min(std::abs(by.x.pixels()), std::abs(by.y.pixels()));
  const auto steps = static_cast<std::int64_t>(std::min(sideways / stride, 0x1p16)) + 1;
  const auto after = [&](std::int64_t step) {
    return Point{Coord::from_steps(by.x.steps() * step / steps),
                 Coord::from_steps(by.y.steps() * step / steps)};
  };
  for (std::int64_t step = 0; step < steps; ++step) slider.step(after(step + 1) - after(step));

  slider.slide.box.width = box.width;
  slider.slide.box.height = box.height;
  return slider.slide;
}

}  // namespace calque
