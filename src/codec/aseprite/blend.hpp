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

/// Whether the mode works on hue, saturation and luminosity, and not on each channel by itself.
constexpr bool mixes_channels_together(BlendMode mode) {
  return mode >= BlendMode::hue && mode <= BlendMode::luminosity;
}

/// Returns `top` laid over `bottom`, both with straight alpha.
Color blend(Color bottom, Color top, BlendMode mode);

}  // namespace calque::detail::aseprite
