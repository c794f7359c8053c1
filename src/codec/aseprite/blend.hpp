#pragma once

#include <calque/color.hpp>

namespace calque::detail::aseprite {

/// In the order of the file format's numbers.
enum class BlendMode {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide,
};

/// `top` over `bottom`, both with straight alpha.
Color blend(Color bottom, Color top, BlendMode mode);

}  // namespace calque::detail::aseprite
