#pragma once

#include <cstddef>

#include "core/image_data.hpp"

namespace calque::detail {

/// Rows of pixels in memory. A stride of 0 repeats one row.
template <class Word>
struct BasicRows {
  Word* pixels = nullptr;
  std::ptrdiff_t stride = 0;

  BasicRows from(int x, int y) const { return {pixels + y * stride + x, stride}; }
  Word* row(int y) const { return pixels + y * stride; }
  operator BasicRows<const Word>() const { return {pixels, stride}; }
};
using Rows = BasicRows<const Pixel>;
using TargetRows = BasicRows<Pixel>;

inline Rows rows_of(const ImageData& image) { return {image.pixels.data(), image.size.width}; }

}  // namespace calque::detail
