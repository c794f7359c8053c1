#pragma once

#include <string>

#include "gl/effect_painter.hpp"
#include "gl/frame_painter.hpp"

namespace calque::detail::gl {

/// Everything that a renderer keeps in one context. It is made anew when that context is lost.
class Device {
 public:
  /// In the current context.
  explicit Device(const GlOptions& options);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  Context& context() { return gl_; }
  /// Whether the current context is still the one that this was made in.
  bool in_own_context() const;

  Image render(const FrameData& frame);
  void render(const FrameData& frame, const GlTarget& target);

 private:
  /// Adds the calls for the frame's inner Frames. `paint()` then adds its own, and submits.
  template <class Paint>
  void run_frame(const FrameData& frame, Paint paint);
  /// Adds the calls that paint a section of the frame on the RenderTexture.
  void paint_section(const FrameData& frame, const Rect& section);
  void submit();
  /// Throws unless it can be drawn on. Returns whether it clamps colours, which blending relies on:
  /// one that holds floats does not.
  bool check_target(const GlTarget& target);

  Context gl_;
  std::string signature_;
  Object signed_shader_;
  bool window_checked_ = false;
  Plan plan_;
  Atlas atlas_{gl_};
  CallList calls_{gl_, atlas_};
  FramePainter painter_{gl_, atlas_, calls_, plan_};
  EffectPainter effects_{gl_, atlas_, calls_};
};

}  // namespace calque::detail::gl
