#pragma once

#include <calque/color.hpp>
#include <calque/geometry.hpp>

namespace calque {

/// How drawn pixels mix with those beneath: the layer blend modes of Tiled.
enum class Blend {
  normal,
  add,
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
};

/// How a picture is sampled when it is scaled or rotated. Neither reads outside its source.
enum class Filter { nearest, linear };

/// How fast something follows the camera's target: 1 moves with the world, 0 stays on the screen.
struct Parallax {
  double x = 1;
  double y = 1;

  friend constexpr bool operator==(Parallax, Parallax) = default;
};

/// What one draw may vary without touching the thing that it draws.
struct DrawOptions {
  Point offset = {};  ///< In world pixels, within ±2^30.
  Parallax parallax = {};
  Color tint = {255, 255, 255};  ///< Multiplies every colour.
  double opacity = 1;            ///< Clamped to 0..1. Applies to each tile or sprite by itself.
  Blend blend = Blend::normal;
  Filter filter = Filter::nearest;
  /// Sorted draws that follow one another are merged and drawn from the top of the screen down,
  /// so that sprites pass behind scenery. Ties keep the order of draws, then of cells or indices.
  bool sorted = false;
};

}  // namespace calque
