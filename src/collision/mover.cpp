#include "collision/mover.hpp"

#include <cmath>
#include <numbers>

#include "collision/push_out.hpp"
#include "core/coord_limits.hpp"

namespace calque::detail::collision {

namespace {

/// A move has at most this many steps, and one more.
constexpr std::int64_t most_steps = 1 << 16;
/// A move up to this long is served by one search. A longer sweep searches this far at first, and
/// twice as far each time after.
constexpr Steps short_move = 64 * pixel;
/// Whatever walks gets over a lip of this height, as shapes drawn by hand seldom meet exactly.
constexpr Steps least_step_height = pixel / 4;
/// Ground steeper than this, about 86 degrees, is not followed downhill.
constexpr Grade steepest_descent = 16 * grade_of_45_degrees;

Steps rise_over(Steps run, Grade grade) {
  return run * std::min(grade, steepest_descent) / grade_of_45_degrees + 1;
}

Direction direction_of(bool vertical, Steps by) { return {vertical, by > 0 ? 1 : -1}; }

bool is_short(Vec by) { return std::max(std::abs(by.x), std::abs(by.y)) <= short_move; }

/// How far a box goes before it touches a rectangle that lies in its way. Negative if it is past.
Steps gap_to(const Bounds& rectangle, const Bounds& box, Direction direction) {
  return direction.view(rectangle).low.x - direction.view(box).high.x;
}

}  // namespace

Gait::Gait(const CollisionOptions& options)
    : walks(options.max_slope != 0 || options.step_height != 0),
      keeps_to_ground(walks),
      drops_through(options.drop_through),
      pushes_out(options.push_out.value_or(walks || !options.one_way.empty())),
      lists_contacts(options.contacts) {
  if (!walks) return;
  if (!(options.max_slope >= 0 && options.max_slope <= 90)) {
    fail(ErrorCode::invalid_argument, "max_slope is {}, and must be from 0 to 90 degrees",
         options.max_slope);
  }
  if (options.step_height < 0 || !within(options.step_height, layer_bits)) {
    fail(ErrorCode::invalid_argument, "step_height is {}, and must be from 0 to 2^{} pixels",
         options.step_height.pixels(), layer_bits);
  }
  // The rounding hides the last digits of the tangent, in which platforms may differ.
  const double tangent = std::min(std::tan(options.max_slope * std::numbers::pi / 180), 0x1p16);
  max_grade = std::llround(tangent * grade_of_45_degrees);
  step_height = std::max(options.step_height.steps(), least_step_height);
}

Vec Mover::move(Vec by) {
  const Vec from = box_.low;
  prepare(by);

  // Each step sweeps one axis and then the other, so nothing is jumped over. Steps smaller than the
  // box keep that staircase on the straight line, so nothing is walked around either. A box that
  // walks has to follow the ground, so it takes steps even along x alone.
  const Steps side = std::max(std::min(box_.size().x, box_.size().y), pixel);
  const Steps sideways = gait_.walks ? std::abs(by.x) : std::min(std::abs(by.x), std::abs(by.y));
  stride_ = std::max(side / 2, (std::abs(by.x) + std::abs(by.y)) / most_steps);
  if (sideways * 2 < side) {
    take_step(by);
    return box_.low - from;
  }
  const std::int64_t steps = std::min(sideways * 2 / side, most_steps) + 1;
  const auto after = [&](std::int64_t step) {
    return Vec{by.x * step / steps, by.y * step / steps};
  };

  // Empty space is crossed in leaps of many steps, which double for as long as they meet nothing.
  const bool leaps = !is_short(by);
  std::int64_t leap = 1;
  for (std::int64_t step = 0; step < steps;) {
    leap = std::min(leap, steps - step);
    const Vec part = after(step + leap) - after(step);
    if (leaps && surroundings_.has_at_most(0, box_.swept(part).grown(pixel))) {
      box_ = box_.moved(part);
      step += leap;
      leap *= 2;
    } else if (leap > 1) {
      leap /= 2;
    } else {
      const Vec before = box_.low;
      take_step(part);
      ++step;
      if (box_.low == before && (part.y != 0 || by.y == 0)) break;  // it is in a corner
    }
  }
  return box_.low - from;
}

/// Frees the box from what it starts in, as far as its gait allows.
void Mover::prepare(Vec& by) {
  rising_ = by.y < 0;
  const Steps margin =
      gait_.walks ? gait_.step_height + rise_over(std::abs(by.x), gait_.max_grade) : 0;
  const Bounds path = is_short(by) ? box_.swept(by) : box_;
  const Vec room{0, std::min(margin, short_move)};
  const auto nearby = surroundings_.around({path.low - room, path.high + room});
  const bool meets_one_way = std::ranges::any_of(
      nearby, [](const Placed& placed) { return placed.piece->role == Role::one_way; });

  if (gait_.pushes_out) {
    const Vec limit{std::max(box_.size().x, pixel), std::max(box_.size().y, pixel)};
    box_ = box_.moved(way_out(surroundings_, box_, limit).value_or(Vec{}));
    start_ = box_;
  }
  if (rising_ || !(meets_one_way || gait_.drops_through)) return;

  // Rounding in a game's own sums can leave a box a hair inside a platform. It is lifted back, and
  // so a box that means to drop through must get further than that.
  const bool drops = std::exchange(gait_.drops_through, false);
  const Stop under = sweep(box_.moved({0, -ground_tolerance}), downward, ground_tolerance + 1);
  gait_.drops_through = drops;
  if (!under.by_one_way) return;
  if (drops) {
    by.y = std::max(by.y, ground_tolerance + 1);
  } else {
    shift(box_, upward, ground_tolerance - under.distance);
  }
}

void Mover::take_step(Vec by) {
  const Bounds before = box_;
  if (gait_.walks) {
    const bool clings = gait_.keeps_to_ground && !rising_;
    const Stop ground = sweep(box_, downward, clings ? ground_tolerance + 1 : 0);
    const bool on_ground = ground.stopped && can_stand_on(ground, downward);
    walk(by.x, on_ground);
    if (on_ground) keep_to_ground(std::abs(box_.low.x - before.low.x), ground.grade(downward));
  } else {
    step_area_ = box_.swept(by);
    slide_along(false, by.x);
  }
  const Bounds between = box_;
  if (by.y > 0 && gait_.max_grade > 0) {
    fall(by.y);
  } else {
    slide_along(true, by.y);
  }
  if (gait_.lists_contacts) {
    report_sensors(before.joined(between));
    report_sensors(between.joined(box_));
  }
}

/// Where a piece stops a box, if that is no further than `limit`.
inline std::optional<Touch> Mover::touch(const Placed& placed, const Bounds& box,
                                         Direction direction, Steps limit) const {
  if (!placed.bounds.overlaps(box.swept(direction.times(limit + 1)))) return {};
  const Piece& piece = *placed.piece;
  if (piece.role == Role::sensor) return {};
  if (piece.role == Role::one_way) return touch_one_way(placed, box, direction);
  if (piece.form == Piece::Form::rectangle) {
    const Steps gap = gap_to(placed.bounds, box, direction);
    if (gap < 0 || placed.bounds.overlaps(start_)) return {};
    return Touch{gap};
  }
  const std::optional<Touch> found = touch_outline(placed, box, direction, true);
  if (!found || found->distance > limit || overlaps(placed, start_)) return {};
  // A step that only grazes a slanted side, by what `Shape::overlaps` calls touching, is free.
  if (step_area_ && !overlaps(placed, *step_area_)) return {};
  return found;
}

/// A one-way platform stops a box that falls onto it, or that walks into it where it goes uphill.
std::optional<Touch> Mover::touch_one_way(const Placed& placed, const Bounds& box,
                                          Direction direction) const {
  if (gait_.drops_through || direction == upward) return {};
  const Piece::Form form = placed.piece->form;
  if (form != Piece::Form::line && overlaps(placed, box)) return {};
  const std::optional<Touch> found = form == Piece::Form::rectangle
                                         ? Touch{gap_to(placed.bounds, box, direction)}
                                         : touch_outline(placed, box, direction, false);
  if (!found || direction == downward) return found;
  return gait_.walks && found->corner > 0 && can_stand_on(*found, direction) ? found : std::nullopt;
}

Mover::Stop Mover::sweep(const Bounds& box, Direction direction, Steps wanted) {
  Stop stop{{wanted}};
  for (Steps searched = 0, leg = short_move; searched < stop.distance; searched += leg, leg *= 2) {
    const Bounds area = box.moved(direction.times(searched))
                            .swept(direction.times(std::min(leg, wanted - searched)));
    for (const Placed& placed : surroundings_.around(area)) {
      const auto found = touch(placed, box, direction, std::min(stop.distance, wanted - 1));
      if (found && found->distance < wanted &&
          (!stop.stopped || precedes(*found, stop, direction))) {
        stop = {*found, true, placed.piece->role == Role::one_way};
      }
    }
  }
  return stop;
}

Steps Mover::shift(Bounds& box, Direction direction, Steps wanted) {
  const Steps distance = sweep(box, direction, wanted).distance;
  box = box.moved(direction.times(distance));
  return distance;
}

void Mover::slide_along(bool vertical, Steps by) {
  const Direction direction = direction_of(vertical, by);
  if (shift(box_, direction, std::abs(by)) < std::abs(by)) report_stop(direction);
}

void Mover::walk(Steps by, bool on_ground) {
  const Direction direction = direction_of(false, by);
  for (Steps left = std::abs(by); left > 0;) {
    const Stop stop = sweep(box_, direction, left);
    box_ = box_.moved(direction.times(stop.distance));
    left -= stop.distance;
    if (!stop.stopped) return;

    const bool uphill = stop.corner > 0 && can_stand_on(stop, direction);
    Steps gone = uphill ? follow_slope(stop, direction, left) : 0;
    if (gone == 0 && on_ground) gone = step_up(direction, left);
    if (gone == 0) {
      report_stop(direction);
      return;
    }
    left -= gone;
  }
}

/// Falls, and slips down what is too steep to stand on.
void Mover::fall(Steps by) {
  for (Steps left = by; left > 0;) {
    const Stop stop = sweep(box_, downward, left);
    box_ = box_.moved({0, stop.distance});
    left -= stop.distance;
    if (!stop.stopped) return;

    const bool slips = !can_stand_on(stop, downward);
    if (slips && gait_.lists_contacts) report_contacts(downward);
    const Steps gone = slips ? follow_slope(stop, downward, left) : 0;
    if (gone == 0) {
      report_stop(downward);
      return;
    }
    left -= gone;
  }
}

/// Moves away from a slanted side that the box touches, and then on. Returns how far on.
Steps Mover::follow_slope(const Touch& slope, Direction direction, Steps wanted) {
  const Steps run = std::min({wanted, stride_, slope.last.x - direction.view(box_).high.x});
  if (run <= 0 || detours_left_-- <= 0) return 0;
  const Direction away{!direction.vertical, -slope.corner};
  Bounds box = box_;
  const Steps aside = shift(box, away, slope.room_for(box, direction, run));
  const Steps gone = shift(box, direction, run);
  if (gone == 0) return 0;
  if (gone < run) shift(box, away.reversed(), aside);
  box_ = box;
  return gone;
}

/// Goes up, on and down again, if that ends on ground to stand on. Returns how far on.
Steps Mover::step_up(Direction direction, Steps wanted) {
  if (detours_left_-- <= 0) return 0;
  Bounds box = box_;
  const Steps raised = shift(box, upward, gait_.step_height);
  const Steps gone = shift(box, direction, std::min(wanted, stride_));
  if (gone == 0) return 0;
  const Stop landing = sweep(box, downward, raised + 1);
  if (landing.stopped && !can_stand_on(landing, downward)) return 0;
  box_ = box.moved({0, std::min(landing.distance, raised)});
  return gone;
}

/// Puts a box that has walked back on the ground, if that went down by a slope or a step.
void Mover::keep_to_ground(Steps walked, Grade grade_before) {
  const Stop ground = sweep(box_, downward, gait_.step_height + rise_over(walked, gait_.max_grade));
  if (!ground.stopped || !can_stand_on(ground, downward)) return;
  // Between two level places it may have passed over a short slope, but hardly over a steep one.
  const Grade grade = std::max(
      {std::min(gait_.max_grade, grade_of_45_degrees), grade_before, ground.grade(downward)});
  if (ground.distance > gait_.step_height + rise_over(walked, grade)) return;
  box_ = box_.moved({0, ground.distance});
  report_stop(downward);
}

void Mover::report_stop(Direction direction) {
  if (direction.vertical) {
    (direction.sign > 0 ? report_.bottom : report_.top) = true;
  } else {
    (direction.sign > 0 ? report_.right : report_.left) = true;
  }
  if (gait_.lists_contacts) report_contacts(direction);
}

/// Lists everything that the box touches on one side.
void Mover::report_contacts(Direction direction) {
  for (const Placed& placed : surroundings_.around(box_.swept(direction.times(1)))) {
    const auto found = touch(placed, box_, direction, 0);
    if (!found || found->distance > 0) continue;
    const Point normal = found->normal(direction);
    if (is_news(placed, normal)) report_.contacts.push_back({describe(placed), normal});
  }
}

void Mover::report_sensors(const Bounds& area) {
  for (const Placed& placed : surroundings_.around(area)) {
    if (placed.piece->role == Role::sensor && overlaps(placed, area) && is_news(placed, {})) {
      report_.sensors.push_back(describe(placed));
    }
  }
}

bool Mover::is_news(const Placed& placed, Point normal) {
  return reported_
      .emplace(placed.piece, placed.cell.x, placed.cell.y, placed.order, normal.x, normal.y)
      .second;
}

}  // namespace calque::detail::collision
