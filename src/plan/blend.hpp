#pragma once

#include <calque/draw_options.hpp>

#include "core/pixel.hpp"

namespace calque::detail {

/// `source` drawn on `dest` in any mode. docs/pixel-contract.md gives the formulas.
Pixel blend(Blend mode, Pixel source, Pixel dest);

}  // namespace calque::detail
