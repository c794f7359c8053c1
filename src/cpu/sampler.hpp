#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cpu/kernels.hpp"
#include "plan/quad.hpp"

namespace calque::detail {

/// The pixel contract's texel, u = ((2i + 1) * sw - 1) / (2 * dw), for one pixel after another.
/// It steps by quotient and remainder, where a fixed-point step would drift.
class TexelStepper {
 public:
  TexelStepper(int texels, int pixels, int first_pixel)
      : divisor_(2 * std::int64_t{pixels}),
        whole_step_(texels / pixels),
        partial_step_(2 * std::int64_t{texels % pixels}) {
    const std::int64_t start = (2 * std::int64_t{first_pixel} + 1) * texels - 1;
    texel_ = static_cast<int>(start / divisor_);
    remainder_ = start % divisor_;
  }

  int next() {
    const int texel = texel_;
    remainder_ += partial_step_;
    const bool carry = remainder_ >= divisor_;
    remainder_ -= carry ? divisor_ : 0;
    texel_ += whole_step_ + (carry ? 1 : 0);
    return texel;
  }

 private:
  std::int64_t divisor_;
  int whole_step_;
  std::int64_t partial_step_;
  int texel_;
  std::int64_t remainder_;
};

/// A quad's source as it lies on the screen: flips are just the signs and the order of two strides.
struct Texels {
  explicit Texels(const Quad& quad);

  const Pixel* origin;
  std::ptrdiff_t across = 1;
  std::ptrdiff_t down;
  Size size;

  Pixel nearest(std::int64_t u, std::int64_t v) const { return origin[u * across + v * down]; }
  /// At a point in texels, where (0.5, 0.5) is the centre of the first.
  Pixel linear(double u, double v) const;
};

/// Where the centre of each device pixel falls among a rotated quad's texels.
struct TurnedTexels {
  struct Plane {
    double origin;
    double along_x;
    double along_y;

    double at(int x, int y) const { return origin + x * along_x + y * along_y; }
  };

  explicit TurnedTexels(const Quad& quad);

  Plane u;
  Plane v;
};

/// Turns a quad into rows of tinted pixels.
class Sampler {
 public:
  explicit Sampler(const Kernels& kernels) : kernels_(kernels) {}

  /// Calls `emit(const Pixel* row, const Rect& where)` for the pixels of `part`, which lies within
  /// the quad's bounds and is at most `max_run` wide. Every row of `where` is that one row.
  template <class Emit>
  void sample(const Quad& quad, Filter filter, const Rect& part, Emit emit) {
    const Texels texels(quad);
    const auto finish = [&](const Rect& where) {
      if (where.empty()) return;
      if (quad.tint != opaque_white) kernels_.tint(row_.data(), where.width, quad.tint);
      emit(row_.data(), where);
    };

    if (quad.degrees != 0) {
      const TurnedTexels turned(quad);
      for (int y = part.y; y < part.bottom(); ++y) {
        finish(turned_row(texels, turned, filter, {part.x, y, part.width, 1}));
      }
    } else if (filter == Filter::linear) {
      for (int y = part.y; y < part.bottom(); ++y) {
        finish(linear_row(texels, quad.dest, {part.x, y, part.width, 1}));
      }
    } else {
      choose_columns(texels, quad.dest, part);
      TexelStepper rows(texels.size.height, quad.dest.height, part.y - quad.dest.y);
      int v = rows.next();
      for (int y = part.y; y < part.bottom();) {
        const int top = y;
        nearest_row(texels, v, part.width);
        for (const int shown = v; v == shown && y < part.bottom(); ++y) v = rows.next();
        finish({part.x, top, part.width, y - top});
      }
    }
  }

 private:
  void choose_columns(const Texels& texels, const Rect& dest, const Rect& part);
  // Each fills `row_`. Those that return a Rect say which part of `line` that holds.
  void nearest_row(const Texels& texels, int v, int width);
  Rect linear_row(const Texels& texels, const Rect& dest, const Rect& line);
  Rect turned_row(const Texels& texels, const TurnedTexels& turned, Filter filter,
                  const Rect& line);

  const Kernels& kernels_;
  bool contiguous_ = false;  // whether the chosen columns follow one another in memory
  std::array<std::ptrdiff_t, max_run> columns_{};
  alignas(64) std::array<Pixel, max_run> row_{};
};

}  // namespace calque::detail
