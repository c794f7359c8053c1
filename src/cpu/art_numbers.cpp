#include "cpu/art_numbers.hpp"

#include <algorithm>

namespace calque::detail {

void ArtNumbers::end_frame() {
  if (current_.empty()) return;  // nothing was repainted
  previous_.assign(current_.begin(), current_.end());
  std::ranges::sort(previous_, {}, &Numbered::key);
  previous_.settle();
  current_.settle();
  current_.clear();
}

std::uint64_t ArtNumbers::number(const BatchLayer& layer, bool enlarged, Micros time) {
  const DrawState& state = *layer.state;
  const Shared<TilesetList>& tilesets = layer.tiles->tileset_list;
  const auto [width, height] = layer.tiles->grid.cell_size;
  const Key key{reinterpret_cast<std::uintptr_t>(tilesets.get()),
                width,
                height,
                enlarged ? unit_zoom : state.projection.x.zoom,
                state.tint,
                state.flash,
                state.filter};
  const auto known = std::ranges::lower_bound(previous_, key, {}, &Numbered::key);
  const bool same = known != previous_.end() && known->key == key &&
                    !tilesets->animates_between(known->time, time);
  current_.push_back({key, tilesets, time, same ? known->number : ++last_number_});
  return current_.back().number;
}

}  // namespace calque::detail
