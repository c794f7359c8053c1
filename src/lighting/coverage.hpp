#pragma once

#include <calque/vec2.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace calque::detail::lighting {

/// How much of each texel some polygons cover, so that a shadow's edge glides instead of stepping.
///
/// An edge notes only by how much it changes the coverage of the texels beneath it, and the rows
/// are then summed from the top, many columns at a time. The changes are integers that cancel
/// exactly, so a texel outside every polygon gets exactly 0.
class Coverage {
 public:
  static constexpr int full = 4096;

  /// Every row of the last use must have been read.
  void start(Size size, bool covered);
  /// Clockwise corners, in texels once they are scaled and moved. It covers by `weight` of `full`.
  void add_polygon(std::span<const Vec2> corners, double scale, Vec2 offset, int weight);
  /// Moves down a row, and returns its coverage.
  const std::int16_t* next_row();

 private:
  void add_edge(Vec2 from, Vec2 to, int weight);
  // The part of an edge in one column: taken as level if it falls by a row or less, and otherwise
  // as a ramp. `width` is signed, in units of coverage.
  void add_step(int x, double y, int width);
  void add_ramp(int x, double top, double bottom, int width);
  void add_change(int x, int row, int by);

  Size size_;
  int row_ = 0;
  /// With a spare row at the bottom. The others are 0 between uses.
  std::vector<std::int16_t> changes_;
  std::vector<std::int16_t> sums_;
};

}  // namespace calque::detail::lighting
