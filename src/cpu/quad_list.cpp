#include "cpu/quad_list.hpp"

#include <numeric>

namespace calque::detail {

namespace {
/// How many quads deep a band must be before finding its hidden rows costs less than painting them.
constexpr std::int64_t crowd_depth = 4;
}  // namespace

void QuadList::reset(const Rect& view) {
  view_ = view;
  ++serial_;
  motifs_.clear();
  fence_ = 0;
  entries_.clear();
  area_ = 0;
}

std::uint32_t QuadList::add_motif(const Quad& quad, Pixel tint, const DrawState& state,
                                  bool plain) {
  motifs_.push_back({quad, &state, plain});
  motifs_.back().quad.dest = whole(quad.dest.size());
  motifs_.back().quad.tint = tint;
  return static_cast<std::uint32_t>(motifs_.size() - 1);
}

/// A counting sort, which keeps each band's quads in order.
void QuadList::sort_into_bands() {
  band_ends_.assign(static_cast<std::size_t>(view_.bottom() / band_height) + 2, 0);
  for (const Entry& entry : entries_) {  // differences first; they wrap, and sum up right
    ++band_ends_[entry.first_band];
    --band_ends_[entry.last_band + 1U];
  }
  std::partial_sum(band_ends_.begin(), band_ends_.end(), band_ends_.begin());
  std::exclusive_scan(band_ends_.begin(), band_ends_.end(), band_ends_.begin(), std::size_t{0});
  banded_.resize(band_ends_.back());
  for (const auto& [placement, first, last] : entries_) {
    for (std::size_t band = first; band <= last; ++band) banded_[band_ends_[band]++] = placement;
  }

  const std::int64_t mean_area = area_ / std::max<std::int64_t>(std::ssize(banded_), 1) + 1;
  least_crowd_ = static_cast<std::size_t>(crowd_depth * view_.width * band_height / mean_area) + 2;

  motifs_.settle();
  entries_.settle();
  banded_.settle();
}

std::span<const Placement> QuadList::in_band(int band) const {
  const auto index = static_cast<std::size_t>(band);
  const std::size_t start = index == 0 ? 0 : band_ends_[index - 1];
  return std::span(banded_).subspan(start, band_ends_[index] - start);
}

}  // namespace calque::detail
