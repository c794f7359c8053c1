#pragma once

#include <compare>
#include <cstdint>
#include <type_traits>

namespace calque {

namespace detail {
[[noreturn]] void reject_coord(double pixels);
}

/// A position or length in pixels, kept in steps of 1/256 so that every machine agrees on it.
/// Points and Boxes are made of these. Any number converts to one, and a call converts it back:
///
///     hero.x += 1.5;
///     const double exact = hero.x.pixels();
///     const int column = hero.x.floor();
class Coord {
 public:
  static constexpr std::int64_t steps_per_pixel = 256;

  constexpr Coord() = default;

  /// Rounds to the nearest step. Throws for a NaN, and beyond 2^40 pixels.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr Coord(Number pixels) {
    const auto value = static_cast<double>(pixels);
    if (!(value >= -0x1p40 && value <= 0x1p40)) detail::reject_coord(value);
    if constexpr (std::is_integral_v<Number>) {
      steps_ = static_cast<std::int64_t>(pixels) * steps_per_pixel;
    } else {
      const double raised = value * steps_per_pixel + 0.5;
      steps_ = static_cast<std::int64_t>(raised);
      steps_ -= static_cast<double>(steps_) > raised ? 1 : 0;
    }
  }

  static constexpr Coord from_steps(std::int64_t steps) {
    Coord coord;
    coord.steps_ = steps;
    return coord;
  }

  constexpr std::int64_t steps() const { return steps_; }
  constexpr double pixels() const { return static_cast<double>(steps_) / steps_per_pixel; }

  /// Whole pixels, for values that fit an int. `round` takes halves up.
  constexpr int floor() const { return static_cast<int>(steps_ >> 8); }
  constexpr int round() const { return static_cast<int>((steps_ + 128) >> 8); }
  constexpr int ceil() const { return static_cast<int>((steps_ + 255) >> 8); }

  friend constexpr auto operator<=>(Coord, Coord) = default;
  friend constexpr Coord operator-(Coord a) { return from_steps(-a.steps_); }
  friend constexpr Coord operator+(Coord a, Coord b) { return from_steps(a.steps_ + b.steps_); }
  friend constexpr Coord operator-(Coord a, Coord b) { return from_steps(a.steps_ - b.steps_); }
  friend constexpr Coord operator*(Coord a, double factor) { return a.pixels() * factor; }
  friend constexpr Coord operator*(double factor, Coord a) { return a * factor; }
  friend constexpr Coord operator/(Coord a, double divisor) { return a.pixels() / divisor; }
  constexpr Coord& operator+=(Coord other) { return *this = *this + other; }
  constexpr Coord& operator-=(Coord other) { return *this = *this - other; }

 private:
  std::int64_t steps_ = 0;
};

}  // namespace calque
