#pragma once

#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "lighting/edges.hpp"

namespace calque::detail::lighting {

/// A direction from the origin.
struct Ray {
  /// Grows with the angle, from 0 on the right to 4 after a whole turn, and needs no trigonometry.
  double turn = 0;
  Vec2 way{1, 0};  ///< Its |x| + |y| is 1.

  static Ray towards(Vec2 point) {
    const Vec2 way = point / (std::abs(point.x) + std::abs(point.y));
    // Adding 0 turns a -0 into 0.
    return {2 - std::copysign(1 + way.x, point.y + 0.0), way};
  }
};

/// A line that misses the origin: the points p for which `normal.dot(p)` is 1. Along a ray,
/// `normal.dot(way)` is one over the distance, so comparing two lines takes no division.
struct Line {
  Vec2 normal;

  /// `b` lies clockwise of `a`.
  static Line through(Vec2 a, Vec2 b) { return {Vec2{b.y - a.y, a.x - b.x} * (1 / cross(a, b))}; }

  friend bool operator==(const Line&, const Line&) = default;
};

/// The part of a line between two rays, clockwise and less than half a turn apart.
struct Sector {
  Ray first;
  Ray last;
  Line line;
};

/// How far one sees from the origin in every direction: a ring of sectors with no gap. Edges may be
/// added in any order and may cross. Those that share a corner share its ray, to the bit, so no
/// light slips between them.
class Horizon {
 public:
  /// Starts again, as a regular polygon around the circle of this radius.
  void reset(double radius, int sides);
  /// Starts again with no sectors. `append` must then go once around, from the right.
  void clear(double radius);
  void append(const Ray& first, const Line& line);
  void close();

  /// Brings the horizon in to a sector, where that is nearer. Returns whether it was anywhere.
  bool bring_in(const Sector& sector);
  /// Takes it out to a sector, where that is further.
  void take_out(const Sector& sector);

  std::size_t size() const { return pieces_.size() - 1; }
  Sector operator[](std::size_t i) const {
    return {pieces_[i].first, pieces_[i + 1].first, pieces_[i].line};
  }
  /// Where a ray meets one of its lines.
  Vec2 point_on(const Line& line, const Ray& ray) const;
  /// Where a ray meets the horizon.
  Vec2 point_along(const Ray& ray) const { return point_on(pieces_[find(ray)].line, ray); }
  /// Adds its corners to a list.
  void add_corners(Vec2 origin, std::vector<Vec2>& corners) const;

 private:
  /// It lasts until the next one. The last only marks the end of the turn.
  struct Piece {
    Ray first;
    Line line;
  };

  std::size_t find(const Ray& ray) const;
  // `side` is 1 if the nearer line wins, and -1 if the further one does.
  bool wins_anywhere(const Sector& sector, double side, std::size_t begin) const;
  bool merge(const Sector& sector, double side);
  /// Puts the first `count` of `merged_` in place of the pieces from `begin` up to `end`.
  void replace(std::size_t begin, std::size_t end, std::size_t count);

  std::vector<Piece> pieces_;
  std::vector<Piece> merged_;
  double least_nearness_ = 0;
};

/// A coarse and cautious copy of a Horizon, which shows at little cost that an edge is beyond it.
class Fence {
 public:
  /// It lies at least `slack` outside the horizon.
  Fence(const Horizon& horizon, double slack);

  /// Moves the edges that may be inside to the front, and returns them.
  std::span<Edge> inside(std::span<Edge> edges) const;

 private:
  static constexpr std::size_t posts = 64;
  static std::size_t post_of(const Ray& ray) {
    return static_cast<std::size_t>(static_cast<int>(ray.turn * (posts / 4.0)));
  }

  /// For each step of the turn, the square of the horizon's greatest distance in it or the next.
  std::array<double, posts + 2> squared_distances_{};
};

}  // namespace calque::detail::lighting
