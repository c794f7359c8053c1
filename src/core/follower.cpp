#include <algorithm>
#include <calque/follower.hpp>
#include <cmath>
#include <utility>

#include "core/angles.hpp"
#include "core/coord_limits.hpp"
#include "core/hash.hpp"
#include "core/projection.hpp"

// A camera jitters when it and its subject are rounded to pixels apart: the difference of two
// roundings goes up and down. So the follower rounds for itself, and among the pixels near the true
// position takes one that moves the world, and the subject on the screen, only the way they truly
// go.
namespace calque {

using namespace detail;

namespace {

/// From world positions to screen pixels, counted from the origin.
Axis axis_at(double zoom) { return Projection({.zoom = zoom}).x; }

std::int64_t pixel_of(const Axis& axis, Coord position) { return axis.edge(position.steps()); }

/// `wanted`, unless that lies on the other side of `from` than `direction` points to.
std::int64_t not_against(double direction, std::int64_t from, std::int64_t wanted) {
  if (direction == 0) return from;
  return direction > 0 ? std::max(from, wanted) : std::min(from, wanted);
}

/// The camera's pixel, once a view of this length around it is kept between `low` and `high`.
std::int64_t confined(std::int64_t pixel, int view, std::int64_t low, std::int64_t high) {
  const std::int64_t least = low + view / 2;
  const std::int64_t most = high - (view - view / 2);
  return least <= most ? std::clamp(pixel, least, most) : floor_div(least + most, 2);
}

Coord target_at(const Axis& axis, std::int64_t pixel) {
  return static_cast<double>(pixel) * unit_zoom / static_cast<double>(axis.zoom);
}

/// As `confined`, for a target that keeps its fraction.
Coord confined_exactly(Coord target, const Axis& axis, int view, Coord low, Coord high) {
  const Coord least = low + target_at(axis, view / 2);
  const Coord most = high - target_at(axis, view - view / 2);
  return least <= most ? std::clamp(target, least, most) : (least + most) / 2;
}

}  // namespace

Follower::Follower(Point subject, const FollowerOptions& options) {
  require_within(subject, world_bits, "a follower's subject");
  x_.subject = previous_x_.subject = subject.x;
  y_.subject = previous_y_.subject = subject.y;
  options_.zoom = 0;
  set_options(options);
}

void Follower::set_options(const FollowerOptions& options) {
  const Axis axis = axis_at(options.zoom);
  wrapped_degrees(options.rotation, "a follower's rotation");
  require_extent({options.dead_zone.width, options.dead_zone.height}, "a follower's dead zone");
  if (!(options.smoothing >= 0)) {
    fail(ErrorCode::invalid_argument, "a follower's smoothing is negative or NaN");
  }
  if (const auto& box = options.bounds) {
    require_within(box->position(), world_bits, "the corner of a follower's bounds");
    require_within({box->right(), box->bottom()}, world_bits, "the corner of a follower's bounds");
  }
  if (options.zoom != options_.zoom) {
    for (Track* track : {&x_, &y_, &previous_x_, &previous_y_}) {
      track->pixel = pixel_of(axis, track->subject - track->lag);
    }
  }
  options_ = options;
}

Follower::Track Follower::advanced(const Track& from, Coord subject, int dead_zone,
                                   double seconds) const {
  const double ahead = from.lag + (subject - from.subject).pixels();
  const double beyond = ahead - std::clamp(ahead, -dead_zone / 2.0, dead_zone / 2.0);
  const double share = options_.smoothing > 0 ? -std::expm1(-seconds / options_.smoothing) : 1;
  const double moved = beyond * share;
  // Lags are kept in whole steps, so that they settle and stop changing.
  const double lag = Coord(ahead - moved).pixels();

  const Axis axis = axis_at(options_.zoom);
  const std::int64_t in_step = from.pixel + pixel_of(axis, subject) - pixel_of(axis, from.subject);
  const std::int64_t pixel = not_against(from.lag - lag, in_step, pixel_of(axis, subject - lag));
  return {subject, lag, not_against(ahead - lag, from.pixel, pixel)};
}

void Follower::update(Point subject, double seconds) {
  require_within(subject, world_bits, "a follower's subject");
  if (!(seconds >= 0) || std::isinf(seconds)) {
    fail(ErrorCode::invalid_argument, "a follower cannot advance by {} seconds", seconds);
  }
  previous_x_ = x_;
  previous_y_ = y_;
  x_ = advanced(x_, subject.x, options_.dead_zone.width, seconds);
  y_ = advanced(y_, subject.y, options_.dead_zone.height, seconds);
  shake_.elapsed += seconds;
  previous_jolt_ = std::exchange(jolt_, shake_offset());
}

void Follower::shake(double strength, double seconds) {
  if (!(strength >= 0 && strength <= 65536) || !(seconds >= 0) || std::isinf(seconds)) {
    fail(ErrorCode::invalid_argument, "a follower cannot shake by {} pixels for {} seconds",
         strength, seconds);
  }
  if (strength >= shake_.strength_now()) shake_ = {strength, seconds};
}

/// Each jolt goes to roughly the other side from the last, so that the view never drifts.
Point Follower::shake_offset() const {
  const double strength = shake_.strength_now();
  if (strength == 0) return {};
  constexpr double jolts_per_second = 30;
  const auto jolt = static_cast<std::uint64_t>(std::fmod(shake_.elapsed * jolts_per_second, 1e9));
  return Rotation(static_cast<double>(jolt * 150 + hash_of(jolt) % 60))({strength, 0});
}

Point Follower::subject(double alpha) const {
  return lerp({previous_x_.subject, previous_y_.subject}, {x_.subject, y_.subject},
              std::clamp(alpha, 0.0, 1.0));
}

/// Between updates the camera steps when the subject does, so that their pixels never alternate.
std::int64_t Follower::pixel_between(const Track& from, const Track& to, Coord subject,
                                     double alpha) const {
  const Axis axis = axis_at(options_.zoom);
  const std::int64_t start = pixel_of(axis, from.subject);
  const auto whole_way = static_cast<double>(pixel_of(axis, to.subject) - start);
  const double progress = whole_way != 0
                              ? static_cast<double>(pixel_of(axis, subject) - start) / whole_way
                              : std::clamp(alpha, 0.0, 1.0);
  return from.pixel + std::llround(static_cast<double>(to.pixel - from.pixel) * progress);
}

Camera Follower::camera(const Rect& view, double alpha) const {
  const Axis axis = axis_at(options_.zoom);
  const Point shown = subject(alpha);
  std::int64_t x = pixel_between(previous_x_, x_, shown.x, alpha);
  std::int64_t y = pixel_between(previous_y_, y_, shown.y, alpha);
  if (const auto& box = options_.bounds) {
    const Box seen = turned_bounds(view.to_box(), {}, options_.rotation);
    x = confined(x, seen.width.ceil(), pixel_of(axis, box->x), pixel_of(axis, box->right()));
    y = confined(y, seen.height.ceil(), pixel_of(axis, box->y), pixel_of(axis, box->bottom()));
  }
  // After the bounds, or a view that rests against one would not shake.
  const Point jolt = lerp(previous_jolt_, jolt_, std::clamp(alpha, 0.0, 1.0));
  x += pixel_of(axis, jolt.x);
  y += pixel_of(axis, jolt.y);
  return {.target = {target_at(axis, x), target_at(axis, y)},
          .anchor = Point{view.x, view.y} + Point{view.width / 2, view.height / 2},
          .zoom = options_.zoom,
          .rotation = options_.rotation};
}

Camera Follower::exact_camera(const Rect& view, double alpha) const {
  Camera exact = camera(view, alpha);
  alpha = std::clamp(alpha, 0.0, 1.0);
  Point target = subject(alpha) - lerp({previous_x_.lag, previous_y_.lag}, {x_.lag, y_.lag}, alpha);
  if (const auto& box = options_.bounds) {
    const Axis axis = axis_at(options_.zoom);
    const Box seen = turned_bounds(view.to_box(), {}, options_.rotation);
    target = {confined_exactly(target.x, axis, seen.width.ceil(), box->x, box->right()),
              confined_exactly(target.y, axis, seen.height.ceil(), box->y, box->bottom())};
  }
  exact.target = target + lerp(previous_jolt_, jolt_, alpha);
  return exact;
}

}  // namespace calque
