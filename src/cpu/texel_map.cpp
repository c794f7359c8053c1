#include "cpu/texel_map.hpp"

#include <cmath>

namespace calque::detail {

namespace {

/// Up to this many pixels, the rounding of a fixed-point step adds up to less than the gap between
/// any pixel's centre and the edge of the next texel.
constexpr int longest_exact_stretch = 1 << 15;

/// Along one axis of the screen: a coordinate at the first pixel, and its step to the next.
struct Stretch {
  std::uint64_t start;
  std::uint64_t step;
};

/// The contract's u = ((2i + 1) * texels - 1) / (2 * pixels), from i = `first`. Everything is
/// rounded down, so that a centre on the edge of two texels gets the earlier one.
Stretch stretch(int texels, int pixels, int first, Filter filter, bool reversed) {
  const std::uint64_t length = static_cast<std::uint64_t>(texels) * TexelPlane::one;
  const auto count = static_cast<std::uint64_t>(pixels);
  const std::uint64_t half_steps = 2 * static_cast<std::uint64_t>(first) + 1;
  const std::uint64_t step = texels == pixels ? TexelPlane::one : length / count;
  std::uint64_t start = half_steps * step / 2 - 1;
  if (pixels > longest_exact_stretch && filter == Filter::nearest) [[unlikely]] {
    const std::uint64_t above = half_steps * static_cast<std::uint64_t>(texels);
    start = above / (2 * count) * TexelPlane::one +
            above % (2 * count) * TexelPlane::one / (2 * count) - 1;
  }
  return reversed ? Stretch{length - 1 - start, 0 - step} : Stretch{start, step};
}

TexelMap map_of(const ImageData& image, const Rect& source, TexelPlane u, TexelPlane v,
                Filter filter) {
  if (filter == Filter::linear) {
    // Kernels keep 8 bits of the fraction, and half of the last of those rounds it.
    constexpr std::uint64_t shift = TexelPlane::one / 2 - TexelPlane::one / 512;
    u.origin -= shift;
    v.origin -= shift;
  }
  return {rows_of(image).from(source.x, source.y), source.size(), -source.x, u, v, filter};
}

/// Rounded to so many bits of fraction, and wrapped to the range of a Word.
template <class Word, int fraction_bits>
Word to_fixed(double value) {
  constexpr double range =
      2.0 * static_cast<double>(Word{1} << (8 * sizeof(Word) - 1 - fraction_bits));
  if (std::abs(value) >= range / 2) [[unlikely]] {
    value -= range * std::floor(value / range + 0.5);
  }
  const double scaled = value * static_cast<double>(Word{1} << fraction_bits);
  return static_cast<Word>(static_cast<std::int64_t>(scaled + (scaled < 0 ? -0.5 : 0.5)));
}

/// A value that changes evenly across the screen, known at the point (x, y).
struct Slope {
  double x;
  double y;
  double value;
  double per_x;
  double per_y;

  /// Its steps are rounded, so it is made exact at the pixel of `clip` that is nearest its point.
  template <class Plane, int fraction_bits>
  Plane in_fixed_point(const Rect& clip) const {
    constexpr auto fixed = to_fixed<decltype(Plane::origin), fraction_bits>;
    const int column = static_cast<int>(std::clamp<double>(x, clip.x, clip.right()));
    const int row = static_cast<int>(std::clamp<double>(y, clip.y, clip.bottom()));
    Plane plane{fixed(value + (column + 0.5 - x) * per_x + (row + 0.5 - y) * per_y), fixed(per_x),
                fixed(per_y)};
    plane.origin = plane.at(-column, -row);
    return plane;
  }
  TexelPlane in_texels(const Rect& clip) const { return in_fixed_point<TexelPlane, 32>(clip); }
};

/// Through the values that `value_of(corner)` gives.
template <class ValueOf>
Slope slope_across(const Triangle& triangle, ValueOf value_of) {
  const auto& [a, b, c] = triangle.corners;
  const double to_b = value_of(b) - value_of(a);
  const double to_c = value_of(c) - value_of(a);
  const double scale = 256 / static_cast<double>(twice_the_area(triangle));
  return {a.position.x / 256.0, a.position.y / 256.0, value_of(a),
          (to_b * (c.position.y - a.position.y) - to_c * (b.position.y - a.position.y)) * scale,
          (to_c * (b.position.x - a.position.x) - to_b * (c.position.x - a.position.x)) * scale};
}

}  // namespace

TexelMap map_upright(const Quad& quad, Filter filter, GridPoint corner) {
  const auto [width, height] = quad.texels();
  if (Size{width, height} == quad.dest.size()) filter = Filter::nearest;  // it gives the same
  const Stretch across = stretch(width, quad.dest.width, corner.x - quad.dest.x, filter,
                                 has_flip(quad.flip, Flip::horizontal));
  const Stretch down = stretch(height, quad.dest.height, corner.y - quad.dest.y, filter,
                               has_flip(quad.flip, Flip::vertical));
  TexelPlane u{across.start, across.step, 0};
  TexelPlane v{down.start, 0, down.step};
  if (has_flip(quad.flip, Flip::diagonal)) std::swap(u, v);
  return map_of(*quad.image, quad.source.rect(), u, v, filter);
}

int exact_span(const Quad& quad) {
  const int longest = std::max(quad.dest.width, quad.dest.height);
  return longest <= longest_exact_stretch ? longest : std::max((1 << 30) / longest, 1);
}

TexelMap map_turned(const Quad& quad, const Turn& turn, Filter filter, const Rect& clip) {
  const auto plane = [&](double along_x, double along_y, int texels, double pixels,
                         Flip reversing) {
    const double scale = (has_flip(quad.flip, reversing) ? -texels : texels) / pixels;
    return Slope{turn.center_x, turn.center_y, texels * 0.5, along_x * scale, along_y * scale}
        .in_texels(clip);
  };
  const auto [width, height] = quad.texels();
  TexelPlane u = plane(turn.cos, turn.sin, width, turn.width, Flip::horizontal);
  TexelPlane v = plane(-turn.sin, turn.cos, height, turn.height, Flip::vertical);
  if (has_flip(quad.flip, Flip::diagonal)) std::swap(u, v);
  return map_of(*quad.image, quad.source.rect(), u, v, filter);
}

TexelMap map_triangle(const Triangle& triangle, const ImageData& image, Filter filter,
                      const Rect& clip) {
  // A centre on the edge of two texels gets the earlier one, as in a quad, however steps round.
  constexpr double nudge = 0x1p-18;
  const auto u = [](const Triangle::Corner& corner) { return corner.texel.x / 256.0 - nudge; };
  const auto v = [](const Triangle::Corner& corner) { return corner.texel.y / 256.0 - nudge; };
  return map_of(image, whole(image.size), slope_across(triangle, u).in_texels(clip),
                slope_across(triangle, v).in_texels(clip), filter);
}

TurnedEdges::Slab::Slab(double along_x, double along_y, double size) {
  constexpr double least = 1e-12;  // a level edge then crosses its row far outside any frame
  const double run = 1 / (std::abs(along_x) < least ? least : along_x);
  slant = -along_y * run;
  half = std::abs(size / 2 * run);
}

TurnedEdges::TurnedEdges(const Turn& turn)
    : first_(turn.cos, turn.sin, turn.width),
      second_(-turn.sin, turn.cos, turn.height),
      center_x_(turn.center_x),
      center_y_(turn.center_y) {}

ColorPlanes::ColorPlanes(const Triangle& triangle, const Rect& clip) {
  for (int shift = 0; Channel & channel : channels) {
    const auto rounded = [shift](const Triangle::Corner& corner) {
      return channel_of(corner.color, shift) + 0.5;
    };
    channel = slope_across(triangle, rounded).in_fixed_point<Channel, fraction_bits>(clip);
    shift += 8;
  }
}

}  // namespace calque::detail
