#include "gl/triangle_instance.hpp"

#include <algorithm>
#include <cmath>

#include "core/path.hpp"

namespace calque::detail::gl {

namespace {

using Corner = Triangle::Corner;

/// The top-left rule for an edge of a clockwise triangle.
TriangleInstance::Edge edge_between(Subpixel from, Subpixel to, GridPoint origin) {
  const std::int32_t per_x = from.y - to.y;
  const std::int32_t per_y = to.x - from.x;
  const bool includes_edge = per_x > 0 || (per_x == 0 && per_y > 0);
  const std::int64_t in_steps = per_x * (std::int64_t{origin.x} * 256 + 128 - from.x) +
                                per_y * (std::int64_t{origin.y} * 256 + 128 - from.y);
  const std::int64_t start = (in_steps - (includes_edge ? 0 : 1)) >> 8;
  return {per_x, per_y, static_cast<std::int32_t>(start), static_cast<float>(start)};
}

/// Makes plane `i` go through the values that `value_of(corner)` gives.
template <class Planes, class ValueOf>
void fit_plane(Planes& planes, std::size_t i, const Triangle& triangle, GridPoint origin,
               ValueOf value_of) {
  const auto& [a, b, c] = triangle.corners;
  const double to_b = value_of(b) - value_of(a);
  const double to_c = value_of(c) - value_of(a);
  const double scale = 256 / static_cast<double>(twice_the_area(triangle));
  const double per_x =
      (to_b * (c.position.y - a.position.y) - to_c * (b.position.y - a.position.y)) * scale;
  const double per_y =
      (to_c * (b.position.x - a.position.x) - to_b * (c.position.x - a.position.x)) * scale;
  const double start = value_of(a) + (origin.x + 0.5 - a.position.x / 256.0) * per_x +
                       (origin.y + 0.5 - a.position.y / 256.0) * per_y;
  planes.per_x[i] = static_cast<float>(per_x);
  planes.per_y[i] = static_cast<float>(per_y);
  planes.start[i] = static_cast<float>(start);
}

/// A pixel's centre on the edge of two texels gets the earlier one. This moves the planes back by a
/// little more than floats can be off.
void prefer_earlier_texel(TriangleInstance::Planes<2>& texel, Size size) {
  for (std::size_t i = 0; i < 2; ++i) {
    const float largest = std::abs(texel.start[i]) +
                          std::abs(texel.per_x[i]) * static_cast<float>(size.width) +
                          std::abs(texel.per_y[i]) * static_cast<float>(size.height);
    texel.start[i] -= std::max(0x1p-18F, largest * 0x1p-22F);
  }
}

/// The smaller of two rectangles: `visible`, or one along the longest side, with a pixel to spare.
std::array<ScreenPoint, 4> quad_around(const Triangle& triangle, const Rect& visible) {
  std::array<ScreenPoint, 3> points;
  std::ranges::transform(triangle.corners, points.begin(), [&](const Corner& corner) {
    return ScreenPoint{corner.position.x / 256.0 - visible.x,
                       corner.position.y / 256.0 - visible.y};
  });
  ScreenPoint start;
  ScreenPoint side;
  double length = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const ScreenPoint next = points[(i + 1) % 3] - points[i];
    if (const double next_length = std::sqrt(next.x * next.x + next.y * next.y);
        next_length > length) {
      start = points[i];
      side = next;
      length = next_length;
    }
  }
  const double depth = static_cast<double>(twice_the_area(triangle)) / 65536 / length;
  const double width = visible.width;
  const double height = visible.height;
  if ((length + 2) * (depth + 2) >= width * height)
    return {{{0, 0}, {width, 0}, {0, height}, {width, height}}};

  const ScreenPoint along = side * (1 / length);
  const ScreenPoint inwards{-along.y, along.x};
  const ScreenPoint first = start - along - inwards;
  const ScreenPoint second = first + along * (length + 2);
  return {first, second, first + inwards * (depth + 2), second + inwards * (depth + 2)};
}

}  // namespace

TriangleInstance::TriangleInstance(const Triangle& triangle, const Rect& visible,
                                   const AtlasImage& picture, Pixel flash_color)
    : image(picture), origin{visible.x, visible.y}, flash(flash_color) {
  for (std::size_t i = 0; const ScreenPoint corner : quad_around(triangle, visible)) {
    quad[i++] = static_cast<float>(corner.x);
    quad[i++] = static_cast<float>(corner.y);
  }
  for (std::size_t i = 0; i < 3; ++i) {
    edges[i] =
        edge_between(triangle.corners[i].position, triangle.corners[(i + 1) % 3].position, origin);
  }
  for (std::size_t i = 0; const int shift : {16, 8, 0, 24}) {
    fit_plane(color, i++, triangle, origin, [shift](const Corner& corner) {
      return static_cast<double>(channel_of(corner.color, shift));
    });
  }
  fit_plane(texel, 0, triangle, origin,
            [](const Corner& corner) { return corner.texel.x / 256.0; });
  fit_plane(texel, 1, triangle, origin,
            [](const Corner& corner) { return corner.texel.y / 256.0; });
  prefer_earlier_texel(texel, visible.size());
}

}  // namespace calque::detail::gl
