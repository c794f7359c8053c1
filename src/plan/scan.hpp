#pragma once

#include <algorithm>
#include <vector>

#include "core/draw.hpp"

// The top-left rule: which pixels of each row a shape covers. A pixel is covered when its centre is
// inside, or on an edge that has the inside to its right or below it.
namespace calque::detail {

/// The pixels of one row from `left` up to, but without, `right`.
struct Span {
  int left = 0;
  int right = 0;

  bool empty() const { return right <= left; }
  friend bool operator==(Span, Span) = default;
};

/// The first row whose centre is not above this y.
constexpr int first_row_from(std::int32_t y) { return (y + 127) >> 8; }

/// Follows an edge down the rows, in exact integers.
class EdgeWalk {
 public:
  /// `top` is strictly above `bottom`.
  EdgeWalk(Subpixel top, Subpixel bottom, int first_row)
      : divisor_(std::int64_t{bottom.y - top.y} * 256) {
    const std::int64_t run = bottom.x - top.x;
    const std::int64_t start = (std::int64_t{first_row} * 256 + 128 - top.y) * run +
                               std::int64_t{top.x + 128} * (bottom.y - top.y) - 1;
    column_ = floor_div(start, divisor_);
    remainder_ = start - column_ * divisor_;
    whole_step_ = floor_div(run * 256, divisor_);
    partial_step_ = run * 256 - whole_step_ * divisor_;
  }

  /// The first pixel of this row whose centre is not left of the edge. It then moves down a row.
  int next() {
    const auto column = static_cast<int>(column_);
    remainder_ += partial_step_;
    const bool carry = remainder_ >= divisor_;
    remainder_ -= carry ? divisor_ : 0;
    column_ += whole_step_ + (carry ? 1 : 0);
    return column;
  }

 private:
  std::int64_t divisor_;
  std::int64_t column_;
  std::int64_t remainder_;
  std::int64_t whole_step_;
  std::int64_t partial_step_;
};

/// Fills one span for each row of `area`, cut to it. `area` lies within the triangle's bounds.
void scan_triangle(const Triangle& triangle, const Rect& area, Span* spans);

/// Turns paths into rectangles. It keeps its memory from one use to the next.
class PathScanner {
 public:
  /// Disjoint rectangles that are exactly what the path covers of `area`. Rows that are alike
  /// share theirs. They are valid until the next call.
  std::span<const Rect> scan(const FilledPath& path, const Rect& area);

 private:
  struct Crossing {
    EdgeWalk walk;
    int end_row;
    int winding;
    int column = 0;
  };

  void cross_row(int y);
  void add_row(int y, const Rect& area);

  std::vector<Crossing> active_;
  std::vector<Rect> rects_;
  std::size_t last_row_start_ = 0;  // in `rects_`
};

}  // namespace calque::detail
