#include <calque/geometry.hpp>
#include <cmath>

namespace calque {

// Not std::hypot, whose last bit differs between libraries and would spoil a replay.
double Point::length() const {
  return std::sqrt(x.pixels() * x.pixels() + y.pixels() * y.pixels());
}

}  // namespace calque
