#include "reference/blending.hpp"

#include <algorithm>
#include <cmath>

namespace calque::test {

namespace {

double soft_light(double top, double bottom) {
  if (top <= 0.5) return bottom - (1 - 2 * top) * bottom * (1 - bottom);
  const double lifted =
      bottom <= 0.25 ? ((16 * bottom - 12) * bottom + 4) * bottom : std::sqrt(bottom);
  return bottom + (2 * top - 1) * (lifted - bottom);
}

/// For straight colours from 0 to 1.
double mixed(Blend mode, double top, double bottom) {
  switch (mode) {
    case Blend::multiply:
      return top * bottom;
    case Blend::screen:
      return top + bottom - top * bottom;
    case Blend::overlay:
      return mixed(Blend::hard_light, bottom, top);  // NOLINT(*-suspicious-call-argument)
    case Blend::darken:
      return std::min(top, bottom);
    case Blend::lighten:
      return std::max(top, bottom);
    case Blend::color_dodge:
      return bottom == 0 ? 0 : (top == 1 ? 1 : std::min(1.0, bottom / (1 - top)));
    case Blend::color_burn:
      return bottom == 1 ? 1 : (top == 0 ? 0 : 1 - std::min(1.0, (1 - bottom) / top));
    case Blend::hard_light:
      return top <= 0.5 ? 2 * top * bottom : mixed(Blend::screen, 2 * top - 1, bottom);
    case Blend::soft_light:
      return soft_light(top, bottom);
    case Blend::difference:
      return std::abs(top - bottom);
    case Blend::exclusion:
      return top + bottom - 2 * top * bottom;
    default:
      return top;
  }
}

}  // namespace

Channels blend_reference(Blend mode, const Channels& source, const Channels& dest) {
  Channels result;
  if (mode == Blend::erase || mode == Blend::keep_inside || mode == Blend::subtract) {
    const int kept = mode == Blend::erase ? 255 - source[3] : source[3];
    for (std::size_t c = 0; c < 4; ++c) {
      result[c] = mode != Blend::subtract ? times(dest[c], kept)
                                          : std::max(dest[c] - (c < 3 ? source[c] : 0), 0);
    }
    return result;
  }
  for (std::size_t c = 0; c < 4; ++c) {
    result[c] = mode == Blend::add ? std::min(source[c] + dest[c], 255)
                                   : source[c] + times(dest[c], 255 - source[3]);
  }
  if (mode == Blend::normal || mode == Blend::add || source[3] == 0 || dest[3] == 0) return result;

  const double top_alpha = source[3] / 255.0;
  const double bottom_alpha = dest[3] / 255.0;
  for (std::size_t c = 0; c < 3; ++c) {
    const double both = mixed(mode, 1.0 * source[c] / source[3], 1.0 * dest[c] / dest[3]);
    const double value = source[c] * (1 - bottom_alpha) + dest[c] * (1 - top_alpha) +
                         255 * top_alpha * bottom_alpha * both;
    result[c] = std::min(static_cast<int>(std::lround(value)), result[3]);
  }
  return result;
}

}  // namespace calque::test
