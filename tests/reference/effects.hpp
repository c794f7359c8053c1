#pragma once

#include "core/effect_data.hpp"
#include "reference/picture.hpp"

namespace calque::test {

Picture picture_of(const detail::ImageData& image, const Rect& source);

/// The pixel contract's effects, one pixel at a time. `flip` is how the result will be flipped.
Picture with_effect(const Picture& source, const detail::EffectData& effect, Flip flip);

}  // namespace calque::test
