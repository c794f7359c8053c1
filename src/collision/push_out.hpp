#pragma once

#include "collision/solids.hpp"

namespace calque::detail::collision {

/// Whether a box overlaps a piece that is solid from every side.
bool is_in_solid(Surroundings& surroundings, const Bounds& box);

/// The shortest move that takes a box out of every solid, or (0, 0) if it is in none. Returns
/// nothing if that is further than `limit` along an axis.
std::optional<Vec> way_out(Surroundings& surroundings, const Bounds& box, Vec limit);

}  // namespace calque::detail::collision
