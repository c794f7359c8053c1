#pragma once

#include "core/frame_data.hpp"
#include "gl/atlas.hpp"
#include "gl/instance.hpp"
#include "gl/programs.hpp"
#include "gl/surface.hpp"

namespace calque::detail::gl {

/// Some of a frame's pixels, and where in a framebuffer they go.
struct View {
  GLuint framebuffer = 0;
  Rect pixels;
  int window_x = 0;  ///< The viewport's corner.
  int window_y = 0;
  bool top_row_first = true;

  /// A part of `pixels`, in OpenGL's window coordinates.
  Rect in_window(const Rect& part) const {
    return {window_x + part.x - pixels.x,
            window_y + (top_row_first ? part.y - pixels.y : pixels.bottom() - part.bottom()),
            part.width, part.height};
  }
};

/// Whether a mode has to be blended in the shader, from a copy of the pixels beneath. Quads that
/// overlap then need a draw call each, and the view must be a Surface's.
bool needs_backdrop(Blend blend, Pixel background);

/// Whether the vertex shader's 32 bits can hold this projection of any position.
bool fits_shader(const Projection& projection);

/// Sets OpenGL's state for the draw calls of one view.
class Painter {
 public:
  Painter(Context& gl, Atlas& atlas);

  /// Starts a view. It is cleared to `background` only once that proves necessary.
  void begin(const View& view, Pixel background);
  /// Clears, if nothing was drawn.
  void end() { clear_if_due(); }

  const Rect& pixels() const { return view_.pixels; }
  Pixel background() const { return background_; }
  /// Whether a draw that writes all of `area` could take the place of the clear.
  bool can_replace_clear(const Rect& area) const { return clear_due_ && area == view_.pixels; }

  /// Readies a program to blend into `area`, which is inside the view.
  const Program& blend(Variant variant, Blend mode, const Rect& area);
  /// Readies a program to overwrite the whole view.
  const Program& overwrite(const Variant& variant);
  /// Readies a program for the quads of a draw, with its projection and tint.
  const Program& blend_quads(Variant variant, const DrawState& state, const Rect& area);

  /// Draws triangles whose vertices the shader makes up.
  void draw_vertices(int count);

  /// Whether the current context has the object that this made first.
  bool recognised() const { return gl_.IsVertexArray(unread_.vertex_array()) != GL_FALSE; }
  void sweep() { backdrop_.sweep(); }

 private:
  const Program& use(const Variant& variant, const Rect& area);
  void scissor(const Rect& area) const;
  void clear_if_due();
  void copy_backdrop(const Rect& area);

  Context& gl_;
  Atlas& atlas_;
  Programs programs_;
  /// For shaders with no attributes: a compatibility profile draws nothing unless array 0 is on.
  InstanceBuffer unread_;
  View view_;
  Pixel background_ = 0;
  bool clear_due_ = false;

  Surface backdrop_;
};

}  // namespace calque::detail::gl
