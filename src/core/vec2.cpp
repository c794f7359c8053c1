#include <calque/vec2.hpp>

#include "core/angles.hpp"

namespace calque {

Vec2 Vec2::from_degrees(double degrees) {
  detail::wrapped_degrees(degrees, "a vector's angle");  // for its check
  const detail::Rotation turn(degrees);
  return {turn.cos, turn.sin};
}

}  // namespace calque
