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
    const auto fixed = static_cast<int>(std::clamp(position - 0.5, 0.0, count - 1.0) * 256 + 0.5);
    first = fixed >> 8;
    second = std::min(first + 1, count - 1);
    weight = static_cast<std::uint32_t>(fixed & 255);
  }

  int first;
  int second;
  std::uint32_t weight;
};

/// Narrows [from, to) to about those x for which 0 <= start + x * slope < limit, keeping them all.
void narrow(double start, double slope, double limit, double& from, double& to) {
  if (std::abs(slope) < 1e-9) return;
  const double at_zero = -start / slope;
  const double at_limit = (limit - start) / slope;
  from = std::max(from, std::min(at_zero, at_limit) - 1);
  to = std::min(to, std::max(at_zero, at_limit) + 2);
}

}  // namespace

Texels::Texels(const Quad& quad)
    : origin(quad.image->row(quad.source.y) + quad.source.x),
      down(quad.image->size.width),
      size(quad.texels()) {
  if (has(quad.flip, Flip::diagonal)) std::swap(across, down);
  if (has(quad.flip, Flip::horizontal)) {
    origin += (size.width - 1) * across;
    across = -across;
  }
  if (has(quad.flip, Flip::vertical)) {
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

Rect Sampler::turned_row(const Texels& texels, const Turn& turn, Filter filter, const Rect& line) {
  // Texel coordinates are linear in x. They start from x = 0 wherever the line does, so that a
  // pixel does not depend on which part of the frame is being repainted.
  const double width = texels.size.width;
  const double height = texels.size.height;
  const double dx = 0.5 - turn.center_x;
  const double dy = line.y + 0.5 - turn.center_y;
  const double u0 = ((dx * turn.cos + dy * turn.sin) / turn.width + 0.5) * width;
  const double v0 = ((dy * turn.cos - dx * turn.sin) / turn.height + 0.5) * height;
  const double du = turn.cos / turn.width * width;
  const double dv = -turn.sin / turn.height * height;

  double from = line.x;
  double to = line.right();
  narrow(u0, du, width, from, to);
  narrow(v0, dv, height, from, to);
  if (from >= to) return {};
  const Rect covered{static_cast<int>(from), line.y, static_cast<int>(to) - static_cast<int>(from),
                     1};

  Pixel* out = row_.data();
  for (int x = covered.x; x < covered.right(); ++x, ++out) {
    const double u = u0 + x * du;
    const double v = v0 + x * dv;
    if (u < 0 || u >= width || v < 0 || v >= height) {
      *out = 0;
    } else {
      *out = filter == Filter::linear ? texels.linear(u, v)
                                      : texels.nearest(static_cast<int>(u), static_cast<int>(v));
    }
  }
  return covered;
}

}  // namespace calque::detail
