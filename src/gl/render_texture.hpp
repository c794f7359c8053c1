#pragma once

#include "core/pixel.hpp"
#include "gl/context.hpp"

namespace calque::detail::gl {

/// A texture of the renderer's own to paint on, with the top row first.
class RenderTexture {
 public:
  explicit RenderTexture(const Context& gl) : gl_(gl) {}

  /// Makes it at least this large, which may lose what it holds.
  void reserve(Size size);
  GLuint framebuffer() const { return framebuffer_.name(); }
  void bind_texture() const { gl_.bind(TextureUnit::backdrop, GL_TEXTURE_2D, texture_.name()); }
  /// From the top-left corner. `stride` is in pixels.
  void read(Size size, Pixel* pixels, int stride) const;

  /// Frees it if it is long unused.
  void free_unused();

 private:
  const Context& gl_;
  Object texture_;
  Object framebuffer_;
  Size size_;
  FrameNumber last_used_ = 0;
};

}  // namespace calque::detail::gl
