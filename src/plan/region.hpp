#pragma once

#include <calque/geometry.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace calque::detail {

/// Frames are painted in bands of this many rows: one band of a wide frame stays in the L2 cache.
inline constexpr int band_height = 32;

/// All of a frame, as `Region::rects` would give it.
std::vector<Rect> bands_of(Size frame);

/// Narrows each rectangle to the columns in which it comes near a convex shape, and drops those
/// that do not.
std::vector<Rect> narrowed_to(std::span<const Point> corners, std::span<const Rect> rects);

/// Part of a frame, kept coarsely: each block of the frame knows one rectangle around its share.
class Region {
 public:
  /// Makes it empty.
  void reset(Size frame);
  void add(const Rect& rect);
  void add_all() { all_ = true; }

  /// Also true once so much was added that telling the rest apart would cost more than painting it.
  bool all() const { return all_; }

  /// Disjoint rectangles that cover it, from the top down, none crossing from one band to the next.
  std::span<const Rect> rects();

 private:
  static constexpr int block_width = 32;

  Size frame_;
  bool all_ = false;
  std::int64_t added_area_ = 0;
  int columns_ = 0;
  std::vector<Rect> blocks_;         // all empty but for those in `used_`
  std::vector<std::uint64_t> used_;  // a bit for each block
  std::vector<Rect> rects_;
};

}  // namespace calque::detail
