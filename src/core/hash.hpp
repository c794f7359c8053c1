#pragma once

#include <cstdint>

namespace calque::detail {

/// Stirs `value` into `hash`. Every bit of the result depends on both, the high bits most evenly.
constexpr std::uint64_t hash_more(std::uint64_t hash, std::uint64_t value) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;  // 2^64 over it, and odd
  const std::uint64_t product = (hash + value + 1) * golden_ratio;
  return product ^ product >> 32;
}

/// Of whole numbers and enumerations.
template <class... Values>
constexpr std::uint64_t hash_of(Values... values) {
  std::uint64_t hash = 0;
  ((hash = hash_more(hash, static_cast<std::uint64_t>(values))), ...);
  return hash;
}

}  // namespace calque::detail
