#pragma once

#include <calque/frame.hpp>
#include <variant>
#include <vector>

#include "core/image_data.hpp"
#include "core/projection.hpp"
#include "core/sprite_layer_data.hpp"
#include "core/tile_layer_data.hpp"

namespace calque::detail {

/// The camera, clip and options of one draw, resolved to what renderers use.
struct DrawState {
  Projection projection;
  Rect clip;                  ///< Inside the frame, and never empty.
  Pixel tint = opaque_white;  ///< With the opacity in it.
  Blend blend = Blend::normal;
  Filter filter = Filter::nearest;
  bool sorted = false;

  friend bool operator==(const DrawState&, const DrawState&) = default;
};

/// One picture outside any layer: an image, or the white pixel as a rectangle or a line.
struct LonePicture {
  Shared<ImageData> image;
  SmallRect source;
  Box location;
  Pixel tint = opaque_white;
  float degrees = 0;

  friend bool operator==(const LonePicture&, const LonePicture&) = default;
};

using TileSnapshot = Shared<TileLayerData>;
using SpriteSnapshot = Shared<SpriteLayerData>;

struct Draw {
  DrawState state;
  std::variant<TileSnapshot, SpriteSnapshot, LonePicture> content;

  /// Each is null unless the draw is of its kind.
  const TileLayerData* tiles() const {
    const auto* snapshot = std::get_if<TileSnapshot>(&content);
    return snapshot != nullptr ? snapshot->get() : nullptr;
  }
  const SpriteLayerData* sprites() const {
    const auto* snapshot = std::get_if<SpriteSnapshot>(&content);
    return snapshot != nullptr ? snapshot->get() : nullptr;
  }
  const LonePicture* picture() const { return std::get_if<LonePicture>(&content); }
};

struct FrameData : Counted {
  Size size;
  Pixel background = 0;
  Micros time = 0;
  std::vector<Draw> draws;

  // For the draws that follow.
  Camera camera;
  Rect clip;
};

inline const FrameData& data_of(const Frame& frame) { return *Access::data(frame); }

}  // namespace calque::detail
