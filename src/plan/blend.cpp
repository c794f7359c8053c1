#include "plan/blend.hpp"

#include <algorithm>
#include <cmath>

namespace calque::detail {

namespace {

int hard_light(int s, int sa, int d, int da) {
  return 2 * s < sa ? 2 * s * d : sa * da - 2 * (da - d) * (sa - s);
}

int soft_light(int s, int sa, int d, int da) {
  if (da == 0) return 0;
  if (2 * s <= sa) return d * sa - (sa - 2 * s) * d * (da - d) / da;
  const int lifted = 4 * d <= da ? ((16 * d - 12 * da) * d + 4 * da * da) * d / (da * da)
                                 : static_cast<int>(std::sqrt(d * da));
  return d * sa + (2 * s - sa) * (lifted - d);
}

/// The colour where source and destination overlap, out of 255 * 255.
int overlap(Blend mode, int s, int sa, int d, int da) {
  const int both = sa * da;
  switch (mode) {
    case Blend::multiply:
      return s * d;
    case Blend::screen:
      return s * da + d * sa - s * d;
    case Blend::overlay:
      return hard_light(d, da, s, sa);
    case Blend::darken:
      return std::min(s * da, d * sa);
    case Blend::lighten:
      return std::max(s * da, d * sa);
    case Blend::color_dodge:
      if (d == 0) return 0;
      return s >= sa ? both : std::min(both, d * sa * sa / (sa - s));
    case Blend::color_burn:
      if (d >= da) return both;
      return s == 0 ? 0 : both - std::min(both, (da - d) * sa * sa / s);
    case Blend::hard_light:
      return hard_light(s, sa, d, da);
    case Blend::soft_light:
      return soft_light(s, sa, d, da);
    case Blend::difference:
      return std::abs(s * da - d * sa);
    default:  // exclusion
      return s * da + d * sa - 2 * s * d;
  }
}

Pixel subtract(Pixel source, Pixel dest) {
  for (int shift = 0; shift < 24; shift += 8) {
    dest -= std::min(channel_of(source, shift), channel_of(dest, shift)) << shift;
  }
  return dest;
}

}  // namespace

Pixel blend(Blend mode, Pixel source, Pixel dest) {
  const std::uint32_t sa = alpha_of(source);
  const std::uint32_t da = alpha_of(dest);
  if (mode == Blend::erase) return scaled(dest, 255 - sa);
  if (mode == Blend::keep_inside) return scaled(dest, sa);
  if (mode == Blend::subtract) return subtract(source, dest);

  const std::uint32_t alpha = mode == Blend::add ? std::min(sa + da, 255U) : sa + mul(da, 255 - sa);
  Pixel result = alpha << 24;
  for (int shift = 0; shift < 24; shift += 8) {
    const std::uint32_t s = channel_of(source, shift);
    const std::uint32_t d = channel_of(dest, shift);
    std::uint32_t channel = s + (mode == Blend::add ? d : mul(d, 255 - sa));
    if (mode != Blend::normal && mode != Blend::add) {
      const auto mixed =
          static_cast<std::uint32_t>(overlap(mode, static_cast<int>(s), static_cast<int>(sa),
                                             static_cast<int>(d), static_cast<int>(da)));
      channel = (s * (255 - da) + d * (255 - sa) + mixed + 127) / 255;
    }
    result |= std::min(channel, alpha) << shift;
  }
  return result;
}

}  // namespace calque::detail
