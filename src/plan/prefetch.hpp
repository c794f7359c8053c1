#pragma once

#include <span>

#include "core/draw.hpp"

namespace calque::detail {

/// Starts loading the sprites of the draws that follow the first. Call it before each draw in turn.
///
/// A layer's sprites are four pointers away from its draw. Thousands of small layers, such as
/// labels, do not fit a cache, and each would wait for memory at every one of those steps.
void prefetch_sprites(std::span<const Draw> draws);

}  // namespace calque::detail
