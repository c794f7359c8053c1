#pragma once

#include <calque/geometry.hpp>
#include <cstdint>

#include "cpu/surface.hpp"
#include "plan/region.hpp"

namespace calque::detail {

/// A stamp at a bit a pixel, in columns 32 pixels wide with a word for each row. A column is
/// its ink (not transparent), then its solid (opaque) pixels. A band's height of zeros lies before
/// and after each of these, so that a band can be read at once wherever it cuts the stamp.
struct Silhouette {
  const std::uint32_t* words = nullptr;  ///< At some row of the first column's ink.
  Size size;

  int columns() const { return (size.width + 31) / 32; }
  const std::uint32_t* ink(int column) const { return words + 2 * column * pitch(size); }
  const std::uint32_t* solid(int column) const { return ink(column) + pitch(size); }

  /// In words.
  static constexpr std::ptrdiff_t pitch(Size size) { return size.height + band_height; }
  static constexpr std::size_t footprint(Size size) {
    const auto words = band_height + (size.width + 31) / 32 * 2 * pitch(size);
    return static_cast<std::size_t>(words + max_lanes - 1) / max_lanes * max_lanes;
  }
};

}  // namespace calque::detail
