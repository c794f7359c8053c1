#pragma once

#include <algorithm>
#include <calque/map.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

// The geometry of collision, in whole steps of 1/256 px, so that every platform agrees on it.
namespace calque::detail::collision {

using Steps = std::int64_t;

inline constexpr Steps pixel = Coord::steps_per_pixel;

/// A point or a movement. It is left uninitialised, so that lists on the stack cost nothing.
struct Vec {
  Steps x;
  Steps y;

  friend constexpr bool operator==(Vec, Vec) = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
};

/// An upright box by its top-left and bottom-right corners.
struct Bounds {
  Vec low;
  Vec high;

  constexpr Vec size() const { return high - low; }
  constexpr Bounds moved(Vec by) const { return {low + by, high + by}; }
  constexpr Bounds grown(Steps by) const { return {low - Vec{by, by}, high + Vec{by, by}}; }
  constexpr Bounds joined(const Bounds& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  /// The box around everything that this one passes over in a move.
  constexpr Bounds swept(Vec by) const { return joined(moved(by)); }

  /// Boxes that only touch do not overlap.
  constexpr bool overlaps(const Bounds& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
  constexpr bool encloses(const Bounds& other) const {
    return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y &&
           other.high.y <= high.y;
  }
};

constexpr Vec to_vec(Point point) { return {point.x.steps(), point.y.steps()}; }
constexpr Point to_point(Vec vec) { return {Coord::from_steps(vec.x), Coord::from_steps(vec.y)}; }

/// At least one step wide and high, since a box of no size would slip between two cells.
constexpr Bounds to_bounds(const Box& box) {
  const Vec low = to_vec(box.position());
  return {low,
          low + Vec{std::max<Steps>(box.width.steps(), 1), std::max<Steps>(box.height.steps(), 1)}};
}

/// One of the four ways along an axis. It lets code that is written for moving right serve for all.
struct Direction {
  bool vertical;
  int sign;

  friend constexpr bool operator==(Direction, Direction) = default;
  constexpr Direction reversed() const { return {vertical, -sign}; }
  constexpr Vec times(Steps distance) const {
    return vertical ? Vec{0, distance * sign} : Vec{distance * sign, 0};
  }

  /// A point as seen by someone for whom this direction is +x. The other axis becomes y, unflipped.
  constexpr Vec view(Vec point) const {
    return vertical ? Vec{point.y * sign, point.x} : Vec{point.x * sign, point.y};
  }
  constexpr Bounds view(const Bounds& box) const {
    Bounds seen{view(box.low), view(box.high)};
    if (sign < 0) std::swap(seen.low.x, seen.high.x);
    return seen;
  }
};

inline constexpr Direction leftward{false, -1};
inline constexpr Direction rightward{false, 1};
inline constexpr Direction upward{true, -1};
inline constexpr Direction downward{true, 1};

/// What a shape does to a box that meets it. The values are bits, which make a set of Roles.
enum class Role : unsigned { solid = 1, one_way = 2, sensor = 4 };
using Roles = unsigned;
constexpr Roles bit(Role role) { return static_cast<Roles>(role); }
inline constexpr Roles blocking = bit(Role::solid) | bit(Role::one_way);

/// One shape made ready for collision. A tile's is relative to its cell, so all cells share it.
struct Piece {
  enum class Form { rectangle, dot, polygon, line };

  Bounds bounds{};
  Form form = Form::rectangle;
  Role role = Role::solid;
  std::vector<Vec> outline = {};  ///< Empty for a rectangle, which is its `bounds`.
  Collider collider = {};         ///< What a game is told about it, but for where it is.
};

Piece make_piece(Collider collider, Role role);

/// A Piece where a search found it.
struct Placed {
  Bounds bounds;
  const Piece* piece;
  Vec origin;          ///< Where the piece's (0, 0) lies in the map.
  Vec cell;            ///< Its column and row, if it belongs to a cell.
  std::int64_t order;  ///< In its layer: which of the stacked tiles, or which object.
  int layer;

  /// Calls `visit(from, to)` for each side of a piece that is not a rectangle.
  template <class Visit>
  void for_each_side(Visit visit) const {
    const std::vector<Vec>& corners = piece->outline;
    for (std::size_t i = 1; i < corners.size(); ++i) {
      visit(corners[i - 1] + origin, corners[i] + origin);
    }
    if (piece->form != Piece::Form::line && !corners.empty()) {
      visit(corners.back() + origin, corners.front() + origin);
    }
  }
};

Collider describe(const Placed& placed);

/// `Shape::overlaps` in integers.
bool overlaps(const Placed& placed, const Bounds& box);

/// Steepness: how far a surface rises over a run of `grade_of_45_degrees`.
using Grade = std::int64_t;
inline constexpr Grade grade_of_45_degrees = 1 << 16;
inline constexpr Grade grade_of_wall = std::numeric_limits<Grade>::max();

/// Where a box that moves along an axis first touches a piece.
struct Touch {
  Steps distance = 0;
  /// Whether a corner of the box meets a slanted side: -1 for its top or left corner, 1 for its
  /// bottom or right one. With 0, the box's face meets the piece squarely or at a point.
  int corner = 0;
  /// The ends of that slanted side in the direction's view, the nearer one first.
  Vec first{};
  Vec last{};

  Grade grade(Direction direction) const;
  /// Of length 1, from the surface towards the box.
  Point normal(Direction direction) const;
  /// How far `box` must move away from the slanted side, across the direction, to be able to go
  /// `ahead` further. It must not go past the side's last end.
  Steps room_for(const Bounds& box, Direction direction, Steps ahead) const;
};

/// Of two touches, whether `a` comes first. If they come at once, the more level one does.
inline bool precedes(const Touch& a, const Touch& b, Direction direction) {
  return a.distance != b.distance ? a.distance < b.distance
                                  : a.grade(direction) < b.grade(direction);
}

/// The first touch with a piece that is not a rectangle. A side that already runs through the box
/// stops it at once if `crossed_sides_count`, and otherwise not at all.
std::optional<Touch> touch_outline(const Placed& placed, const Bounds& box, Direction direction,
                                   bool crossed_sides_count);

/// How far a box must go to leave the part of a piece that it overlaps. At least 1.
Steps distance_out(const Placed& placed, const Bounds& box, Direction direction);

/// The movement of length 1 that points the same way.
Point unit(Vec vec);

}  // namespace calque::detail::collision
