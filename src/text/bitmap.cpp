#include "text/bitmap.hpp"

#include <algorithm>
#include <cmath>

#include "core/rects.hpp"

namespace calque::detail {

namespace {

Pixel mean_of(const GlyphBitmap& source, const Rect& block) {
  if (area(block) == 1) return source.at(block.x, block.y);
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

/// Spreads each pixel over the `distance` steps that follow it in memory, where the highest wins.
/// Each pass doubles how far it has come.
void smear(std::vector<std::uint8_t>& alphas, int distance, int step) {
  for (int done = 0; done < distance;) {
    const int more = std::min(done + 1, distance - done);
    const auto offset = static_cast<std::size_t>(more) * static_cast<std::size_t>(step);
    for (std::size_t i = alphas.size(); i-- > offset;) {
      alphas[i] = std::max(alphas[i], alphas[i - offset]);
    }
    done += more;
  }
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
    if (y > 0 && rows == 1 && top == (y - 1) * from.height / to.height && to.width > 0) {
      std::copy_n(&result.at(to.x, to.y + y - 1), to.width, &result.at(to.x, to.y + y));
      continue;
    }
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
  const Rect& from = source.area;
  GlyphBitmap result({from.x - left, from.y - up_and_down, from.width + left + right,
                      from.height + 2 * up_and_down});
  // The source starts in the top-left corner, and is smeared right and down into the margin.
  std::vector<std::uint8_t> alphas(result.pixels.size());
  for (std::ptrdiff_t y = 0; y < from.height; ++y) {
    const auto row = source.pixels.begin() + y * from.width;
    std::transform(row, row + from.width, alphas.begin() + y * result.area.width,
                   [](Pixel pixel) { return static_cast<std::uint8_t>(alpha_of(pixel)); });
  }
  smear(alphas, left + right, 1);
  smear(alphas, 2 * up_and_down, result.area.width);
  std::ranges::transform(alphas, result.pixels.begin(), white_with_alpha);
  return result;
}

}  // namespace calque::detail
