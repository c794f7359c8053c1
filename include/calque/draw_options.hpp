#pragma once

#include <calque/color.hpp>
#include <calque/detail/effect.hpp>
#include <calque/detail/flip_option.hpp>
#include <calque/geometry.hpp>
#include <optional>

namespace calque {

/// How drawn pixels mix with those beneath: the layer blend modes of Tiled, and three more.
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
  subtract,  ///< Darkens by the drawn colour, and keeps the alpha beneath.
  erase,     ///< Cuts a hole: what is beneath fades by the drawn alpha.
  /// A mask: within the clip, what is beneath stays only where this draws. Such draws that follow
  /// one another make one mask together.
  keep_inside,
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
///
///     frame.draw_image(ghost, at, {.opacity = 0.5, .flip = Flip::horizontal});
struct DrawOptions {
  using Effect = detail::Effect;

  Point offset = {};  ///< In world pixels, within ±2^30.
  Parallax parallax = {};
  Color tint = {255, 255, 255};  ///< Multiplies every colour.
  double opacity = 1;            ///< Clamped to 0..1. Applies to each tile or sprite by itself.
  Blend blend = Blend::normal;
  Filter filter = Filter::nearest;
  /// Sorted draws that follow one another are merged and drawn from the top of the screen down,
  /// so that sprites pass behind scenery. Ties keep the order of draws, then of cells or indices.
  bool sorted = false;

  /// Moves every colour towards this one, as far as its alpha says: a hit flash.
  Color flash = {0, 0, 0, 0};
  /// For images, layers, text and Frames. It applies to each tile, sprite or letter by itself.
  Effect effect = {};

  // These three are for one picture: an image, a Frame or a filled rectangle.
  detail::FlipOption flip = {};  ///< A `Flip`.
  double rotation = 0;           ///< Degrees clockwise about the pivot, after the flip.
  /// In world pixels from the picture's top-left corner. With none, it turns about its centre.
  std::optional<Point> pivot = {};
};

}  // namespace calque
