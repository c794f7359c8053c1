#include <algorithm>
#include <array>
#include <calque/frame.hpp>
#include <calque/panel.hpp>

#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;

namespace {

/// The four edges of three slices along one axis.
struct Slices {
  std::array<int, 4> source;
  std::array<Coord, 4> location;
};

Slices slice(const std::array<int, 4>& source, Coord start, Coord length) {
  const int before = source[1] - source[0];
  const int after = source[3] - source[2];
  const double shrink = length < before + after ? length.pixels() / (before + after) : 1;
  const Coord first = start + before * shrink;
  return {source, {start, first, std::max(first, start + length - after * shrink), start + length}};
}

}  // namespace

void Frame::draw(const Panel& panel, const Box& location, const DrawOptions& options) {
  require_extent({location.width, location.height}, "a panel's size");
  require_upright(options, "a panel");
  if (panel.image.empty()) return;
  const Rect all = checked_source(panel.image, panel.source);
  const Rect& center = panel.center;
  if (!encloses(whole(all.size()), center)) {
    fail(ErrorCode::out_of_range,
         "a panel's center ({}, {}, {}, {}) is not a part of its {} x {} pixels", center.x,
         center.y, center.width, center.height, all.width, all.height);
  }
  const Slices x = slice({all.x, all.x + center.x, all.x + center.right(), all.right()}, location.x,
                         location.width);
  const Slices y = slice({all.y, all.y + center.y, all.y + center.bottom(), all.bottom()},
                         location.y, location.height);
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      const Rect source{x.source[column], y.source[row], x.source[column + 1] - x.source[column],
                        y.source[row + 1] - y.source[row]};
      if (source.empty()) continue;
      draw_stretched(
          panel.image, source,
          {x.location[column], y.location[row], x.location[column + 1] - x.location[column],
           y.location[row + 1] - y.location[row]},
          options);
    }
  }
}

}  // namespace calque
