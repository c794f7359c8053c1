#pragma once

#include <variant>
#include <vector>

#include "core/effect_data.hpp"
#include "core/image_data.hpp"
#include "core/projection.hpp"
#include "core/sprite_layer_data.hpp"
#include "core/tile_layer_data.hpp"

// One draw, as a Frame records it.
namespace calque::detail {

struct FrameData;

/// The camera, clip and options of one draw, resolved to what renderers use.
struct DrawState {
  Projection projection;
  Rect clip;                  ///< Inside the frame, and never empty.
  Pixel tint = opaque_white;  ///< With the opacity in it.
  Pixel flash = 0;
  /// Blend::keep_inside comes only with an InnerFrame that covers the whole clip.
  Blend blend = Blend::normal;
  Filter filter = Filter::nearest;
  bool sorted = false;
  Effect effect = {};

  friend bool operator==(const DrawState&, const DrawState&) = default;
};

using TileSnapshot = Shared<TileLayerData>;
using SpriteSnapshot = Shared<SpriteLayerData>;

/// Where one picture lies in the world.
struct Placement {
  Box box;
  Flip flip = Flip::none;
  float degrees = 0;  ///< Clockwise about the box's centre, from 0 up to 360.

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// One picture outside any layer: an image, or the white pixel as a rectangle or a line.
struct LonePicture {
  Shared<ImageData> image;
  SmallRect source;
  Placement placement;
  Pixel tint = opaque_white;

  friend bool operator==(const LonePicture&, const LonePicture&) = default;
};

/// Another Frame as a picture. It has at least one pixel.
struct InnerFrame {
  Shared<FrameData> frame;
  Placement placement;
  bool is_group = false;  ///< Whether it holds a DrawGroup, and not a Frame that the game made.
};

/// A position in 1/256 of a device pixel. Shapes are projected when they are recorded.
struct Subpixel {
  /// Within this, the products of the top-left rule fit 64 bits.
  static constexpr std::int32_t limit = 1 << 29;

  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Subpixel, Subpixel) = default;
};

/// One colour on every pixel whose centre some closed outlines wind around.
struct FilledPath {
  struct Edge {
    Subpixel top;
    Subpixel bottom;  ///< Strictly lower.
    int winding;      ///< 1 if the outline runs down it, and -1 if up.

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  std::vector<Edge> edges;  ///< Sorted by the y of their tops.
  Rect bounds;              ///< In device pixels.
  Pixel color = 0;
  Coord sort_y;

  friend bool operator==(const FilledPath&, const FilledPath&) = default;
};

struct Triangle {
  struct Corner {
    Subpixel position;
    Subpixel texel;  ///< In 1/256 of the image's pixels.
    Pixel color;     ///< With the draw's tint in it.

    friend bool operator==(const Corner&, const Corner&) = default;
  };

  std::array<Corner, 3> corners;  ///< Clockwise on the screen, and never on one line.
  Rect bounds;                    ///< In device pixels, and never empty.

  friend bool operator==(const Triangle&, const Triangle&) = default;
};

/// In square steps. Negative if its corners go anticlockwise.
constexpr std::int64_t twice_the_area(const Triangle& triangle) {
  const Subpixel a = triangle.corners[0].position;
  const Subpixel b = triangle.corners[1].position;
  const Subpixel c = triangle.corners[2].position;
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

struct Mesh {
  Shared<ImageData> image;  ///< The white pixel, if the game gave none.
  std::vector<Triangle> triangles;
  Rect bounds;
  Coord sort_y;

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

struct Draw {
  using Content =
      std::variant<TileSnapshot, SpriteSnapshot, LonePicture, InnerFrame, FilledPath, Mesh>;

  DrawState state;
  Content content;

  /// For the fast paths of layers. Each is null unless the draw is of its kind.
  const TileLayerData* tiles() const {
    const auto* snapshot = std::get_if<TileSnapshot>(&content);
    return snapshot != nullptr ? snapshot->get() : nullptr;
  }
  const SpriteLayerData* sprites() const {
    const auto* snapshot = std::get_if<SpriteSnapshot>(&content);
    return snapshot != nullptr ? snapshot->get() : nullptr;
  }

  /// Moves it and its clip by whole device pixels.
  void move(int right, int down);
  /// Holds every pixel that it may touch, and lies within its clip. For a layer it is the clip.
  Rect rough_bounds() const;
};

/// Where a picture of this many texels lies once an effect has added its margin.
Box with_margin(const Box& box, Size texels, Flip flip, int margin);

}  // namespace calque::detail
