#pragma once

#include <calque/shape.hpp>
#include <calque/vec2.hpp>
#include <cmath>
#include <span>
#include <vector>

namespace calque::detail::lighting {

/// Positive if `b` lies clockwise of `a` on the screen.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A straight part of a wall's outline. Outlines run clockwise, so the wall is on its right.
struct Edge {
  Vec2 from;
  Vec2 to;

  /// How far its bounding box is from the origin along each axis.
  Vec2 gap() const {
    // The distance to the middle, less half the length, and no less than 0: all without a branch.
    const auto along = [](double a, double b) {
      const double twice = std::abs(a + b) - std::abs(a - b);
      return (twice + std::abs(twice)) / 4;
    };
    return {along(from.x, to.x), along(from.y, to.y)};
  }

  friend constexpr bool operator==(const Edge&, const Edge&) = default;
};

/// The outline of some shapes together, where it crosses an area. Sides that two shapes share are
/// left out, and a row of tiles gives one long edge. A polyline gives an edge each way.
std::vector<Edge> merged_edges(std::span<const Shape> shapes, const Box& area);

}  // namespace calque::detail::lighting
