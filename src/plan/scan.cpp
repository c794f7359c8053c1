#include "plan/scan.hpp"

namespace calque::detail {

void scan_triangle(const Triangle& triangle, const Rect& area, Span* spans) {
  std::fill_n(spans, area.height, Span{area.x, area.right()});
  for (std::size_t i = 0; i < 3; ++i) {
    const Subpixel from = triangle.corners[i].position;
    const Subpixel to = triangle.corners[(i + 1) % 3].position;
    // Going clockwise, the edges that lead down are on the right.
    const bool on_right = to.y > from.y;
    const Subpixel top = on_right ? from : to;
    const Subpixel bottom = on_right ? to : from;
    const int first = std::max(first_row_from(top.y), area.y);
    const int end = std::min(first_row_from(bottom.y), area.bottom());
    if (first >= end) continue;
    EdgeWalk walk(top, bottom, first);
    for (int y = first; y < end; ++y) {
      Span& span = spans[y - area.y];
      (on_right ? span.right : span.left) = std::clamp(walk.next(), area.x, area.right());
    }
  }
}

std::span<const Rect> PathScanner::scan(const FilledPath& path, const Rect& area) {
  active_.clear();
  rects_.clear();
  last_row_start_ = 0;
  const Rect rows = intersect(area, path.bounds);
  auto edge = path.edges.begin();
  for (int y = rows.y; y < rows.bottom(); ++y) {
    for (; edge != path.edges.end() && first_row_from(edge->top.y) <= y; ++edge) {
      const int end_row = first_row_from(edge->bottom.y);
      if (end_row > y)
        active_.push_back({EdgeWalk(edge->top, edge->bottom, y), end_row, edge->winding});
    }
    cross_row(y);
    add_row(y, rows);
  }
  return rects_;
}

void PathScanner::cross_row(int y) {
  std::erase_if(active_, [y](const Crossing& crossing) { return crossing.end_row <= y; });
  for (Crossing& crossing : active_) crossing.column = crossing.walk.next();
  if (!std::ranges::is_sorted(active_, {}, &Crossing::column))
    std::ranges::sort(active_, {}, &Crossing::column);
}

void PathScanner::add_row(int y, const Rect& area) {
  const std::size_t start = rects_.size();
  int winding = 0;
  int left = 0;
  for (const Crossing& crossing : active_) {
    const int x = std::clamp(crossing.column, area.x, area.right());
    if (winding == 0) left = x;
    winding += crossing.winding;
    if (winding != 0 || x == left) continue;
    if (rects_.size() > start && rects_.back().right() == left) {
      rects_.back().width += x - left;
    } else {
      rects_.push_back({left, y, x - left, 1});
    }
  }

  const auto above = std::span(rects_).subspan(last_row_start_, start - last_row_start_);
  const auto same_columns = [](const Rect& a, const Rect& b) {
    return a.x == b.x && a.width == b.width;
  };
  if (std::ranges::equal(above, std::span(rects_).subspan(start), same_columns)) {
    for (Rect& rect : above) ++rect.height;
    rects_.resize(start);
  } else {
    last_row_start_ = start;
  }
}

}  // namespace calque::detail
