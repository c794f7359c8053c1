#include "gl/call_list.hpp"

#include <algorithm>
#include <cstdlib>

namespace calque::detail::gl {

namespace {

/// The arguments of glBlendFunc.
struct BlendFactors {
  GLenum source;
  GLenum dest;
};

/// Returns nothing for a mode that the GPU's own blending lacks.
std::optional<BlendFactors> factors_of(Blend blend) {
  // clang-format off
  switch (blend) {
    case Blend::normal: return {{GL_ONE, GL_ONE_MINUS_SRC_ALPHA}};
    case Blend::add:
    case Blend::subtract: return {{GL_ONE, GL_ONE}};
    case Blend::multiply: return {{GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA}};  // on opaque pixels
    case Blend::screen: return {{GL_ONE, GL_ONE_MINUS_SRC_COLOR}};
    case Blend::erase: return {{GL_ZERO, GL_ONE_MINUS_SRC_ALPHA}};
    case Blend::keep_inside: return {{GL_ZERO, GL_SRC_ALPHA}};
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

bool needs_backdrop(Blend blend, bool on_opaque) {
  return blend == Blend::multiply ? !on_opaque : !factors_of(blend);
}

bool fits_shader(const Projection& projection) {
  return std::max(std::abs(projection.x.edge(0)), std::abs(projection.y.edge(0))) < 1 << 28;
}

CallList::CallList(Context& gl, Atlas& atlas)
    : gl_(gl),
      atlas_(atlas),
      programs_(gl, atlas.side()),
      input_(gl),
      render_texture_(gl),
      backdrop_(gl) {}

void CallList::begin(const View& view, Pixel background, bool stays_opaque) {
  if (!view.framebuffer) render_texture_.reserve(view.pixels.size());
  views_.push_back({view, background, calls_.size()});
  stays_opaque_ = stays_opaque;
}

void CallList::add(DrawCall call) {
  if (!call.blend) views_.back().needs_clear = false;
  call.variant.backdrop = call.blend && needs_backdrop(*call.blend);
  calls_.push_back({call, settings_.size()});
  if (call.blend && call.variant.backdrop) {
    backdrop_.reserve(pixels().size());
    set(Uniform::mode, static_cast<int>(*call.blend));
  }
}

void CallList::add_projected(DrawCall call, const DrawState& state) {
  call.variant.linear = state.filter == Filter::linear;
  call.variant.tinted |= state.tint != opaque_white;
  const std::int64_t zoom = state.projection.x.zoom;
  call.variant.any_scale |= zoom % unit_zoom != 0 || zoom > max_whole_scale * unit_zoom;
  call.variant.flashed |= state.flash != 0;
  add(call);
  const auto& [x, y] = state.projection;
  set(Uniform::origin, x.edge(0), y.edge(0), x.bias & 0xFFFFFF, y.bias & 0xFFFFFF);
  set(Uniform::zoom, x.zoom);
  set(Uniform::colors, state.tint, state.flash);
}

void CallList::set(Uniform uniform, std::int64_t x, std::int64_t y, std::int64_t z,
                   std::int64_t w) {
  const auto word = [](std::int64_t value) { return static_cast<GLint>(value); };
  settings_.push_back({uniform, {word(x), word(y), word(z), word(w)}});
  ++calls_.back().setting_count;
}

void CallList::submit() {
  atlas_.bind();
  for (std::size_t i = 0; i < views_.size(); ++i) {
    const PlannedView& planned = views_[i];
    enter(planned);
    const std::size_t end = i + 1 < views_.size() ? views_[i + 1].first_call : calls_.size();
    for (std::size_t call = planned.first_call; call < end; ++call)
      make(calls_[call], planned.view);
    if (planned.store) {
      gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, render_texture_.framebuffer());
      atlas_.copy_from_framebuffer(*planned.store, planned.view.pixels);
    }
  }
  gl_.stats.draw_calls += std::ssize(calls_);
  clear();
}

void CallList::clear() {
  views_.clear();
  calls_.clear();
  settings_.clear();
}

void CallList::free_unused() {
  render_texture_.free_unused();
  backdrop_.free_unused();
}

void CallList::enter(const PlannedView& planned) {
  ++views_entered_;
  const View& view = planned.view;
  const Rect viewport = view.in_window(view.pixels);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                      view.framebuffer.value_or(render_texture_.framebuffer()));
  gl_.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
  if (!planned.needs_clear) return;
  const auto channel = [&](int shift) {
    return static_cast<float>(channel_of(planned.background, shift)) / 255;
  };
  scissor(viewport);
  gl_.ClearColor(channel(16), channel(8), channel(0), channel(24));
  gl_.Clear(GL_COLOR_BUFFER_BIT);
}

void CallList::make(const PlannedCall& planned, const View& view) {
  const DrawCall& call = planned.call;
  const Program& program = programs_[call.variant];
  program.use();
  const Rect& pixels = view.pixels;
  program.set(Uniform::view, {pixels.x, pixels.y, pixels.width, pixels.height});
  // No shader reads views_entered_. It makes the uniform change with every view, which works around
  // a bug of Mesa 22: see own_pixel in fragment.glsl.
  program.set(Uniform::pixel_map,
              {pixels.x - view.window_x,
               view.top_row_first ? pixels.y - view.window_y : pixels.bottom() - 1 + view.window_y,
               view.top_row_first ? 1 : -1, views_entered_});
  for (const auto& [uniform, value] :
       std::span(settings_).subspan(planned.first_setting, planned.setting_count)) {
    program.set(uniform, value);
  }
  if (call.cells != 0) gl_.bind(TextureUnit::cells, GL_TEXTURE_2D, call.cells);
  if (call.variant.shader == Shader::stretch) render_texture_.bind_texture();
  scissor(view.in_window(call.area));
  set_blending(call, view);
  input_.draw(call.vertices);
}

void CallList::set_blending(const DrawCall& call, const View& view) {
  if (call.variant.backdrop) {
    const Rect box = view.in_window(call.area);
    backdrop_.bind_texture();
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, render_texture_.framebuffer());
    gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, box.x, box.y, box.x, box.y, box.width, box.height);
  }
  const auto factors =
      call.blend && !call.variant.backdrop ? factors_of(*call.blend) : std::nullopt;
  if (!factors) {
    gl_.Disable(GL_BLEND);
    return;
  }
  const bool subtracts = call.blend == Blend::subtract;  // which keeps the alpha beneath
  gl_.Enable(GL_BLEND);
  gl_.BlendEquationSeparate(subtracts ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
  gl_.BlendFuncSeparate(factors->source, factors->dest, subtracts ? GL_ZERO : factors->source,
                        factors->dest);
}

}  // namespace calque::detail::gl
