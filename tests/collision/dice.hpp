#pragma once

#include <calque/geometry.hpp>
#include <random>

namespace calque::test {

/// Seeded numbers that are the same with every standard library.
class Dice {
 public:
  explicit Dice(int seed) : random_(static_cast<unsigned>(seed)) {}

  /// Ends included.
  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1));
  }
  bool one_in(int count) { return between(1, count) == 1; }
  /// As often a whole number of pixels as not, since those meet edges and corners exactly.
  Coord coord(int low, int high) {
    return one_in(2) ? Coord(between(low, high))
                     : Coord::from_steps(between(low * 256, high * 256));
  }
  Point point(int low, int high) { return {coord(low, high), coord(low, high)}; }

 private:
  std::mt19937 random_;
};

}  // namespace calque::test
