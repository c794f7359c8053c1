#include "cpu/schedule.hpp"

#include <numeric>

#include "plan/quads.hpp"
#include "plan/region.hpp"

namespace calque::detail {

void Schedule::build(const FrameData& frame, const Rect& view) {
  frame_ = &frame;
  view_ = view;
  stop_count_ = 0;
  quads_.clear();
  quad_bands_.clear();

  for (std::span<const Draw> rest = frame.draws; !rest.empty();) {
    const Draw& draw = rest.front();
    const std::size_t group = sorted_group_size(rest);
    if (group > 0) {
      sorter_.sort(rest.first(group), frame.time, view);
      sorter_.for_each([&](const Quad& quad, const DrawState& state) { add_quad(quad, state); });
    } else if (Lattice::suits(draw)) {
      add_to_lattice(draw);
    } else {
      for_each_quad(draw, frame.time, view,
                    [&](const Quad& quad, auto /*sort_y*/) { add_quad(quad, draw.state); });
    }
    rest = rest.subspan(std::max<std::size_t>(group, 1));
  }

  looks_.begin_frame(frame.time);
  for (std::size_t i = 0; i < stop_count_; ++i) {
    Lattice& lattice = stops_[i].lattice;
    lattice.lay_out(view, i == 0 && stops_[i].before_quad == 0);
    for (LatticeLayer& layer : lattice.layers) layer.look = looks_.number(layer, lattice.enlarged);
  }
  looks_.end_frame();
  bin_quads();
}

void Schedule::add_to_lattice(const Draw& draw) {
  const TileLayerData& tiles = *draw.tiles();
  if (tiles.cells.page_count() == 0 || intersect(covered_area(tiles, draw.state), view_).empty()) {
    return;
  }
  const bool joins = stop_count_ > 0 && stops_[stop_count_ - 1].before_quad == quads_.size() &&
                     stops_[stop_count_ - 1].lattice.accepts(draw);
  if (!joins) {
    if (stop_count_ == stops_.size()) stops_.emplace_back();
    Stop& stop = stops_[stop_count_++];
    stop.before_quad = static_cast<std::uint32_t>(quads_.size());
    stop.lattice.layers.clear();
  }
  stops_[stop_count_ - 1].lattice.layers.push_back({&tiles, &draw.state});
}

inline void Schedule::add_quad(const Quad& quad, const DrawState& state) {
  const Rect bounds = quad.bounds();
  const int top = std::max(bounds.y, state.clip.y);
  const int bottom = std::min(bounds.bottom(), state.clip.bottom());
  quads_.push_back({quad, &state});
  quad_bands_.push_back({static_cast<std::uint16_t>(top / band_height),
                         static_cast<std::uint16_t>((bottom - 1) / band_height)});
}

/// A counting sort, which keeps each band's quads in order.
void Schedule::bin_quads() {
  band_ends_.assign(static_cast<std::size_t>(frame_->size.height / band_height) + 2, 0);
  for (const auto [first, last] : quad_bands_) {  // differences first; they wrap, and sum up right
    ++band_ends_[first];
    --band_ends_[last + 1U];
  }
  std::partial_sum(band_ends_.begin(), band_ends_.end(), band_ends_.begin());
  std::exclusive_scan(band_ends_.begin(), band_ends_.end(), band_ends_.begin(), std::size_t{0});
  binned_.resize(band_ends_.back());
  for (std::uint32_t index = 0; const auto [first, last] : quad_bands_) {
    for (std::size_t band = first; band <= last; ++band) binned_[band_ends_[band]++] = index;
    ++index;
  }
  quads_.settle();
  quad_bands_.settle();
  binned_.settle();
}

std::span<const std::uint32_t> Schedule::quads_in_band(int band) const {
  const auto index = static_cast<std::size_t>(band);
  const std::size_t start = index == 0 ? 0 : band_ends_[index - 1];
  return std::span(binned_).subspan(start, band_ends_[index] - start);
}

int Schedule::pass_count() const {
  int passes = 0;
  std::size_t painted = 0;
  for (const Stop& stop : stops()) {
    passes += stop.before_quad > painted ? 2 : 1;
    painted = stop.before_quad;
  }
  return passes + (quads_.size() > painted ? 1 : 0);
}

}  // namespace calque::detail
