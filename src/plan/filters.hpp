#pragma once

#include <array>
#include <vector>

#include "core/effect_data.hpp"
#include "plan/rows.hpp"

namespace calque::detail {

/// Memory that effects work in, kept from one use to the next.
struct FilterScratch {
  std::vector<Pixel> other;    ///< Steps write to this and to the result in turn.
  std::vector<Pixel> blurred;  ///< A blur does the same with its passes.
  std::array<std::vector<std::uint16_t>, 3> sums;
};

/// Runs an effect on the processor. `result` gets `effect.grown(size)` pixels, row after row.
/// `flip` is how that result will be flipped.
void apply_effect(const EffectData& effect, Flip flip, Rows source, Size size, Pixel* result,
                  FilterScratch& scratch);

}  // namespace calque::detail
