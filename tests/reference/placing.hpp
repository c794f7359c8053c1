#pragma once

#include <variant>
#include <vector>

#include "core/frame_data.hpp"
#include "reference/picture.hpp"

namespace calque::test {

/// One picture to draw, in its layer's coordinates.
struct PlacedPicture {
  std::variant<const detail::ImageData*, const detail::FrameData*> image;
  Rect source;
  Box box;
  Flip flip = Flip::none;
  double degrees = 0;
  Channels tint = {255, 255, 255, 255};
  Channels flash = {};
  const detail::EffectData* effect = nullptr;  ///< A sprite's own.
};

struct Item {
  std::variant<PlacedPicture, const detail::FilledPath*, const detail::Mesh*> what;
  Coord sort_y;
  const detail::DrawState* state;
};

/// Everything in a frame, in view or not, in the order of drawing.
std::vector<Item> items_of(const detail::FrameData& frame);

}  // namespace calque::test
