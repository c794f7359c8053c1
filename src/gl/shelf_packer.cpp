#include "gl/shelf_packer.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace calque::detail::gl {

namespace {

/// Rounds up by at most a quarter, so that similar heights share shelves.
int shelf_height(int height) {
  const int step = std::max(1, static_cast<int>(std::bit_floor(static_cast<unsigned>(height))) / 4);
  return (height + step - 1) / step * step;
}

}  // namespace

std::optional<int> RangeAllocator::take(int length) {
  const auto found = std::ranges::find_if(
      free_, [length](Range range) { return range.end - range.start >= length; });
  if (found == free_.end()) return std::nullopt;
  const int start = found->start;
  found->start += length;
  if (found->start == found->end) free_.erase(found);
  return start;
}

void RangeAllocator::give_back(int start, int length) {
  Range merged{start, start + length};
  auto next = std::ranges::lower_bound(free_, start, {}, &Range::end);
  for (; next != free_.end() && next->start <= merged.end; next = free_.erase(next)) {
    merged = {std::min(merged.start, next->start), std::max(merged.end, next->end)};
  }
  free_.insert(next, merged);
}

int RangeAllocator::extent() const {
  return !free_.empty() && free_.back().end == length_ ? free_.back().start : length_;
}

std::optional<Rect> ShelfPacker::take(Size size) {
  const int height = shelf_height(size.height);
  // The newest shelves are the likeliest to have room.
  for (Shelf& shelf : std::views::reverse(shelves_)) {
    if (shelf.height != height) continue;
    if (const auto x = shelf.columns.take(size.width)) {
      return Rect{*x, shelf.y, size.width, size.height};
    }
  }
  const std::optional<int> y = rows_.take(height);
  if (!y) return std::nullopt;
  shelves_.push_back({*y, height, RangeAllocator(width_)});
  return Rect{*shelves_.back().columns.take(size.width), *y, size.width, size.height};
}

void ShelfPacker::give_back(const Rect& rect) {
  const auto shelf = std::ranges::find(shelves_, rect.y, &Shelf::y);
  shelf->columns.give_back(rect.x, rect.width);
  if (shelf->columns.extent() == 0) {
    rows_.give_back(shelf->y, shelf->height);
    shelves_.erase(shelf);
  }
}

}  // namespace calque::detail::gl
