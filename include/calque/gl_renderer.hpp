#pragma once

#include <calque/frame.hpp>
#include <calque/image.hpp>
#include <calque/render_stats.hpp>
#include <functional>
#include <memory>
#include <string>

namespace calque {

struct GlOptions {
  /// Finds the entry points of the host's context: OpenGL 3.3 or OpenGL ES 3.0, or later. Without
  /// it, the renderer makes a context of its own with EGL, which needs no display.
  std::function<void*(const char* name)> get_proc_address = {};
  /// For a context of its own: try OpenGL ES before desktop OpenGL.
  bool prefer_es = false;
  /// In pixels, at least 64: keeps textures below the driver's limit. 0 means that limit.
  int max_texture_size = 0;
};

/// A framebuffer of the host's context to render into.
struct GlTarget {
  unsigned framebuffer = 0;  ///< 0 is the window.
  Size size = {};            ///< The framebuffer's, in pixels.
  /// Puts the top row at y = 0, as textures usually have it. A window needs false.
  bool flip_y = false;
  /// The pixels to replace, from the top-left corner; empty means all. A frame of another size is
  /// stretched over them with nearest sampling.
  Rect area = {};
};

/// What answers a renderer's OpenGL calls.
struct GlDriver {
  std::string name = {};     ///< GL_RENDERER.
  std::string version = {};  ///< GL_VERSION.
  bool es = false;
  bool software = false;  ///< It runs on the processor, where CpuRenderer is faster.
};

/// Renders frames with OpenGL, keeping their images and layers on the GPU. A Gui has its own; make
/// one to render with no window, or into the window of another toolkit.
///
///     save_png(GlRenderer().render(frame), "map.png");
///
///     GlRenderer renderer({.get_proc_address = host_loader});  // in the host's context
///     renderer.render(frame, {.size = window_size});           // in each of its frames
///
/// Use one renderer from one thread at a time. A host's context must be current for every call and
/// for the destructor; when the host replaces a lost context, the next frame rebuilds everything.
class GlRenderer {
 public:
  /// Throws ErrorCode::unavailable, saying why, when there is no OpenGL that is recent enough.
  GlRenderer() : GlRenderer(GlOptions{}) {}
  explicit GlRenderer(const GlOptions& options);
  GlRenderer(GlRenderer&& other) noexcept;
  GlRenderer& operator=(GlRenderer&& other) noexcept;
  ~GlRenderer();

  /// Into a new image, which may be larger than the driver's textures.
  Image render(const Frame& frame);
  /// Into the host's framebuffer, as premultiplied colours. It neither flushes nor swaps.
  void render(const Frame& frame, const GlTarget& target);

  /// Lets go of a context that is gone, with no OpenGL call. The destructor then makes none either.
  void forget_context() noexcept;

  const GlDriver& driver() const;
  const RenderStats& stats() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace calque
