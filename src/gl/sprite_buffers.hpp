#pragma once

#include <list>
#include <unordered_map>
#include <vector>

#include "gl/call_list.hpp"
#include "gl/quad_instance.hpp"

namespace calque::detail::gl {

/// A sprite layer in a vertex buffer. It holds the pages that it has seen, so a page that has the
/// same address has the same sprites.
class SpriteBuffer {
 public:
  SpriteBuffer(Context& gl, Atlas& atlas) : gl_(&gl), atlas_(&atlas), buffer_(gl) {}

  /// Adds one call from the first page in view to the last, and uploads those that have changed.
  void draw(const Draw& draw, Micros time, const Rect& area, CallList& calls);

  /// How many of the layer's pages it has.
  std::size_t pages_of(const SpriteLayerData& layer) const;
  /// Whether no layer or frame has any of its pages now.
  bool abandoned() const;
  FrameNumber last_used() const { return last_used_; }
  /// Whether drawing this would change nothing that an earlier call of the frame needs.
  bool can_draw(const SpriteLayerData& layer, Micros time) const;

  template <class Visit>
  void for_each_page(Visit visit) const {
    for (const Page& page : pages_) visit(page.sprites.get());
  }

 private:
  /// A sprite whose picture is chosen by the time.
  struct Animated {
    std::size_t slot;
    const Pose* shown;
  };
  struct Page {
    Shared<SpritePage> sprites;
    int enabled = 0;
    ShaderVariant features = {};
    Box bounds = {};  ///< Around all of its sprites, however they are turned.
    bool uploaded = false;
    std::vector<Allocation> places = {};  ///< Of the sprites' own images.
    std::vector<Animated> animated = {};

    /// Sets `enabled` and `bounds`, and the needs of the sprites that show the layer's sheet.
    void summarise(Size tile_size);
    bool poses_change(Micros time) const;
  };

  void take_pages(const SpriteLayerData& layer);
  void make_room();
  void upload(const SpriteLayerData& layer, std::size_t index, Micros time);

  Context* gl_;
  Atlas* atlas_;
  VertexBuffer buffer_;
  std::size_t capacity_ = 0;  // in pages
  std::vector<Page> pages_;
  Size tile_size_;  // on which the features of each page depend
  FrameNumber last_used_ = 0;
  Micros time_ = 0;  // of the last draw
};

/// Layers are values and have no identity, so each is given the buffer that has most of its pages.
class SpriteBuffers {
 public:
  SpriteBuffers(Context& gl, Atlas& atlas) : gl_(gl), atlas_(atlas) {}

  /// Whether a layer is worth a buffer and a call of its own, and the shader can draw it.
  static bool suits(const Draw& draw, const CallList& calls);

  SpriteBuffer& buffer_for(const SpriteLayerData& layer, Micros time);
  /// Frees the buffers of layers that are gone or long unused.
  void free_unused();

 private:
  using PageOwner = std::pair<const SpritePage*, SpriteBuffer*>;

  void index_buffers();
  SpriteBuffer* closest_to(const SpriteLayerData& layer, Micros time) const;
  SpriteBuffer& spare_buffer();

  Context& gl_;
  Atlas& atlas_;
  std::list<SpriteBuffer> buffers_;

  // As they were when frame `indexed_` first asked for a buffer.
  FrameNumber indexed_ = -1;
  std::vector<PageOwner> owners_;  // sorted
  std::vector<SpriteBuffer*> spares_;
  std::unordered_map<const SpriteLayerData*, SpriteBuffer*> drawn_;  // since then
};

}  // namespace calque::detail::gl
