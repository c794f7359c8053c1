#pragma once

#include <array>
#include <calque/effects.hpp>
#include <calque/flip.hpp>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/image_data.hpp"

// Effects in the whole numbers of docs/pixel-contract.md, which has each step's formula.
namespace calque::detail {

namespace step {

struct SwapColors {
  struct Swap {
    Pixel from;  ///< Opaque.
    Pixel to;    ///< Straight, not premultiplied.
    bool operator==(const Swap&) const = default;
  };
  std::vector<Swap> swaps;
  bool operator==(const SwapColors&) const = default;
};

struct Outline {
  Pixel color;
  int width;
  bool operator==(const Outline&) const = default;
};

struct Shadow {
  Pixel color;
  GridPoint offset;

  /// The offset that lands on `offset` once the picture is flipped.
  GridPoint offset_before(Flip flip) const {
    const int x = has_flip(flip, Flip::horizontal) ? -offset.x : offset.x;
    const int y = has_flip(flip, Flip::vertical) ? -offset.y : offset.y;
    return has_flip(flip, Flip::diagonal) ? GridPoint{y, x} : GridPoint{x, y};
  }
  bool operator==(const Shadow&) const = default;
};

struct ColorMatrix {
  static constexpr int fraction_bits = 12;
  /// For red, green and blue: the factors of red, green, blue and alpha.
  std::array<std::array<std::int32_t, 4>, 3> rows;
  bool operator==(const ColorMatrix&) const = default;
};

struct ColorTable {
  Shared<ImageData> table;
  bool operator==(const ColorTable&) const = default;
};

struct Blur {
  int radius;

  /// Three box filters on each axis come close to a Gaussian. A radius of 0 does nothing.
  std::array<int, 3> box_radii() const { return {(radius + 2) / 3, (radius + 1) / 3, radius / 3}; }
  bool operator==(const Blur&) const = default;
};

struct Bloom {
  std::uint32_t threshold;  ///< 0 to 255.
  std::uint32_t gain;       ///< In 256ths.
  Blur blur;
  bool operator==(const Bloom&) const = default;
};

struct RowOffsets {
  std::vector<int> offsets;  ///< Never empty, and each within ±65536.
  bool operator==(const RowOffsets&) const = default;
};

struct Dissolve {
  Shared<ImageData> thresholds;
  std::uint32_t level;  ///< 0 to 256: pixels stay where the thresholds' green is at least this.
  bool operator==(const Dissolve&) const = default;
};

struct Scanlines {
  std::uint32_t brightness;  ///< Of the darkened rows, 0 to 255.
  int period;
  bool operator==(const Scanlines&) const = default;
};

}  // namespace step

using EffectStep =
    std::variant<step::SwapColors, step::Outline, step::Shadow, step::ColorMatrix, step::ColorTable,
                 step::Blur, step::Bloom, step::RowOffsets, step::Dissolve, step::Scanlines>;

/// The source is first padded with `margin` transparent pixels on every side. Each step then takes
/// a picture to another of that size.
struct EffectData : Counted {
  static constexpr std::size_t max_steps = 16;

  std::vector<EffectStep> steps;  ///< Never empty.
  int margin = 0;
  /// Whether each pixel of the result depends on the colour of that pixel alone.
  bool recolors_only = false;
  bool keeps_opaque = false;  ///< Whether an opaque picture stays so.
  bool has_shadow = false;
  /// Equal effects have equal hashes.
  std::uint64_t hash = 0;

  Size grown(Size source) const { return {source.width + 2 * margin, source.height + 2 * margin}; }
  /// A picture's flip, if the result depends on it.
  Flip relevant(Flip flip) const { return has_shadow ? flip : Flip::none; }
};

/// Null for the effect that does nothing.
inline const EffectData* data_of(const Effect& effect) { return Access::data(effect).get(); }

inline bool same_effect(const EffectData* a, const EffectData* b) {
  return a == b || (a != nullptr && b != nullptr && a->hash == b->hash && a->steps == b->steps);
}

}  // namespace calque::detail
