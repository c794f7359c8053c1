#pragma once

#include <optional>
#include <vector>

#include "core/frame_data.hpp"
#include "gl/atlas.hpp"
#include "gl/programs.hpp"
#include "gl/render_texture.hpp"
#include "gl/vertex_input.hpp"

namespace calque::detail::gl {

/// Some of a picture's pixels, and where in a framebuffer they go.
struct View {
  Rect pixels;
  std::optional<GLuint> framebuffer =
      {};            ///< The host's. Without one, the renderer's own RenderTexture.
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

/// One draw call.
struct DrawCall {
  ShaderVariant variant;
  std::optional<Blend> blend;  ///< Without one, it overwrites.
  Rect area;                   ///< The scissor rectangle, inside the view.
  Vertices vertices = {};
  GLuint cells = 0;  ///< The texture of a CellTexture.
};

/// Whether a mode has to be blended in the shader, from a copy of the pixels beneath. Quads that
/// overlap then need a draw call each, and the view must be on the RenderTexture.
bool needs_backdrop(Blend blend, bool on_opaque);

/// Whether the vertex shader's 32 bits can hold this projection of any position.
bool fits_shader(const Projection& projection);

/// A frame's draw calls. They are collected while its images and layers are uploaded, and made only
/// then, as a tiled GPU stalls on an upload between two draws.
class CallList {
 public:
  CallList(Context& gl, Atlas& atlas);

  /// Calls `visit(const Rect&)` for parts of `area` that each fit the RenderTexture.
  template <class Visit>
  void for_each_section(const Rect& area, Visit visit) const {
    const int side = std::min(max_section_side, gl_.max_texture_side);
    for (int y = area.y; y < area.bottom(); y += side) {
      for (int x = area.x; x < area.right(); x += side) visit(intersect({x, y, side, side}, area));
    }
  }

  /// The calls that follow paint this view, which starts as `background`.
  void begin(const View& view, Pixel background = 0, bool stays_opaque = false);
  /// Copies the finished view from the RenderTexture to the same pixels of an image in the atlas.
  void store_in(const AtlasImage& image) { views_.back().store = image; }

  const Rect& pixels() const { return views_.back().view.pixels; }
  Pixel background() const { return views_.back().background; }
  bool needs_backdrop(Blend blend) const { return gl::needs_backdrop(blend, stays_opaque_); }
  /// Whether a call that overwrites `area` would take the place of clearing the view.
  bool can_replace_clear(const Rect& area) const {
    return views_.back().first_call == calls_.size() && area == pixels();
  }

  void add(DrawCall call);
  /// Adds a call for quads that still need the draw's projection, tint and flash.
  void add_projected(DrawCall call, const DrawState& state);
  /// Sets a uniform for the call that was added last.
  void set(Uniform uniform, std::int64_t x, std::int64_t y = 0, std::int64_t z = 0,
           std::int64_t w = 0);
  void set(Uniform uniform, const Rect& rect) {
    set(uniform, rect.x, rect.y, rect.width, rect.height);
  }
  /// The current view's last call, which may be extended, or null if it has none.
  DrawCall* last() {
    return calls_.size() > views_.back().first_call ? &calls_.back().call : nullptr;
  }

  /// Makes the calls, and forgets them.
  void submit();
  void clear();

  const RenderTexture& render_texture() const { return render_texture_; }
  /// Whether the current context has the vertex arrays that this made.
  bool in_own_context() const { return input_.in_own_context(); }
  /// Frees the textures that are long unused.
  void free_unused();

 private:
  static constexpr int max_section_side = 4096;

  struct PlannedView {
    View view;
    Pixel background;
    std::size_t first_call;
    bool needs_clear = true;
    std::optional<AtlasImage> store = {};
  };
  struct PlannedCall {
    DrawCall call;
    std::size_t first_setting;
    std::size_t setting_count = 0;
  };
  struct Setting {
    Uniform uniform;
    std::array<GLint, 4> value;
  };

  void enter(const PlannedView& planned);
  void make(const PlannedCall& planned, const View& view);
  void set_blending(const DrawCall& call, const View& view);
  void scissor(const Rect& box) const { gl_.Scissor(box.x, box.y, box.width, box.height); }

  Context& gl_;
  Atlas& atlas_;
  Programs programs_;
  VertexInput input_;
  RenderTexture render_texture_;
  RenderTexture backdrop_;

  std::vector<PlannedView> views_;
  std::vector<PlannedCall> calls_;
  std::vector<Setting> settings_;
  bool stays_opaque_ = false;
  std::uint16_t views_entered_ = 0;
};

}  // namespace calque::detail::gl
