#include "text/bitmap.hpp"

#include <algorithm>
#include <cmath>

#include "core/rects.hpp"

namespace calque::detail {

namespace {

Pixel mean_of(const GlyphBitmap& source, const Rect& block) {
  Pixel mean = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    std::int64_t sum = 0;
    for (int y = block.y; y < block.bottom(); ++y) {
      for (int x = block.x; x < block.right(); ++x) sum += channel_of(source.at(x, y), shift);
    }
    mean |= static_cast<Pixel>(sum / area(block)) << shift;
  }
  return mean;
}

/// Each pixel takes the highest alpha that `reach`, moved to it, covers.
GlyphBitmap highest_within(const GlyphBitmap& source, const Rect& reach) {
  const Rect& from = source.area;
  GlyphBitmap result({from.x - reach.right() + 1, from.y - reach.bottom() + 1,
                      from.width + reach.width - 1, from.height + reach.height - 1});
  for (int y = result.area.y; y < result.area.bottom(); ++y) {
    for (int x = result.area.x; x < result.area.right(); ++x) {
      const Rect block = intersect(from, {x + reach.x, y + reach.y, reach.width, reach.height});
      std::uint32_t highest = 0;
      for (int v = block.y; v < block.bottom(); ++v) {
        for (int u = block.x; u < block.right(); ++u) {
          highest = std::max(highest, alpha_of(source.at(u, v)));
        }
      }
      result.at(x, y) = highest * 0x01010101U;
    }
  }
  return result;
}

}  // namespace

GlyphBitmap::GlyphBitmap(const Rect& where)
    : area(where), pixels(where.empty() ? 0 : static_cast<std::size_t>(detail::area(where))) {}

GlyphBitmap scaled(const GlyphBitmap& source, double factor) {
  const Rect& from = source.area;
  const auto times = [&](int length) { return static_cast<int>(std::lround(length * factor)); };
  GlyphBitmap result({times(from.x), times(from.y), times(from.width), times(from.height)});
  const Rect& to = result.area;
  for (int y = 0; y < to.height; ++y) {
    const int top = y * from.height / to.height;
    const int rows = std::max(1, (y + 1) * from.height / to.height - top);
    for (int x = 0; x < to.width; ++x) {
      const int left = x * from.width / to.width;
      const int columns = std::max(1, (x + 1) * from.width / to.width - left);
      result.at(to.x + x, to.y + y) = mean_of(source, {from.x + left, from.y + top, columns, rows});
    }
  }
  return result;
}

GlyphBitmap widened(const GlyphBitmap& source, int left, int right, int up_and_down) {
  if (source.area.empty()) return source;
  return highest_within(highest_within(source, {-right, 0, left + right + 1, 1}),
                        {0, -up_and_down, 1, 2 * up_and_down + 1});
}

}  // namespace calque::detail
