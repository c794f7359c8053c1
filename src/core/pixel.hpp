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

}  // namespace calque::detail
