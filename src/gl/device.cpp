#include "gl/device.hpp"

#include <algorithm>
#include <atomic>

#include "core/fail.hpp"
#include "core/overloaded.hpp"

namespace calque::detail::gl {

namespace {

/// The part of the target's area that is in its framebuffer, counted from the area's corner.
View view_of(const GlTarget& target, const Rect& area) {
  const Rect shown = intersect(area, whole(target.size));
  if (shown.empty()) return {};
  return {{shown.x - area.x, shown.y - area.y, shown.width, shown.height},
          target.framebuffer,
          shown.x,
          target.flip_y ? shown.y : target.size.height - shown.bottom(),
          target.flip_y};
}

std::atomic<std::uint64_t> devices_made{0};

}  // namespace

// A new context may reuse any object name. So a Device recognises its own context by a shader whose
// source is a unique comment.
Device::Device(const GlOptions& options)
    : gl_(options),
      signature_(fmt::format("// Calque {}", ++devices_made)),
      signed_shader_(gl_, ObjectKind::shader, GL_VERTEX_SHADER) {
  const char* text = signature_.c_str();
  gl_.ShaderSource(signed_shader_.name(), 1, &text, nullptr);
}

bool Device::in_own_context() const {
  // A browser keeps a shader's source at hand, gives none once its context is lost, and shares
  // nothing between contexts. So the two slower checks are skipped there.
  if (!gl_.is_webgl && gl_.IsShader(signed_shader_.name()) == GL_FALSE) return false;
  std::array<char, 40> source{};
  gl_.GetShaderSource(signed_shader_.name(), source.size(), nullptr, source.data());
  // Contexts that share shaders still do not share vertex arrays.
  return signature_ == source.data() && (gl_.is_webgl || calls_.in_own_context());
}

template <class Paint>
void Device::run_frame(const FrameData& frame, Paint paint) {
  ++gl_.frame;
  gl_.reset_state();
  calls_.clear();  // of a frame that threw
  painter_.clear();
  // Submit inside the callback: if that throws, the Plan knows that its passes did not run.
  plan_.prepare(frame, [&](std::span<const Pass> passes) {
    for (const Pass& pass : passes) {
      std::visit(Overloaded{[&](const PaintPass& inner) { painter_.paint(inner); },
                            [&](const EffectPass& effect) { effects_.paint(effect); }},
                 pass);
    }
    paint();
  });

  painter_.free_unused();
  effects_.free_unused();
  atlas_.free_unused();  // after those two, which hold parts of it
  calls_.free_unused();
  // Leave behind none of the state that would most likely disturb the host's own drawing.
  gl_.Disable(GL_SCISSOR_TEST);
  gl_.BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
  gl_.BindVertexArray(0);
  gl_.UseProgram(0);
  gl_.ActiveTexture(GL_TEXTURE0);
}

void Device::submit() {
  painter_.upload();
  calls_.submit();
}

Image Device::render(const FrameData& frame) {
  const auto [width, height] = frame.size;
  if (std::max(width, height) > max_image_side) {
    fail(ErrorCode::out_of_range, "a frame of {} x {} pixels is too large for an image", width,
         height);
  }
  std::vector<Pixel> pixels(static_cast<std::size_t>(area(whole(frame.size))));
  gl_.stats = {};
  run_frame(frame, [&] {
    calls_.for_each_section(whole(frame.size), [&](const Rect& section) {
      paint_section(frame, section);
      submit();
      Pixel* corner = pixels.data() + std::ptrdiff_t{section.y} * frame.size.width + section.x;
      calls_.render_texture().read(section.size(), corner, frame.size.width);
    });
  });
  return Image::from_premultiplied(frame.size, std::move(pixels));
}

void Device::render(const FrameData& frame, const GlTarget& target) {
  const Rect area = target.area.empty() ? whole(target.size) : target.area;
  const View view = view_of(target, area);
  gl_.stats = {};
  if (view.pixels.empty()) return;
  const bool clamps = check_target(target);
  const bool direct = clamps && area.size() == frame.size &&
                      std::ranges::none_of(frame.draws, [&](const Draw& draw) {
                        return needs_backdrop(draw.state.blend, frame.stays_opaque());
                      });

  run_frame(frame, [&] {
    if (direct || frame.draws.empty()) {
      painter_.paint(frame, view);
      submit();
      return;
    }
    calls_.for_each_section(whole(frame.size), [&](const Rect& section) {
      paint_section(frame, section);
      calls_.begin(view);
      calls_.add({{.shader = Shader::stretch}, std::nullopt, view.pixels});
      calls_.set(Uniform::stretch, frame.size.width, frame.size.height, area.width, area.height);
      calls_.set(Uniform::section, section);
      submit();
    });
  });
  gl_.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
}

void Device::paint_section(const FrameData& frame, const Rect& section) {
  // The previous section has been submitted, so its buffers and cell textures may be reused.
  if (section.x != 0 || section.y != 0) ++gl_.frame;
  painter_.paint(frame, {section});
}

bool Device::check_target(const GlTarget& target) {
  const GLuint name = target.framebuffer;
  // Asking costs a browser a round trip to another process, and a window stays complete.
  if (name == 0 && window_checked_) return true;
  if (name != 0 && gl_.IsFramebuffer(name) == GL_FALSE) {
    fail(ErrorCode::invalid_argument, "the current OpenGL context has no framebuffer {}", name);
  }
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, name);
  if (const GLenum status = gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
      status != GL_FRAMEBUFFER_COMPLETE) {
    fail(ErrorCode::invalid_argument, "OpenGL framebuffer {} is not complete (status {:#x})", name,
         status);
  }
  if (name == 0) return window_checked_ = true;

  GLint attachment = GL_NONE;
  gl_.GetIntegerv(GL_DRAW_BUFFER0, &attachment);
  const auto attribute = [&](GLenum which) {
    GLint value = GL_NONE;
    gl_.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, static_cast<GLenum>(attachment),
                                            which, &value);
    return value;
  };
  if (attachment == GL_NONE || attribute(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
    fail(ErrorCode::invalid_argument, "OpenGL framebuffer {} has no colour buffer to draw on",
         name);
  }
  const GLint type = attribute(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
  if (type == GL_INT || type == GL_UNSIGNED_INT) {
    fail(ErrorCode::invalid_argument, "OpenGL framebuffer {} holds integers, not colours", name);
  }
  return type == GL_UNSIGNED_NORMALIZED;
}

}  // namespace calque::detail::gl
