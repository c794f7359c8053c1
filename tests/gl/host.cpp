#include "gl/host.hpp"

#include "support/pictures.hpp"

namespace calque::test {

namespace {

int count_names(GLboolean (*exists)(GLuint)) {
  int count = 0;
  for (GLuint name = 1; name < 4096; ++name) count += exists(name);
  return count;
}

}  // namespace

Host::Host(bool es, Size size)
    : context_(es), current_(context_), target_{.size = size}, gl(options()) {
  EXPECT_EQ(gl.driver.es, es);
  GLuint texture = 0;
  gl.GenTextures(1, &texture);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                nullptr);
  gl.GenFramebuffers(1, &target_.framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, target_.framebuffer);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

GlOptions Host::options(int max_texture_size) {
  return {.get_proc_address = detail::HeadlessContext::get_proc_address,
          .max_texture_size = max_texture_size};
}

Image Host::shown() const {
  const auto [width, height] = target_.size;
  std::vector<std::uint32_t> words(static_cast<std::size_t>(width * height));
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, target_.framebuffer);
  for (int y = 0; y < height; ++y) {
    gl.ReadPixels(0, height - 1 - y, width, 1, GL_BGRA, GL_UNSIGNED_BYTE,
                  &words[static_cast<std::size_t>(y * width)]);
  }
  EXPECT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
  return Image::from_premultiplied(target_.size, std::move(words));
}

Image Host::show(GlRenderer& renderer, const Frame& frame) const {
  renderer.render(frame, target_);
  return shown();
}

int Host::texture_count() const { return count_names(function<PFNGLISTEXTUREPROC>("glIsTexture")); }

int Host::buffer_count() const { return count_names(function<PFNGLISBUFFERPROC>("glIsBuffer")); }

int Host::atlas_layers() const {
  GLint layers = 0;
  function<PFNGLGETTEXLEVELPARAMETERIVPROC>("glGetTexLevelParameteriv")(GL_TEXTURE_2D_ARRAY, 0,
                                                                        GL_TEXTURE_DEPTH, &layers);
  return layers;
}

Image speckled(Size size, int seed) {
  return paint(size, [seed](int x, int y) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    return Color{byte(x * 7 + seed), byte(y * 5 + (seed >> 8)), byte(x / 32 * 16 + y / 32)};
  });
}

}  // namespace calque::test
