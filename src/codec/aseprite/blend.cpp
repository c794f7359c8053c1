// The formulas are those of the W3C's "Compositing and Blending", with Aseprite's three extra
// modes. They round where Aseprite does, so that a flattened frame has the bytes of its export.
#include "codec/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace calque::detail::aseprite {

namespace {

// In this file `b` is a channel of the backdrop, and `s` of the source that is laid over it.

/// a * b / 255, rounded. Unlike `mul`, it takes a negative `a`.
int product(int a, int b) {
  const int t = a * b + 128;
  return (t + (t >> 8)) >> 8;
}

/// a / b on a scale where 255 is one, kept to that even when b is 0.
int quotient(int a, int b) {
  if (a == 0) return 0;
  return a >= b ? 255 : (a * 255 + b / 2) / b;
}

int screen(int b, int s) { return b + s - product(b, s); }

int hard_light(int b, int s) { return s < 128 ? product(b, 2 * s) : screen(b, 2 * s - 255); }

double soft_light(double b, double s) {
  if (s <= 0.5) return b - (1 - 2 * s) * b * (1 - b);
  const double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  return b + (2 * s - 1) * (lifted - b);
}

int mix_channel(int b, int s, BlendMode mode) {
  switch (mode) {
    case BlendMode::multiply:
      return product(b, s);
    case BlendMode::screen:
      return screen(b, s);
    case BlendMode::overlay:
      return hard_light(s, b);
    case BlendMode::darken:
      return std::min(b, s);
    case BlendMode::lighten:
      return std::max(b, s);
    case BlendMode::color_dodge:
      return quotient(b, 255 - s);
    case BlendMode::color_burn:
      return 255 - quotient(255 - b, s);
    case BlendMode::hard_light:
      return hard_light(b, s);
    case BlendMode::soft_light:
      return static_cast<int>(std::lround(soft_light(b / 255.0, s / 255.0) * 255));
    case BlendMode::difference:
      return std::abs(b - s);
    case BlendMode::exclusion:
      return b + s - 2 * product(b, s);
    case BlendMode::addition:
      return std::min(b + s, 255);
    case BlendMode::subtract:
      return std::max(b - s, 0);
    case BlendMode::divide:
      return quotient(b, s);
    default:
      return s;
  }
}

/// Channels from 0 to 1.
using Rgb = std::array<double, 3>;

double lowest(const Rgb& c) { return std::min({c[0], c[1], c[2]}); }
double highest(const Rgb& c) { return std::max({c[0], c[1], c[2]}); }
double luminosity_of(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }

Rgb with_luminosity_of(Rgb c, const Rgb& model) {
  const double shift = luminosity_of(model) - luminosity_of(c);
  for (double& channel : c) channel += shift;
  // Give up as much saturation as it takes to stay in range.
  const double grey = luminosity_of(c);
  const double low = lowest(c);
  const double high = highest(c);
  for (double& channel : c) {
    if (low < 0 && low < grey) channel = grey + (channel - grey) * grey / (grey - low);
    if (high > 1 && high > grey) channel = grey + (channel - grey) * (1 - grey) / (high - grey);
  }
  return c;
}

Rgb with_saturation_of(Rgb c, const Rgb& model) {
  const double low = lowest(c);
  const double range = highest(c) - low;
  const double saturation = highest(model) - lowest(model);
  for (double& channel : c) channel = range > 0 ? (channel - low) * saturation / range : 0;
  return c;
}

Rgb mix_whole_colors(const Rgb& b, const Rgb& s, BlendMode mode) {
  switch (mode) {
    case BlendMode::hue:
      return with_luminosity_of(with_saturation_of(s, b), b);
    case BlendMode::saturation:
      return with_luminosity_of(with_saturation_of(b, s), b);
    case BlendMode::color:
      return with_luminosity_of(s, b);
    default:
      return with_luminosity_of(b, s);
  }
}

Color color_of(int r, int g, int b, int a) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
  return {byte(r), byte(g), byte(b), byte(a)};
}

/// The colour that `mode` gives over an opaque backdrop, with the alpha of `top`.
Color mix(Color bottom, Color top, BlendMode mode) {
  if (!mixes_channels_together(mode)) {
    return color_of(mix_channel(bottom.r, top.r, mode), mix_channel(bottom.g, top.g, mode),
                    mix_channel(bottom.b, top.b, mode), top.a);
  }
  const auto unit = [](Color c) { return Rgb{c.r / 255.0, c.g / 255.0, c.b / 255.0}; };
  const auto [r, g, b] = mix_whole_colors(unit(bottom), unit(top), mode);
  return color_of(static_cast<int>(r * 255), static_cast<int>(g * 255), static_cast<int>(b * 255),
                  top.a);
}

/// Plain alpha compositing. Neither colour is fully transparent.
Color over(Color bottom, Color top) {
  if (top.a == 255) return top;
  const int alpha = top.a + bottom.a - product(top.a, bottom.a);
  const auto channel = [&](int b, int s) { return b + (s - b) * top.a / alpha; };
  return color_of(channel(bottom.r, top.r), channel(bottom.g, top.g), channel(bottom.b, top.b),
                  alpha);
}

/// Goes `amount` / 255 of the way between two colours that have the same alpha.
Color move_towards(Color from, Color to, int amount) {
  const auto channel = [&](int a, int b) { return a + product(b - a, amount); };
  return color_of(channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a);
}

}  // namespace

Color blend(Color bottom, Color top, BlendMode mode) {
  if (top.a == 0) return bottom;
  if (bottom.a == 0) return top;
  const Color plain = over(bottom, top);
  if (mode == BlendMode::normal) return plain;
  // The W3C weights the mode by the backdrop's alpha Ba. Aseprite then takes a second step, by
  // Ba * Sa, which makes the weight Ba + (1 - Ba) * Ba * Sa.
  const Color mixed = over(bottom, mix(bottom, top, mode));
  return move_towards(move_towards(plain, mixed, bottom.a), mixed, product(bottom.a, top.a));
}

}  // namespace calque::detail::aseprite
