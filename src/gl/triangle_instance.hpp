#pragma once

#include <array>
#include <cstdint>

#include "core/draw.hpp"
#include "gl/atlas.hpp"

namespace calque::detail::gl {

/// One triangle as triangles.vert reads it. Drivers differ in how they rasterise and interpolate,
/// so it is drawn as a quad around it, whose pixels test the edges and evaluate the planes
/// themselves. Positions count from the pixel `origin`.
struct TriangleInstance {
  /// A pixel (x, y) is inside if `per_x * x + per_y * y + start` is not negative.
  struct Edge {
    std::int32_t per_x;
    std::int32_t per_y;
    std::int32_t wrapped_start;  ///< The low 32 bits.
    float rough_start;
  };
  /// Values that change evenly across the screen.
  template <std::size_t count>
  struct Planes {
    std::array<float, count> per_x;
    std::array<float, count> per_y;
    std::array<float, count> start;
  };

  /// `visible` is the part of the triangle's bounds that can be seen.
  TriangleInstance(const Triangle& triangle, const Rect& visible, const AtlasImage& picture,
                   Pixel flash_color);

  std::array<float, 8> quad{};  ///< The x and y of each corner, as a triangle strip.
  std::array<Edge, 3> edges{};
  AtlasImage image;
  Planes<4> color{};  ///< Red, green, blue and alpha.
  Planes<2> texel{};
  GridPoint origin;
  Pixel flash;
  std::array<std::int32_t, 3> unused{};
};

}  // namespace calque::detail::gl
