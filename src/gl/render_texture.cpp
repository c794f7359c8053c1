#include "gl/render_texture.hpp"

#include <algorithm>
#include <span>

namespace calque::detail::gl {

void RenderTexture::reserve(Size size) {
  last_used_ = gl_.frame;
  size = {std::max(size.width, size_.width), std::max(size.height, size_.height)};
  if (size == size_) return;

  Object texture = make_texture(gl_, TextureUnit::backdrop, GL_TEXTURE_2D);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
  gl_.require_memory("a picture of the frame's size");
  framebuffer_ = Object(gl_, ObjectKind::framebuffer);
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  gl_.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(),
                           0);
  texture_ = std::move(texture);
  size_ = size;
}

void RenderTexture::read(Size size, Pixel* pixels, int stride) const {
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  gl_.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  gl_.PixelStorei(GL_PACK_ALIGNMENT, 4);
  gl_.PixelStorei(GL_PACK_SKIP_PIXELS, 0);
  gl_.PixelStorei(GL_PACK_SKIP_ROWS, 0);
  gl_.PixelStorei(GL_PACK_ROW_LENGTH, stride);
  gl_.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  gl_.PixelStorei(GL_PACK_ROW_LENGTH, 0);
  for (std::ptrdiff_t y = 0; y < size.height; ++y) {
    swap_red_and_blue({pixels + y * stride, static_cast<std::size_t>(size.width)});
  }
}

void RenderTexture::free_unused() {
  if (!gl_.stale(last_used_)) return;
  framebuffer_ = {};
  texture_ = {};
  size_ = {};
}

}  // namespace calque::detail::gl
