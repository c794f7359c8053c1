#pragma once

#include <cstdint>

namespace calque::detail {

template <class Enum>
concept FlipType = requires(Enum flip) { has_flip(flip, Enum::turn_120); };

/// Holds a `Flip`, and converts to and from one. It serves headers that were released without that
/// name, and so must not bring it in: a game that includes only those may have a Flip of its own.
class FlipOption {
 public:
  constexpr FlipOption() = default;
  template <FlipType Flip>
  constexpr FlipOption(Flip flip) : bits_(static_cast<std::uint8_t>(flip)) {}
  template <FlipType Flip>
  constexpr operator Flip() const {
    return static_cast<Flip>(bits_);
  }

  friend constexpr bool operator==(FlipOption, FlipOption) = default;
  template <FlipType Flip>
  friend constexpr bool operator==(FlipOption option, Flip flip) {
    return option == FlipOption(flip);
  }

 private:
  std::uint8_t bits_ = 0;
};

}  // namespace calque::detail
