#include "collision/push_out.hpp"

namespace calque::detail::collision {

namespace {

bool holds(const Placed& placed, const Bounds& box) {
  return placed.piece->role == Role::solid && overlaps(placed, box);
}

/// How far a box must go in one direction to be in no solid. Nothing if that is over `limit`.
std::optional<Steps> distance_to_freedom(Surroundings& surroundings, const Bounds& start,
                                         Direction direction, Steps limit) {
  for (Steps gone = 0; gone <= limit;) {
    const Bounds box = start.moved(direction.times(gone));
    Steps further = 0;
    for (const Placed& placed : surroundings.around(box)) {
      if (holds(placed, box)) further = std::max(further, distance_out(placed, box, direction));
    }
    if (further == 0) return gone;
    gone += further;
  }
  return {};
}

/// The moves along x worth trying: none, those that leave one piece, and those that leave all.
std::vector<Steps> sideways_moves(Surroundings& surroundings, const Bounds& box, Steps limit) {
  std::vector<Steps> moves{0};
  for (const Direction direction : {leftward, rightward}) {
    const auto consider = [&](Steps distance) {
      const Steps move = distance * direction.sign;
      if (distance <= limit && std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
    };
    consider(distance_to_freedom(surroundings, box, direction, limit).value_or(0));
    for (const Placed& placed : surroundings.around(box)) {
      if (holds(placed, box)) consider(distance_out(placed, box, direction));
    }
  }
  return moves;
}

}  // namespace

bool is_in_solid(Surroundings& surroundings, const Bounds& box) {
  return std::ranges::any_of(surroundings.around(box),
                             [&](const Placed& placed) { return holds(placed, box); });
}

std::optional<Vec> way_out(Surroundings& surroundings, const Bounds& box, Vec limit) {
  if (!is_in_solid(surroundings, box)) return Vec{};
  // A corner needs both axes, so each move along x is followed by what is still needed along y.
  // Of equally short ways the first stays, which is straight up.
  const auto length = [](Vec way) { return std::abs(way.x) + std::abs(way.y); };
  std::optional<Vec> best;
  for (const Steps x : sideways_moves(surroundings, box, limit.x)) {
    for (const Direction direction : {upward, downward}) {
      const auto y = distance_to_freedom(surroundings, box.moved({x, 0}), direction, limit.y);
      if (!y) continue;
      const Vec way{x, *y * direction.sign};
      if (!best || length(way) < length(*best)) best = way;
    }
  }
  return best;
}

}  // namespace calque::detail::collision
