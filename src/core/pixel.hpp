#pragma once

#include <calque/color.hpp>
#include <cstdint>

// The pixel contract's arithmetic on colours.
namespace calque::detail {

/// Premultiplied 0xAARRGGBB.
using Pixel = std::uint32_t;

/// As a tint, it changes nothing.
inline constexpr Pixel opaque_white = 0xFFFFFFFF;

/// a * b / 255, rounded to nearest.
constexpr std::uint32_t mul(std::uint32_t a, std::uint32_t b) {
  const std::uint32_t t = a * b + 128;
  return (t + (t >> 8)) >> 8;
}

constexpr std::uint32_t alpha_of(Pixel pixel) { return pixel >> 24; }
constexpr std::uint32_t channel_of(Pixel pixel, int shift) { return (pixel >> shift) & 0xFF; }

constexpr Pixel premultiply(Color c) {
  return Pixel{c.a} << 24 | mul(c.r, c.a) << 16 | mul(c.g, c.a) << 8 | mul(c.b, c.a);
}

/// A colour in a Pixel's layout, with straight alpha.
constexpr std::uint32_t pack_straight(Color c) {
  return Pixel{c.a} << 24 | Pixel{c.r} << 16 | Pixel{c.g} << 8 | c.b;
}
constexpr Color unpack_straight(std::uint32_t word) {
  const auto at = [word](int shift) { return static_cast<std::uint8_t>(word >> shift); };
  return {at(16), at(8), at(0), at(24)};
}

/// The colour that `premultiply` takes back to this pixel.
constexpr Color unpremultiply(Pixel pixel) {
  const std::uint32_t alpha = alpha_of(pixel);
  if (alpha == 0) return {0, 0, 0, 0};
  const auto straight = [&](int shift) {
    const std::uint32_t value = channel_of(pixel, shift);
    return static_cast<std::uint8_t>(alpha == 255 ? value : (value * 255 + alpha / 2) / alpha);
  };
  return {straight(16), straight(8), straight(0), static_cast<std::uint8_t>(alpha)};
}

/// Channel by channel: how a tint applies, and how two tints combine.
constexpr Pixel modulate(Pixel pixel, Pixel tint) {
  if (tint == opaque_white) return pixel;
  Pixel result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    result |= mul(channel_of(pixel, shift), channel_of(tint, shift)) << shift;
  }
  return result;
}

/// Every channel times `factor` / 255.
constexpr Pixel scaled(Pixel pixel, std::uint32_t factor) {
  constexpr Pixel pair = 0x00FF00FF;  // mul() of two channels at once
  const auto of_pair = [factor](Pixel two) {
    const Pixel t = (two & pair) * factor + 0x00800080;
    return (t + (t >> 8 & pair)) >> 8 & pair;
  };
  return of_pair(pixel) | of_pair(pixel >> 8) << 8;
}

/// The normal blend, which is also how two flashes combine.
constexpr Pixel over(Pixel top, Pixel bottom) { return top + scaled(bottom, 255 - alpha_of(top)); }

/// Moved towards the colour of `flash`, as far as that one's alpha says. Its own alpha stays.
constexpr Pixel flashed(Pixel pixel, Pixel flash) {
  return scaled(pixel, 255 - alpha_of(flash)) + scaled(flash, alpha_of(pixel));
}

}  // namespace calque::detail
