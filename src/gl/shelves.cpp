#include "gl/shelves.hpp"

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

std::optional<int> Stretches::take(int length) {
  const auto found = std::ranges::find_if(
      free_, [length](Stretch stretch) { return stretch.end - stretch.start >= length; });
  if (found == free_.end()) return std::nullopt;
  const int start = found->start;
  found->start += length;
  if (found->start == found->end) free_.erase(found);
  return start;
}

void Stretches::give_back(int start, int length) {
  Stretch merged{start, start + length};
  auto next = std::ranges::lower_bound(free_, start, {}, &Stretch::end);
  for (; next != free_.end() && next->start <= merged.end; next = free_.erase(next)) {
    merged = {std::min(merged.start, next->start), std::max(merged.end, next->end)};
  }
  free_.insert(next, merged);
}

int Stretches::extent() const {
  return !free_.empty() && free_.back().end == length_ ? free_.back().start : length_;
}

std::optional<Rect> Shelves::take(Size size) {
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
  shelves_.push_back({*y, height, Stretches(width_)});
  return Rect{*shelves_.back().columns.take(size.width), *y, size.width, size.height};
}

void Shelves::give_back(const Rect& rect) {
  const auto shelf = std::ranges::find(shelves_, rect.y, &Shelf::y);
  shelf->columns.give_back(rect.x, rect.width);
  if (shelf->columns.extent() == 0) {
    rows_.give_back(shelf->y, shelf->height);
    shelves_.erase(shelf);
  }
}

}  // namespace calque::detail::gl
