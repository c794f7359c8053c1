#pragma once

#include <calque/geometry.hpp>
#include <cstddef>
#include <cstdint>

#include "core/pixel.hpp"

namespace calque::detail {

/// The widest stretch that is painted at once, which bounds every scratch buffer.
inline constexpr int max_run = 2048;
/// Kernels may read this many pixels past the end of a scratch buffer's contents.
inline constexpr int overread = 16;

/// Rows of pixels in memory. A stride of 0 repeats one row.
template <class Word>
struct BasicRows {
  Word* pixels = nullptr;
  std::ptrdiff_t stride = 0;

  BasicRows from(int x, int y) const { return {pixels + y * stride + x, stride}; }
};
using Rows = BasicRows<const Pixel>;
using TargetRows = BasicRows<Pixel>;

/// What a picture's alphas are, which decides the cheapest way to draw it.
enum class Coverage : std::uint8_t {
  empty,        ///< All 0: skip it.
  cut_out,      ///< Each 0 or 255: select.
  translucent,  ///< Anything: blend.
  opaque,       ///< All 255: copy, and forget what is beneath.
};

}  // namespace calque::detail
