#include <algorithm>
#include <calque/image_diff.hpp>
#include <cstdlib>
#include <new>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr Pixel magenta = 0xFFFF00FF;

/// Returns null outside the image.
const Pixel* find_pixel(const ImageData* image, int x, int y) {
  return image && x < image->size.width && y < image->size.height ? image->row(y) + x : nullptr;
}

int largest_gap(Pixel a, Pixel b) {
  int gap = 0;
  for (; a != b; a >>= 8, b >>= 8) {
    gap = std::max(gap, std::abs(static_cast<int>(a & 0xFF) - static_cast<int>(b & 0xFF)));
  }
  return gap;
}

/// Grey, so that nothing in the picture can be taken for a mark.
Pixel dimmed(Pixel pixel) {
  const Pixel grey = (channel_of(pixel, 16) + 2 * channel_of(pixel, 8) + channel_of(pixel, 0)) / 10;
  return 0xFF000000 | grey * 0x010101;
}

/// Returns an empty vector that can hold the picture of the differences.
std::vector<Pixel> room_for_picture(Size size, std::int64_t input_pixels) {
  // A very wide image and a very tall one are both small, but the picture has to span them.
  const std::int64_t limit = std::max(input_pixels, std::int64_t{1} << 28);
  if (area(whole(size)) > limit) {
    fail(ErrorCode::limit, "the images span {} x {} pixels, which is over the limit of {} pixels",
         size.width, size.height, limit);
  }
  std::vector<Pixel> words;
  try {
    words.reserve(static_cast<std::size_t>(area(whole(size))));
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit, "comparing {} x {} pixels is over the limit of this process's memory",
         size.width, size.height);
  }
  return words;
}

}  // namespace

ImageDiff diff_images(const Image& a, const Image& b, int tolerance) {
  if (tolerance < 0 || tolerance > 255) {
    fail(ErrorCode::invalid_argument, "a tolerance is from 0 to 255, not {}", tolerance);
  }
  const Size size{std::max(a.width(), b.width()), std::max(a.height(), b.height())};
  ImageDiff diff;
  std::vector<Pixel> words = room_for_picture(size, area(whole(a.size())) + area(whole(b.size())));
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Pixel* from_a = find_pixel(data_of(a), x, y);
      const Pixel* from_b = find_pixel(data_of(b), x, y);
      const bool lone = (from_a == nullptr) != (from_b == nullptr);
      const Pixel first = from_a ? *from_a : 0;
      const int gap = lone ? 255 : largest_gap(first, from_b ? *from_b : 0);
      const bool differs = lone || gap > tolerance;
      diff.largest = std::max(diff.largest, gap);
      words.push_back(differs ? magenta : dimmed(first));
      if (differs) {
        ++diff.pixels;
        diff.bounds = unite(diff.bounds, {x, y, 1, 1});
      }
    }
  }
  diff.picture = Image::from_premultiplied(size, std::move(words));
  return diff;
}

}  // namespace calque
