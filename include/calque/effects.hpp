#pragma once

#include <array>
#include <calque/draw_options.hpp>
#include <calque/image.hpp>
#include <vector>

/// Effects change a picture's own pixels before it is placed, tinted and blended. Give one to a
/// draw or to a sprite. To treat a whole scene, paint it in a Frame of its own and draw that:
///
///     actors.set_sprite_effect(chest, effects::outline({255, 255, 255}));
///
///     Frame scene = frame.blank();
///     scene.draw(map, actors);
///     frame.draw_over(scene, {.effect = effects::grey().then(effects::blur(6))});
///
/// Distances are in the picture's pixels, so they grow with the zoom. A renderer keeps each result
/// for as long as the picture and the effect stay the same, even if the effect is made anew.
namespace calque {

using detail::Effect;

namespace effects {

struct ColorSwap {
  Color from;  ///< Its alpha does not count.
  Color to;    ///< Its alpha fades the pixel.
};

/// Replaces colours, up to 256 of them. The first swap that matches a pixel applies.
Effect palette(const std::vector<ColorSwap>& swaps);

/// A line around whatever is not transparent, from 1 to 8 pixels wide. The picture grows by that.
Effect outline(Color color, int width = 1);
/// The picture's shape behind it, moved by up to 64 pixels. Flips do not change where it falls.
Effect shadow(Color color, GridPoint offset);

/// Rows for red, green and blue. Each is how much of the old red, green and blue it takes, and then
/// what is added, where 1 is full brightness. Every number is from -8 to 8.
Effect color_matrix(const std::array<std::array<double, 4>, 3>& rows);
/// `amount` is from 0, which changes nothing, to 1.
Effect grey(double amount = 1);
Effect sepia(double amount = 1);
/// Turns every colour about the colour wheel: 120 degrees take red towards green.
Effect hue(double degrees);

/// Colour grading by a lookup table: n squares of n x n pixels in a row, for an n from 2 to 64. Red
/// grows to the right in a square, green downwards, and blue from square to square.
Effect color_table(const Image& table);
/// The table that changes nothing. Grade it in a paint program beside a screenshot.
Image neutral_color_table(int n = 16);

/// Spreads each pixel by up to `radius`, from 0 to 96. The picture keeps its size.
Effect blur(int radius);
/// Adds a blurred copy of whatever is brighter than `threshold` (0 to 1), `strength` times (0 to
/// 16).
Effect bloom(double threshold = 0.6, int radius = 16, double strength = 2);

/// Moves each row to the right by its offset. A list that is shorter than the picture repeats.
Effect row_offsets(const std::vector<int>& offsets);
/// Row offsets for water and heat. `wavelength` is in rows; add 1 to `phase` for each ripple.
Effect waves(double amplitude, int wavelength, double phase);

/// Stretches `thresholds` over the picture, and removes the pixels on which it is darker than
/// `progress`: none at 0, and all at 1.
Effect dissolve(const Image& thresholds, double progress);
/// Darkens the last of every `period` rows, by 0 to 1.
Effect scanlines(double darkness = 0.3, int period = 2);

}  // namespace effects
}  // namespace calque
