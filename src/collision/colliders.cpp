#include <tuple>

#include "collision/solids.hpp"

namespace calque {

using namespace detail;
using namespace detail::collision;

namespace {

/// By layer, with the map's edges last. In a layer, by object, or by plane, row and column.
bool listed_before(const Placed& a, const Placed& b) {
  const auto key = [](const Placed& one) {
    return std::tuple(static_cast<unsigned>(one.layer), one.order, one.cell.y, one.cell.x);
  };
  return key(a) < key(b);
}

std::vector<Collider> list_overlapping(const MapData& map, const Box& area,
                                       const CollisionOptions& options, Roles roles) {
  Surroundings surroundings(map, options, roles);
  const Bounds box = to_bounds(area);
  const std::span<Placed> found = surroundings.around(box);
  if (!std::ranges::is_sorted(found, listed_before)) std::ranges::stable_sort(found, listed_before);
  std::vector<Collider> colliders;
  colliders.reserve(found.size());
  for (const Placed& placed : found) {
    if (overlaps(placed, box)) colliders.push_back(describe(placed));
  }
  return colliders;
}

}  // namespace

std::vector<Collider> Map::colliders(const Box& area, const CollisionOptions& options) const {
  return list_overlapping(*data_, area, options, blocking);
}

std::vector<Collider> Map::sensors(const Box& area, const CollisionOptions& options) const {
  return list_overlapping(*data_, area, options, bit(Role::sensor));
}

}  // namespace calque
