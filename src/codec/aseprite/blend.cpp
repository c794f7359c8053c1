// The formulas are those of the W3C's "Compositing and Blending", with Aseprite's three extra
// modes.
#include "codec/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/pixel.hpp"

namespace calque::detail::aseprite {

namespace {

using Rgb = std::array<double, 3>;

double hard_light(double b, double s) { return s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s); }

double soft_light(double b, double s) {
  if (s <= 0.5) return b - (1 - 2 * s) * b * (1 - b);
  const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  return b + (2 * s - 1) * (lifted - b);
}

/// a / b, kept to 0..1 even when b is 0.
double quotient(double a, double b) {
  if (a == 0) return 0;
  return a >= b ? 1 : a / b;
}

double mix_channel(double b, double s, BlendMode mode) {
  switch (mode) {
    case BlendMode::multiply:
      return b * s;
    case BlendMode::screen:
      return b + s - b * s;
    case BlendMode::overlay:
      return hard_light(s, b);
    case BlendMode::darken:
      return std::min(b, s);
    case BlendMode::lighten:
      return std::max(b, s);
    case BlendMode::color_dodge:
      return quotient(b, 1 - s);
    case BlendMode::color_burn:
      return 1 - quotient(1 - b, s);
    case BlendMode::hard_light:
      return hard_light(b, s);
    case BlendMode::soft_light:
      return soft_light(b, s);
    case BlendMode::difference:
      return std::abs(b - s);
    case BlendMode::exclusion:
      return b + s - 2 * b * s;
    case BlendMode::addition:
      return std::min(b + s, 1.0);
    case BlendMode::subtract:
      return std::max(b - s, 0.0);
    case BlendMode::divide:
      return quotient(b, s);
    default:
      return s;
  }
}

double lowest(const Rgb& c) { return std::min({c[0], c[1], c[2]}); }
double highest(const Rgb& c) { return std::max({c[0], c[1], c[2]}); }
double luminosity_of(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }

Rgb with_luminosity_of(Rgb c, const Rgb& model) {
  const double wanted = luminosity_of(model);
  const double shift = wanted - luminosity_of(c);
  for (double& channel : c) channel += shift;
  // Give up as much saturation as it takes to stay in range.
  double keep = 1;
  if (lowest(c) < 0) keep = quotient(wanted, wanted - lowest(c));
  if (highest(c) > 1) keep = quotient(1 - wanted, highest(c) - wanted);
  for (double& channel : c) channel = wanted + (channel - wanted) * keep;
  return c;
}

Rgb with_saturation_of(Rgb c, const Rgb& model) {
  const double low = lowest(c);
  const double range = highest(c) - low;
  for (double& channel : c)
    channel = quotient(channel - low, range) * (highest(model) - lowest(model));
  return c;
}

Rgb mix(const Rgb& b, const Rgb& s, BlendMode mode) {
  switch (mode) {
    case BlendMode::hue:
      return with_luminosity_of(with_saturation_of(s, b), b);
    case BlendMode::saturation:
      return with_luminosity_of(with_saturation_of(b, s), b);
    case BlendMode::color:
      return with_luminosity_of(s, b);
    case BlendMode::luminosity:
      return with_luminosity_of(b, s);
    default:
      return {mix_channel(b[0], s[0], mode), mix_channel(b[1], s[1], mode),
              mix_channel(b[2], s[2], mode)};
  }
}

/// The mode takes effect as far as there is something beneath.
Color mixed_top(Color bottom, Color top, BlendMode mode) {
  const auto unit = [](Color c) { return Rgb{c.r / 255.0, c.g / 255.0, c.b / 255.0}; };
  const Rgb plain = unit(top);
  const Rgb mixed = mix(unit(bottom), plain, mode);
  const auto channel = [&](std::size_t i) {
    const double value = plain[i] * 255 + (mixed[i] - plain[i]) * bottom.a;
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 255.0)));
  };
  return {channel(0), channel(1), channel(2), top.a};
}

}  // namespace

Color blend(Color bottom, Color top, BlendMode mode) {
  if (top.a == 0) return bottom;
  if (bottom.a == 0) return top;
  if (mode != BlendMode::normal) top = mixed_top(bottom, top, mode);
  if (top.a == 255) return top;
  const int alpha = top.a + bottom.a - static_cast<int>(mul(top.a, bottom.a));
  const auto channel = [&](int b, int s) {
    return static_cast<std::uint8_t>(b + (s - b) * top.a / alpha);
  };
  return {channel(bottom.r, top.r), channel(bottom.g, top.g), channel(bottom.b, top.b),
          static_cast<std::uint8_t>(alpha)};
}

}  // namespace calque::detail::aseprite
