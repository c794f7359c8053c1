#include "cpu/silhouette.hpp"

#include <algorithm>

namespace calque::detail {

std::size_t Silhouette::trace(Rows stamp, Size size, std::uint32_t* words) {
  std::fill_n(words, footprint(size), 0);
  for (int y = 0; y < size.height; ++y) {
    const Pixel* row = stamp.from(0, y).pixels;
    for (int left = 0; left < size.width; left += 32) {
      std::uint32_t ink = 0;
      std::uint32_t solid = 0;
      for (int x = std::min(left + 32, size.width) - 1; x >= left; --x) {
        ink = ink * 2 + (row[x] != 0 ? 1 : 0);
        solid = solid * 2 + (row[x] >= 0xFF000000 ? 1 : 0);
      }
      std::uint32_t* word = words + band_height + 2 * pitch(size) * (left / 32) + y;
      word[0] = ink;
      word[pitch(size)] = solid;
    }
  }
  return band_height;
}

}  // namespace calque::detail
