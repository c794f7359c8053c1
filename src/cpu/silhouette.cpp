#include "cpu/silhouette.hpp"

#include <algorithm>

namespace calque::detail {

std::size_t Silhouette::trace(Rows stamp, Size size, std::uint32_t* words) {
  std::fill_n(words, footprint(size), 0);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Pixel pixel = *stamp.from(x, y).pixels;
      std::uint32_t* ink = words + band_height + x / 32 * 2 * pitch(size) + y;
      ink[0] |= (pixel != 0 ? 1U : 0U) << x % 32;
      ink[pitch(size)] |= (alpha_of(pixel) == 255 ? 1U : 0U) << x % 32;
    }
  }
  return band_height;
}

}  // namespace calque::detail
