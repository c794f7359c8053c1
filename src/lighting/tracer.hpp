#pragma once

#include <span>
#include <vector>

#include "lighting/horizon.hpp"

namespace calque::detail::lighting {

/// All that a light's shadows depend on, besides the walls. Lengths are in world pixels.
struct Trace {
  Point eye;
  double radius = 0;
  double source_radius = 0;
  int samples = 1;  ///< How many points of the source shine. It is a power of two.
  double wall_depth = 0;
  /// Light stops this far short of a wall's far side, so that stretching the light map spills none.
  double margin = 0;
  int rim_sides = 4;  ///< Of the polygon that bounds it where there is no wall.
  /// Whether it stops at that polygon inside a wall too. A light need not, as it has faded there.
  bool ends_at_rim = false;

  friend bool operator==(const Trace&, const Trace&) = default;
};

/// For each sample of a light's source, the polygon that it lights, with the light as the origin.
struct LitArea {
  std::vector<Vec2> corners;
  std::vector<std::size_t> ends;  ///< Of each polygon, in `corners`.
};

/// Finds what a light or an eye reaches. It keeps its memory from one use to the next.
class Tracer {
 public:
  /// `edges` have the eye as their origin.
  void trace(const Trace& trace, std::span<const Edge> edges, LitArea& area);

 private:
  /// Sets `surfaces_` to the walls that are seen from a point. Returns the edges that face away.
  std::span<Edge> find_surfaces(const Trace& trace, std::span<const Edge> edges, Vec2 origin);
  /// Sets `reach_` to how far the light goes into those walls.
  void enter_walls(const Trace& trace, std::span<Edge> backs);

  Horizon rim_;
  Horizon surfaces_;
  Horizon reach_;
  std::vector<Edge> sorted_;
  std::vector<Vec2> samples_;
};

}  // namespace calque::detail::lighting
