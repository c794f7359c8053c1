#pragma once

#include <cstdint>

namespace calque {

/// How a tile or sprite is mirrored; combine with `|`. As in Tiled, `diagonal` swaps x and y
/// first, so `diagonal | horizontal` is a quarter turn clockwise.
enum class Flip : std::uint8_t {
  none = 0,
  horizontal = 1,
  vertical = 2,
  diagonal = 4,
  turn_60 = diagonal,  ///< What that bit means on a hexagonal grid: clockwise, after the flips.
  turn_120 = 8,        ///< Hexagonal grids only.
};

constexpr Flip operator|(Flip a, Flip b) {
  return static_cast<Flip>(static_cast<std::uint8_t>(a) | static_cast<std::uint8_t>(b));
}

constexpr bool has_flip(Flip flips, Flip wanted) { return (flips | wanted) == flips; }

}  // namespace calque
