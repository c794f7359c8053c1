#include "core/irregular_tiles.hpp"

#include <algorithm>
#include <tuple>

namespace calque::detail {

bool IrregularTiles::count(const Box& box, std::int64_t cells) {
  const auto order = [](const Box& of) { return std::tuple(of.x, of.y, of.width, of.height); };
  const auto found = std::ranges::lower_bound(kinds, order(box), {},
                                              [&](const Kind& kind) { return order(kind.box); });
  if (found == kinds.end() || found->box != box) {
    kinds.insert(found, {box, cells});
    return true;
  }
  found->cells += cells;
  if (found->cells > 0) return false;
  kinds.erase(found);
  return true;
}

}  // namespace calque::detail
