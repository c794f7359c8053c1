#pragma once

#include <array>

#include "cpu/stamp_cache.hpp"

namespace calque::detail {

/// Which pixels of a part are already hidden, at a bit each, while its pieces are met from the
/// front to the back. Coordinates count from the part's corner.
class Cover {
 public:
  explicit Cover(const Kernels& kernels) : kernels_(kernels) {}

  void reset() { bits_.fill(0); }

  /// Adds a stamp behind those so far. Returns a bit for each row in which it still shows.
  /// With `hides`, its opaque pixels hide those that are added later.
  std::uint32_t add(const Rect& stamp, const std::uint32_t* silhouette, bool hides) {
    const auto x = static_cast<unsigned>(stamp.x + margin);
    return kernels_.uncovered(&bits_[std::size_t{x / 32} * band_height], static_cast<int>(x % 32),
                              {silhouette - stamp.y, stamp.size()}, hides);
  }

 private:
  static_assert(band_height == 32, "a band's rows are told by the bits of one word");
  static constexpr int margin = StampCache::max_side;

  const Kernels& kernels_;
  /// Columns 32 pixels wide, each a word for every row of the band.
  alignas(64) std::array<std::uint32_t, (max_run + 2 * margin + 32) / 32 * band_height> bits_{};
};

}  // namespace calque::detail
