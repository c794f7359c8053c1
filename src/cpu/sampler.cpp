#include "cpu/sampler.hpp"

#include <cmath>

namespace calque::detail {

namespace {

/// `weight` 256ths of the way from `a` to `b`, two channels at a time.
Pixel interpolate(Pixel a, Pixel b, std::uint32_t weight) {
  constexpr Pixel pair = 0x00FF00FF;
  const auto between = [weight](Pixel from, Pixel to) {
    return ((from & pair) * (256 - weight) + (to & pair) * weight + 0x00800080) >> 8 & pair;
  };
  return between(a, b) | between(a >> 8, b >> 8) << 8;
}

/// Two neighbouring texels along one axis, and the weight of the second.
struct Taps {
  Taps(double position, int count) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and std::lround is a call
    const auto fixed = static_cast<int>(std::clamp(position - 0.5, 0.0, count - 1.0) * 256 + 0.5);
    first = fixed >> 8;
    second = std::min(first + 1, count - 1);
    weight = static_cast<std::uint32_t>(fixed & 255);
  }

  int first;
  int second;
  std::uint32_t weight;
};

/// A texel coordinate along a row of pixels, in 2^-32 texels.
struct Ramp {
  static constexpr double unit = 0x1p32;

  std::int64_t value;
  std::int64_t step;

  std::int64_t at(int pixel) const { return value + pixel * step; }
  bool within(int pixel, int texels) const {
    return static_cast<std::uint64_t>(at(pixel)) >> 32 < static_cast<std::uint64_t>(texels);
  }
};

/// Narrows [from, to) to about those x for which 0 <= start + x * slope < limit, keeping them all.
void narrow(double start, double slope, double limit, double& from, double& to) {
  if (std::abs(slope) < 1e-9) {
    if (start < -1 || start > limit + 1) to = from;
    return;
  }
  const double run = 1 / slope;
  const double at_zero = -start * run;
  const double at_limit = (limit - start) * run;
  from = std::max(from, std::min(at_zero, at_limit));
  to = std::min(to, std::max(at_zero, at_limit) + 1.001);
}

}  // namespace

Texels::Texels(const Quad& quad)
    : origin(quad.image->row(quad.source.y) + quad.source.x),
      down(quad.image->size.width),
      size(quad.texels()) {
  if (has_flip(quad.flip, Flip::diagonal)) std::swap(across, down);
  if (has_flip(quad.flip, Flip::horizontal)) {
    origin += (size.width - 1) * across;
    across = -across;
  }
  if (has_flip(quad.flip, Flip::vertical)) {
    origin += (size.height - 1) * down;
    down = -down;
  }
}

Pixel Texels::linear(double u, double v) const {
  const Taps x(u, size.width);
  const Taps y(v, size.height);
  return interpolate(interpolate(nearest(x.first, y.first), nearest(x.second, y.first), x.weight),
                     interpolate(nearest(x.first, y.second), nearest(x.second, y.second), x.weight),
                     y.weight);
}

void Sampler::choose_columns(const Texels& texels, const Rect& dest, const Rect& part) {
  contiguous_ = texels.across == 1 && texels.size.width == dest.width;
  TexelStepper stepper(texels.size.width, dest.width, part.x - dest.x);
  std::generate_n(columns_.begin(), contiguous_ ? 1 : part.width,
                  [&] { return stepper.next() * texels.across; });
}

void Sampler::nearest_row(const Texels& texels, int v, int width) {
  const Pixel* source = texels.origin + v * texels.down;
  if (contiguous_) {
    std::copy_n(source + columns_[0], width, row_.begin());
    return;
  }
  // Plain loads: the gather instructions of most processors are no faster.
#pragma GCC unroll 4
  for (std::size_t x = 0; x < static_cast<std::size_t>(width); ++x) row_[x] = source[columns_[x]];
}

Rect Sampler::linear_row(const Texels& texels, const Rect& dest, const Rect& line) {
  const double scale = static_cast<double>(texels.size.width) / dest.width;
  const double v = (line.y - dest.y + 0.5) * texels.size.height / dest.height;
  Pixel* out = row_.data();
  for (int x = line.x; x < line.right(); ++x) *out++ = texels.linear((x - dest.x + 0.5) * scale, v);
  return line;
}

TurnedTexels::TurnedTexels(const Quad& quad) {
  const Turn turn(quad);
  const auto [width, height] = quad.texels();
  const auto plane = [&](double along_x, double along_y, int texels) {
    return Plane{(0.5 - turn.center_x) * along_x + (0.5 - turn.center_y) * along_y + texels * 0.5,
                 along_x, along_y};
  };
  u = plane(turn.cos / turn.width * width, turn.sin / turn.width * width, width);
  v = plane(-turn.sin / turn.height * height, turn.cos / turn.height * height, height);
}

Rect Sampler::turned_row(const Texels& texels, const TurnedTexels& turned, Filter filter,
                         const Rect& line) {
  // The ramps start where the quad does in this row, wherever the line does, so that a pixel does
  // not depend on which part of the frame is being repainted.
  const auto [width, height] = texels.size;
  double from = 0;
  double to = line.right();
  narrow(turned.u.at(0, line.y), turned.u.along_x, width, from, to);
  narrow(turned.v.at(0, line.y), turned.v.along_x, height, from, to);
  if (from >= to) return {};
  const auto start = static_cast<int>(from);
  const auto ramp = [&](const TurnedTexels::Plane& plane) {
    return Ramp{static_cast<std::int64_t>(plane.at(start, line.y) * Ramp::unit),
                static_cast<std::int64_t>(plane.along_x * Ramp::unit)};
  };
  const Ramp u = ramp(turned.u);
  const Ramp v = ramp(turned.v);

  const auto inside = [&](int i) { return u.within(i, width) && v.within(i, height); };
  int first = std::max(line.x - start, 0);
  int last = static_cast<int>(to) - start;
  while (first < last && !inside(first)) ++first;
  while (first < last && !inside(last - 1)) --last;

  Pixel* out = row_.data();
  if (filter == Filter::linear) {
    for (int i = first; i < last; ++i) {
      *out++ = texels.linear(static_cast<double>(u.at(i)) / Ramp::unit,
                             static_cast<double>(v.at(i)) / Ramp::unit);
    }
  } else {
    for (int i = first; i < last; ++i) *out++ = texels.nearest(u.at(i) >> 32, v.at(i) >> 32);
  }
  return {start + first, line.y, last - first, 1};
}

}  // namespace calque::detail
