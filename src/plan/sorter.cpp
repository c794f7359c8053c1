#include "plan/sorter.hpp"

#include <algorithm>

#include "plan/pieces.hpp"

namespace calque::detail {

std::size_t sorted_group_size(std::span<const Draw> draws) {
  const auto end = std::ranges::find_if(draws, [](const Draw& draw) { return !draw.state.sorted; });
  return static_cast<std::size_t>(end - draws.begin());
}

void Sorter::sort(std::span<const Draw> group, Micros time, const Rect& area, Plan& plan) {
  items_.clear();
  keys_.clear();
  for (const Draw& draw : group) {
    for_each_piece(draw, time, area, plan, [&]<class Piece>(const Piece& piece, auto sort_y) {
      // On the screen but not rounded, so that the order does not flicker as the camera moves.
      keys_.push_back({draw.state.projection.y.raised(sort_y().steps()), items_.size()});
      if constexpr (std::is_same_v<Piece, Quad>) {
        items_.push_back({piece, &draw.state});
      } else {
        items_.push_back({&piece, &draw.state});
      }
    });
  }
  std::sort(keys_.begin(), keys_.end());
  items_.settle();
  keys_.settle();
}

}  // namespace calque::detail
