#pragma once

#include <calque/geometry.hpp>
#include <cstdint>

// LDtk's sources of chance. Its editor runs as JavaScript, and these give the same bits.
namespace calque::detail {

/// A number below `count`, which is not 0, that depends only on the seed and the cell.
constexpr int random_below(int count, std::int64_t seed, GridPoint at) {
  const auto mixed = static_cast<std::int32_t>(seed + at.x * std::int64_t{374761393} +
                                               at.y * std::int64_t{668265263});
  // JavaScript multiplies in doubles, and loses the low bits before it truncates.
  const auto product = static_cast<double>((mixed ^ (mixed >> 13)) * std::int64_t{1274126177});
  const auto hash = static_cast<std::int32_t>(static_cast<std::int64_t>(product));
  return (hash ^ (hash >> 16)) % count;
}

/// Perlin noise around 0, at a point that is not negative. It repeats every 50 units.
double perlin_noise(std::int64_t seed, double x, double y, int octaves);

}  // namespace calque::detail
