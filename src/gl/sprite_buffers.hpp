#pragma once

#include <vector>

#include "gl/instance.hpp"
#include "gl/painter.hpp"

namespace calque::detail::gl {

/// A sprite layer in a vertex buffer. It holds the pages that it uploaded, so a page that has the
/// same address has the same sprites.
class SpriteBuffer {
 public:
  SpriteBuffer(Context& gl, Atlas& atlas) : gl_(&gl), atlas_(&atlas), buffer_(gl) {}

  /// Uploads what differs, and draws the whole layer with one call.
  void draw(const Draw& draw, Micros time, const Rect& area, Painter& painter);

  /// How many of the layer's pages it has.
  std::size_t pages_of(const SpriteLayerData& layer) const;
  /// Whether no layer or frame has any of its pages now.
  bool abandoned() const;
  Tick last_used() const { return last_used_; }

 private:
  /// A sprite whose picture is chosen by the time.
  struct Actor {
    std::size_t slot;
    const Pose* shown;
  };
  struct Page {
    Shared<SpritePage> sprites;
    int enabled = 0;
    bool turned = false;
    std::vector<Plot> plots;  ///< Of the sprites' own images.
    std::vector<Actor> actors;

    bool poses_change(Micros time) const;
  };

  void update(const SpriteLayerData& layer, Micros time);
  void upload(const SpriteLayerData& layer, std::size_t index, Micros time);

  Context* gl_;
  Atlas* atlas_;
  InstanceBuffer buffer_;
  std::size_t capacity_ = 0;  // in pages
  std::vector<Page> pages_;
  Tick last_used_ = 0;
};

/// Layers are values and have no identity, so each is given the buffer that has most of its pages.
class SpriteBuffers {
 public:
  SpriteBuffers(Context& gl, Atlas& atlas) : gl_(gl), atlas_(atlas) {}

  SpriteBuffer& buffer_for(const SpriteLayerData& layer);
  /// Frees the buffers of layers that are gone or long unused.
  void sweep();

 private:
  Context& gl_;
  Atlas& atlas_;
  std::vector<SpriteBuffer> buffers_;
};

}  // namespace calque::detail::gl
