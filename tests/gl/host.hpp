#pragma once

#include <gtest/gtest.h>

#include <calque/gl_renderer.hpp>

#include "gl/context.hpp"
#include "platform/headless_context.hpp"

namespace calque::test {

/// A program that embeds GlRenderer: it has a context, current while it lives, and a framebuffer.
class Host {
 public:
  Host(bool es, Size size);

  static GlOptions options(int max_texture_size = 0);
  const GlTarget& target() const { return target_; }

  /// The framebuffer as a window would show it.
  Image shown() const;
  Image show(GlRenderer& renderer, const Frame& frame) const;

  int texture_count() const;
  int buffer_count() const;
  /// Of the array texture that was bound last.
  int atlas_layers() const;

  template <class Function>
  static Function function(const char* name) {
    return reinterpret_cast<Function>(detail::HeadlessContext::get_proc_address(name));
  }

 private:
  detail::HeadlessContext context_;
  detail::HeadlessContext::Scope current_;
  GlTarget target_;

 public:
  const detail::gl::Context gl;
};

/// A suite that runs on desktop OpenGL and on OpenGL ES.
class OnBothApis : public testing::TestWithParam<bool> {
 public:
  static bool es() { return GetParam(); }
  static std::string name(const testing::TestParamInfo<bool>& info) {
    return info.param ? "es" : "desktop";
  }
};

/// An opaque picture in which neighbouring pixels differ, and no two seeds agree.
Image speckled(Size size, int seed = 0);

}  // namespace calque::test
