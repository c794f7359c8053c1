#include "text/gradient.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace calque::detail {

namespace {

FontPoint operator-(FontPoint a, FontPoint b) { return {a.x - b.x, a.y - b.y}; }
double dot(FontPoint a, FontPoint b) { return a.x * b.x + a.y * b.y; }
double cross(FontPoint a, FontPoint b) { return a.x * b.y - a.y * b.x; }

}  // namespace

double LinearGradient::position_of(FontPoint point) const {
  const FontPoint along = beside_start - start;
  const double length = cross(end - start, along);
  return length != 0 ? cross(point - start, along) / length : NAN;
}

/// Solves |point - centre(t)| = radius(t), for the greater t that has a radius.
double RadialGradient::position_of(FontPoint point) const {
  const FontPoint shift = end - start;
  const FontPoint from_start = point - start;
  const double growth = end_radius - start_radius;
  const double a = dot(shift, shift) - growth * growth;
  const double b = dot(from_start, shift) + start_radius * growth;
  const double c = dot(from_start, from_start) - start_radius * start_radius;
  const double root = std::copysign(std::sqrt(b * b - a * c), a);
  const double greater = a != 0 ? (b + root) / a : c / (2 * b);
  const double lesser = a != 0 ? (b - root) / a : greater;
  for (const double t : {greater, lesser}) {
    if (start_radius + t * growth >= 0) return t;
  }
  return NAN;
}

double SweepGradient::position_of(FontPoint point) const {
  const double angle = std::atan2(point.y - center.y, point.x - center.x);
  return (angle + (angle < 0 ? 2 * std::numbers::pi : 0) - start_angle) / (end_angle - start_angle);
}

ColorRamp::ColorRamp(std::vector<Stop> stops, Extend extend)
    : stops_(std::move(stops)), extend_(extend) {
  std::ranges::stable_sort(stops_, {}, &Stop::position);
}

Pixel ColorRamp::at(double position) const {
  if (stops_.empty()) return 0;
  const double first = stops_.front().position;
  const double length = stops_.back().position - first;
  if (extend_ != Extend::pad && length > 0) {
    const double period = extend_ == Extend::reflect ? 2 * length : length;
    const double inside = position - first - std::floor((position - first) / period) * period;
    position = first + (inside > length ? period - inside : inside);
  }
  if (std::isnan(position)) return 0;

  const auto next = std::ranges::upper_bound(stops_, position, {}, &Stop::position);
  if (next == stops_.begin()) return next->color;
  const Stop& previous = next[-1];
  if (next == stops_.end()) return previous.color;
  const double part = (position - previous.position) / (next->position - previous.position);
  Pixel color = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const double from = channel_of(previous.color, shift);
    color |= static_cast<Pixel>(std::lround(from + (channel_of(next->color, shift) - from) * part))
             << shift;
  }
  return color;
}

}  // namespace calque::detail
