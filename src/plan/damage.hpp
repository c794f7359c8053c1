#pragma once

#include "core/frame_data.hpp"
#include "plan/region.hpp"

namespace calque::detail {

/// Adds to `damage` every pixel in which the pictures of two frames can differ.
void find_damage(const FrameData& before, const FrameData& after, Region& damage);

}  // namespace calque::detail
