#pragma once

#include <calque/coord.hpp>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>  // declares std::hash, at less cost than <functional>

// x grows to the right and y downwards. A rectangle holds its left and top edges, not the others.
namespace calque {

/// A size in whole pixels, tiles or cells.
struct Size {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Size, Size) = default;
};

namespace detail {
/// A number that a Point is scaled by. Converting to it ranks below every built-in conversion, so
/// a game that wrote such an operator for itself keeps its own.
struct Factor {
  constexpr Factor(double number) : value(number) {}
  double value;
};
}  // namespace detail

/// A position or displacement in pixels, in steps of 1/256. For velocities, see <calque/vec2.hpp>.
struct Point {
  Coord x = 0;
  Coord y = 0;

  /// Its distance from (0, 0), in pixels.
  double length() const;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Point operator/(Point a, double by) { return {a.x / by, a.y / by}; }
  constexpr Point& operator+=(Point other) { return *this = *this + other; }
  constexpr Point& operator-=(Point other) { return *this = *this - other; }

  template <std::same_as<Point> P>
  friend constexpr P operator*(detail::Factor factor, P a) {
    return a * factor.value;
  }
  template <std::same_as<Point> P>
  friend constexpr P& operator*=(P& a, detail::Factor factor) {
    return a = a * factor.value;
  }
  template <std::same_as<Point> P>
  friend constexpr P& operator/=(P& a, detail::Factor by) {
    return a = a / by.value;
  }
};

/// A rectangle in pixels, with fractions: a sprite's place, or the body that collides.
///
///     const Box feet = Box{-5, -6, 10, 6}.moved(start);
///     if (feet.overlaps(coin)) score += 1;
struct Box {
  Coord x = 0;
  Coord y = 0;
  Coord width = 0;
  Coord height = 0;

  constexpr Coord right() const { return x + width; }
  constexpr Coord bottom() const { return y + height; }
  constexpr Point position() const { return {x, y}; }
  constexpr Point center() const { return {x + width / 2, y + height / 2}; }
  constexpr Box moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  /// With each side pushed out by this much.
  constexpr Box grown(Coord by) const { return {x - by, y - by, width + by * 2, height + by * 2}; }

  constexpr bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  /// Boxes that only touch do not overlap.
  constexpr bool overlaps(const Box& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// The column and row of a cell. It can be a key of any standard set or map.
struct GridPoint {
  int x = 0;
  int y = 0;

  friend constexpr auto operator<=>(GridPoint, GridPoint) = default;
  friend constexpr GridPoint operator+(GridPoint a, GridPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr GridPoint operator-(GridPoint a, GridPoint b) { return {a.x - b.x, a.y - b.y}; }
};

/// A rectangle in whole pixels, tiles or cells.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }
  constexpr Size size() const { return {width, height}; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr bool contains(GridPoint cell) const {
    return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
  }
  /// The same numbers, taken as pixels.
  constexpr Box to_box() const { return {x, y, width, height}; }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// The point `alpha` of the way from `from` to `to`: where to draw between two updates.
constexpr Point lerp(Point from, Point to, double alpha) { return from + (to - from) * alpha; }

}  // namespace calque

template <>
struct std::hash<calque::GridPoint> {
  std::size_t operator()(calque::GridPoint cell) const noexcept {
    return static_cast<std::uint32_t>(cell.x) * std::size_t{0x9E3779B1} +
           static_cast<std::uint32_t>(cell.y);
  }
};
