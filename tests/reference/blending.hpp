#pragma once

#include <array>
#include <calque/draw_options.hpp>

namespace calque::test {

/// Premultiplied blue, green, red and alpha, each from 0 to 255.
using Channels = std::array<int, 4>;

inline int times(int a, int b) { return (2 * a * b + 255) / 510; }

/// From the definitions of the W3C's Compositing and Blending, in floating point.
Channels blend_reference(Blend mode, const Channels& source, const Channels& dest);

}  // namespace calque::test
