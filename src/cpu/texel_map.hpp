#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "plan/quad.hpp"
#include "plan/rows.hpp"
#include "plan/scan.hpp"

// Which texel lies under each device pixel. It is all in fixed point, and a pixel's texel depends
// on its position alone: not on the width of vectors, nor on which part of a frame is repainted.
namespace calque::detail {

/// A texel coordinate that changes evenly across the screen, in 2^-32 texels. It may wrap around
/// outside its shape, so it is unsigned.
struct TexelPlane {
  static constexpr std::uint64_t one = std::uint64_t{1} << 32;

  std::uint64_t origin = 0;  ///< At the centre of the pixel (0, 0).
  std::uint64_t per_x = 0;
  std::uint64_t per_y = 0;

  std::uint64_t at(int x, int y) const {
    return origin + static_cast<std::uint64_t>(x) * per_x + static_cast<std::uint64_t>(y) * per_y;
  }
  static int texel_of(std::uint64_t value) { return static_cast<std::int32_t>(value >> 32); }
};

/// A source rectangle, and how it lies on the screen. Beyond its edges, those edges repeat.
struct TexelMap {
  Rows texels;  ///< From the source's corner.
  Size size;
  int row_start = 0;  ///< Where the image's rows start, from that corner: 0 or less.
  /// With Filter::linear these are half a texel less, so that they give the first texel to mix.
  TexelPlane u;
  TexelPlane v;
  Filter filter = Filter::nearest;

  /// The same, for pixels that are counted from this one.
  TexelMap from(int x, int y) const {
    TexelMap map = *this;
    map.u.origin = u.at(x, y);
    map.v.origin = v.at(x, y);
    return map;
  }
};

/// For a quad that is not turned, at pixels counted from `corner`. It gives exactly the texels of
/// the pixel contract, up to `exact_span` pixels from there.
TexelMap map_upright(const Quad& quad, Filter filter, GridPoint corner);
int exact_span(const Quad& quad);

/// These are for device pixels. They are most precise within `clip`.
TexelMap map_turned(const Quad& quad, const Turn& turn, Filter filter, const Rect& clip);
TexelMap map_triangle(const Triangle& triangle, const ImageData& image, Filter filter,
                      const Rect& clip);

/// Which pixels of each row have their centres in a rotated quad.
class TurnedEdges {
 public:
  explicit TurnedEdges(const Turn& turn);

  /// For the device row `y`, cut to `columns` and counted from their left.
  Span row(int y, Span columns) const {
    const double down = y + 0.5 - center_y_;
    const double first = first_.slant * down;
    const double second = second_.slant * down;
    // Distances from the right of `columns` are positive, so that a cast rounds them down.
    const double middle = columns.right + 0.5 - center_x_;
    const int width = columns.right - columns.left;
    const auto column = [&](double x) {
      return width - static_cast<int>(std::min<double>(std::max(middle - x, 0.0), width));
    };
    return {column(std::max(first - first_.half, second - second_.half)),
            column(std::min(first + first_.half, second + second_.half))};
  }

 private:
  /// The columns between two opposite edges: how their middle moves, and half of their width.
  struct Slab {
    Slab(double along_x, double along_y, double size);

    double slant;
    double half;
  };

  Slab first_;
  Slab second_;
  double center_x_;
  double center_y_;
};

/// A triangle's blue, green, red and alpha across the screen. They too may wrap around outside it.
struct ColorPlanes {
  static constexpr int fraction_bits = 21;

  struct Channel {
    std::uint32_t origin;
    std::uint32_t per_x;
    std::uint32_t per_y;

    std::uint32_t at(int x, int y) const {
      return origin + static_cast<std::uint32_t>(x) * per_x + static_cast<std::uint32_t>(y) * per_y;
    }
  };

  /// For device pixels, and most precise within `clip`.
  ColorPlanes(const Triangle& triangle, const Rect& clip);

  std::array<Channel, 4> channels{};
};

}  // namespace calque::detail
