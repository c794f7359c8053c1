#include "cpu/looks.hpp"

#include <algorithm>

namespace calque::detail {

std::uint64_t Looks::number(const LatticeLayer& layer, bool enlarged) {
  const DrawState& state = *layer.state;
  const Look look{layer.tiles->palette, layer.tiles->grid.cell_size,
                  enlarged ? unit_zoom : state.projection.x.zoom, state.tint, state.filter};
  const auto known = std::ranges::find(previous_, look, &Numbered::look);
  const bool same =
      known != previous_.end() && !look.palette->animates_between(previous_time_, time_);
  current_.push_back({look, same ? known->number : ++last_number_});
  return current_.back().number;
}

void Looks::end_frame() {
  previous_.assign(current_.begin(), current_.end());
  previous_time_ = time_;
  previous_.settle();
  current_.settle();
  current_.clear();
}

}  // namespace calque::detail
