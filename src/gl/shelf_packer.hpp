#pragma once

#include <calque/geometry.hpp>
#include <optional>
#include <vector>

namespace calque::detail::gl {

/// Hands out ranges of a line, the lowest that fits first.
class RangeAllocator {
 public:
  explicit RangeAllocator(int length) : free_{{0, length}}, length_(length) {}

  std::optional<int> take(int length);
  void give_back(int start, int length);
  /// Where the last taken range ends.
  int extent() const;

 private:
  struct Range {
    int start;
    int end;
  };
  std::vector<Range> free_;  // in order, and never touching
  int length_;
};

/// Packs rectangles side by side on shelves of similar heights. A shelf that empties is removed.
class ShelfPacker {
 public:
  explicit ShelfPacker(Size size) : width_(size.width), rows_(size.height) {}

  std::optional<Rect> take(Size size);
  void give_back(const Rect& rect);
  /// The rows from here down are free.
  int extent() const { return rows_.extent(); }

 private:
  struct Shelf {
    int y;
    int height;
    RangeAllocator columns;
  };

  int width_;
  RangeAllocator rows_;
  std::vector<Shelf> shelves_;
};

}  // namespace calque::detail::gl
