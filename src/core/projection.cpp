#include "core/projection.hpp"

#include <algorithm>
#include <cmath>

#include "core/angles.hpp"
#include "core/coord_limits.hpp"
#include "core/fail.hpp"

namespace calque {

using namespace detail;

namespace {

std::int64_t fixed_zoom(double zoom) {
  if (std::isnan(zoom)) fail(ErrorCode::invalid_argument, "the camera's zoom is NaN");
  if (zoom * unit_zoom < 0.5 || zoom > 128) {
    fail(ErrorCode::out_of_range, "the camera's zoom {} is not from 1/65536 to 128", zoom);
  }
  return std::llround(zoom * unit_zoom);
}

/// World and camera are rounded apart, so tiles keep their width while the camera moves.
Axis make_axis(std::int64_t zoom, Coord target, Coord anchor, Coord offset) {
  const Axis plain{.zoom = zoom};
  return {zoom,
          plain.raised(offset.steps()) + ((anchor.round() - plain.edge(target.steps())) << 24)};
}

/// Nothing lies beyond 2^32 pixels, and stopping there keeps products in 64 bits.
Coord nearby(std::int64_t steps) {
  constexpr std::int64_t limit = Coord::steps_per_pixel << 32;
  return Coord::from_steps(std::clamp(steps, -limit, limit));
}

Coord nearby_position_under(const Axis& axis, std::int64_t pixel) {
  return nearby(axis.position_under(pixel));
}

/// The inverse of `Axis::subpixel`.
Coord nearby_position_at(const Axis& axis, Coord device) {
  return nearby(floor_div(((device.steps() + 128) << 16) - axis.bias, axis.zoom));
}

/// As the camera turns the screen, or back with a `direction` of -1.
Point turned_about_anchor(const Camera& camera, Point screen, double direction) {
  const Point anchor{camera.anchor.x.round(), camera.anchor.y.round()};
  const float degrees = wrapped_degrees(camera.rotation, "the camera's rotation");
  return anchor + Rotation(degrees * direction)(screen - anchor);
}

}  // namespace

Projection::Projection(const Camera& camera, Point offset) {
  const std::int64_t zoom = fixed_zoom(camera.zoom);
  require_within(camera.target, world_bits, "the camera's target");
  require_within(camera.anchor, world_bits, "the camera's anchor");
  require_within(offset, world_bits, "a draw's offset");
  x = make_axis(zoom, camera.target.x, camera.anchor.x, offset.x);
  y = make_axis(zoom, camera.target.y, camera.anchor.y, offset.y);
}

Box Projection::box_under(const Rect& pixels) const {
  const Coord left = nearby_position_under(x, pixels.x - 1);
  const Coord top = nearby_position_under(y, pixels.y - 1);
  return {left, top, nearby_position_under(x, pixels.right()) - left,
          nearby_position_under(y, pixels.bottom()) - top};
}

Rect Projection::pixels_of(const Box& box, const Rect& within, int margin) const {
  const auto edge = [](const Axis& axis, Coord position, int more, int low, int high) {
    return static_cast<int>(
        std::clamp<std::int64_t>(axis.edge(position.steps()) + more, low, high));
  };
  const int left = edge(x, box.x, -margin, within.x, within.right());
  const int top = edge(y, box.y, -margin, within.y, within.bottom());
  return {left, top, edge(x, box.right(), margin, left, within.right()) - left,
          edge(y, box.bottom(), margin, top, within.bottom()) - top};
}

Projection Projection::moved(int right, int down) const {
  Projection result = *this;
  result.x.bias += std::int64_t{right} << 24;
  result.y.bias += std::int64_t{down} << 24;
  return result;
}

Point Camera::to_screen(Point world) const {
  require_within(world, world_bits, "a world point");
  const Projection projection(*this);
  if (rotation == 0)
    return {projection.x.edge(world.x.steps()), projection.y.edge(world.y.steps())};
  const Point upright{Coord::from_steps(projection.x.subpixel(world.x.steps())),
                      Coord::from_steps(projection.y.subpixel(world.y.steps()))};
  const Point turned = turned_about_anchor(*this, upright, 1) + Point{0.5, 0.5};
  return {turned.x.steps() >> 8, turned.y.steps() >> 8};
}

Point Camera::to_world(Point screen) const {
  require_within(screen, world_bits, "a screen point");
  const Projection projection(*this);
  if (rotation == 0) {
    return {nearby_position_under(projection.x, screen.x.floor()),
            nearby_position_under(projection.y, screen.y.floor())};
  }
  // Just short of the pixel's centre, which `to_screen` would round up to the next pixel.
  const Point center = Point{screen.x.floor(), screen.y.floor()} + Point{0.47, 0.47};
  const Point upright = turned_about_anchor(*this, center, -1);
  return {nearby_position_at(projection.x, upright.x), nearby_position_at(projection.y, upright.y)};
}

}  // namespace calque
