#pragma once

#include <set>
#include <tuple>

#include "collision/solids.hpp"

namespace calque::detail::collision {

/// A box this close above the ground stands on it, and so does one that has sunk this far into a
/// one-way platform.
inline constexpr Steps ground_tolerance = pixel / 16;

/// How a box moves: the options of a game, checked and in integers.
struct Gait {
  Gait() = default;
  explicit Gait(const CollisionOptions& options);

  bool walks = false;  ///< Whether it climbs slopes or steps.
  bool keeps_to_ground = false;
  Grade max_grade = 0;
  Steps step_height = 0;
  bool drops_through = false;
  bool pushes_out = false;
  bool lists_contacts = false;
};

/// Moves one box among solids. It only ever sweeps along one axis at a time, and never further than
/// the first touch, so the box can neither enter a solid nor pass through one.
class Mover {
 public:
  /// Sides that were stopped, contacts and sensors are added to `report`.
  Mover(Surroundings& surroundings, const Bounds& box, const Gait& gait, Slide& report)
      : surroundings_(surroundings), gait_(gait), report_(report), start_(box), box_(box) {}

  /// Returns how far the box went. Call it once.
  Vec move(Vec by);
  /// Whether it stands on anything.
  bool is_supported() { return sweep(box_, downward, ground_tolerance + 1).stopped; }

 private:
  /// How a sweep ended. If nothing stopped it, `distance` is all that it wanted.
  struct Stop : Touch {
    bool stopped = false;
    bool by_one_way = false;
  };

  void prepare(Vec& by);
  void take_step(Vec by);

  std::optional<Touch> touch(const Placed& placed, const Bounds& box, Direction direction,
                             Steps limit) const;
  std::optional<Touch> touch_one_way(const Placed& placed, const Bounds& box,
                                     Direction direction) const;
  Stop sweep(const Bounds& box, Direction direction, Steps wanted);
  /// Sweeps a box and moves it. Returns how far it went.
  Steps shift(Bounds& box, Direction direction, Steps wanted);

  void slide_along(bool vertical, Steps by);
  void walk(Steps by, bool on_ground);
  void fall(Steps by);
  Steps follow_slope(const Touch& slope, Direction direction, Steps wanted);
  Steps step_up(Direction direction, Steps wanted);
  void keep_to_ground(Steps walked, Grade grade_before);
  bool can_stand_on(const Touch& touch, Direction direction) const {
    return touch.grade(direction) <= gait_.max_grade;
  }

  void report_stop(Direction direction);
  void report_contacts(Direction direction);
  void report_sensors(const Bounds& area);
  /// Whether this is the first time in the move that it meets a piece with this normal.
  bool is_news(const Placed& placed, Point normal);

  Surroundings& surroundings_;
  Gait gait_;
  Slide& report_;
  Bounds start_;  // solids that overlap this are passed through
  Bounds box_;
  std::optional<Bounds> step_area_;  // what a box that does not walk sweeps in the current step
  Steps stride_ = pixel;             // the furthest that it goes sideways before looking again
  bool rising_ = false;
  int detours_left_ = 1 << 18;  // bounds the time that any map can make one move take
  std::set<std::tuple<const Piece*, Steps, Steps, std::int64_t, Coord, Coord>> reported_;
};

}  // namespace calque::detail::collision
