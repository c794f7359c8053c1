#pragma once

#include <calque/geometry.hpp>
#include <cmath>

namespace calque {

/// A vector in floating point, for velocities and forces. A `Point` moves in steps of 1/256 px, so
/// friction leaves it creeping for ever; a Vec2 comes to rest. It converts to a Point by itself.
///
///     velocity += Vec2(input.direction()) * (acceleration * tick.dt);
///     velocity *= 0.9;
///     position += velocity * tick.dt;
///
/// <calque/calque.hpp> does not include this header, as many games have a Vec2 of their own.
struct Vec2 {
  double x = 0;
  double y = 0;

  constexpr Vec2() = default;
  constexpr Vec2(double right, double down) : x(right), y(down) {}
  constexpr explicit Vec2(Point point) : x(point.x.pixels()), y(point.y.pixels()) {}

  /// Of length 1, this many degrees clockwise from the right. Unlike `std::cos` and `std::sin`, it
  /// gives the same bits on every platform. Throws for a NaN.
  static Vec2 from_degrees(double degrees);

  /// Rounds to the nearest step. Throws for a NaN.
  constexpr operator Point() const { return {x, y}; }

  constexpr double dot(Vec2 other) const { return x * other.x + y * other.y; }
  double length() const { return std::sqrt(dot(*this)); }
  /// The same direction with a length of 1. The zero vector stays as it is.
  Vec2 normalized() const {
    const double norm = length();
    return norm > 0 ? *this / norm : *this;
  }

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator*(double factor, Vec2 a) { return a * factor; }
  friend constexpr Vec2 operator/(Vec2 a, double by) { return {a.x / by, a.y / by}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  constexpr Vec2& operator*=(double factor) { return *this = *this * factor; }
  constexpr Vec2& operator/=(double by) { return *this = *this / by; }
};

}  // namespace calque
