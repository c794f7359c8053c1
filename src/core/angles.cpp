#include "core/angles.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/fail.hpp"

namespace calque::detail {

namespace {

/// 1 / (n * (n + 1)) for n = 1, 2, 3...: the ratios between the terms of both Taylor series.
constexpr auto term_ratios = [] {
  std::array<double, 16> ratios{};
  for (std::size_t n = 1; n <= ratios.size(); ++n)
    ratios[n - 1] = 1 / static_cast<double>(n * n + n);
  return ratios;
}();

}  // namespace

Rotation::Rotation(double degrees) : cos(1), sin(1) {
  if (!(degrees >= 0 && degrees < 360)) degrees = std::fmod(degrees, 360) + 360;
  const auto quarters = static_cast<int>((degrees + 45) / 90);
  const double x = (degrees - 90 * quarters) * (std::numbers::pi / 180);
  for (std::size_t n = term_ratios.size(); n > 0; n -= 2) {
    cos = 1 - cos * (x * x * term_ratios[n - 2]);
    sin = 1 - sin * (x * x * term_ratios[n - 1]);
  }
  sin *= x;
  if ((quarters & 1) != 0) cos = -std::exchange(sin, cos);
  if ((quarters & 2) != 0) {
    cos = -cos;
    sin = -sin;
  }
}

float wrapped_degrees(double degrees, const char* what) {
  if (!(degrees >= 0 && degrees < 360)) {
    if (!std::isfinite(degrees)) fail(ErrorCode::invalid_argument, "{} is NaN or infinite", what);
    degrees = std::fmod(degrees, 360);
    if (degrees < 0) degrees += 360;
  }
  const auto wrapped = static_cast<float>(degrees);
  return wrapped > 0 && wrapped < 360 ? wrapped : 0;
}

Box moved_for_pivot(const Box& box, Point pivot, float degrees) {
  const Point to_center = Point{box.width, box.height} / 2 - pivot;
  return box.moved(Rotation(degrees)(to_center) - to_center);
}

Box turned_bounds(const Box& box, Point about, double degrees) {
  const Rotation turn(degrees);
  const Point center = about + turn(box.center() - about);
  const Coord width = box.width * std::abs(turn.cos) + box.height * std::abs(turn.sin);
  const Coord height = box.width * std::abs(turn.sin) + box.height * std::abs(turn.cos);
  return {center.x - width / 2, center.y - height / 2, width, height};
}

}  // namespace calque::detail
