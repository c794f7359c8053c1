#include "gl/painter.hpp"

#include <algorithm>
#include <cstdlib>

namespace calque::detail::gl {

bool needs_backdrop(Blend blend, Pixel background) {
  // No mode takes alpha away, and on opaque pixels multiply has a fixed-function form.
  if (blend == Blend::multiply) return alpha_of(background) != 255;
  return blend != Blend::normal && blend != Blend::add && blend != Blend::screen;
}

bool fits_shader(const Projection& projection) {
  return std::max(std::abs(projection.x.edge(0)), std::abs(projection.y.edge(0))) < 1 << 28;
}

Painter::Painter(Context& gl, Atlas& atlas)
    : gl_(gl), atlas_(atlas), programs_(gl, atlas.side()), unread_(gl), backdrop_(gl) {
  unread_.replace(nullptr, 1);
}

void Painter::begin(const View& view, Pixel background) {
  view_ = view;
  background_ = background;
  clear_due_ = true;
  const Rect viewport = view.in_window(view.pixels);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, view.framebuffer);
  gl_.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
  atlas_.bind();
}

const Program& Painter::blend(Variant variant, Blend mode, const Rect& area) {
  clear_if_due();
  variant.backdrop = needs_backdrop(mode, background_);
  const Program& program = use(variant, area);
  if (variant.backdrop) {
    copy_backdrop(area);
    program.set(Uniform::mode, static_cast<int>(mode));
    gl_.Disable(GL_BLEND);
    return program;
  }
  gl_.Enable(GL_BLEND);
  gl_.BlendFunc(mode == Blend::multiply ? GL_DST_COLOR : GL_ONE, mode == Blend::add ? GL_ONE
                                                                 : mode == Blend::screen
                                                                     ? GL_ONE_MINUS_SRC_COLOR
                                                                     : GL_ONE_MINUS_SRC_ALPHA);
  return program;
}

const Program& Painter::overwrite(const Variant& variant) {
  clear_due_ = false;
  gl_.Disable(GL_BLEND);
  return use(variant, view_.pixels);
}

const Program& Painter::blend_quads(Variant variant, const DrawState& state, const Rect& area) {
  variant.linear = state.filter == Filter::linear;
  const Program& program = blend(variant, state.blend, area);
  const auto& [x, y] = state.projection;
  program.set(Uniform::origin, x.edge(0), y.edge(0), x.bias & 0xFFFFFF, y.bias & 0xFFFFFF);
  program.set(Uniform::zoom, x.zoom);
  program.set(Uniform::tints, std::span(&state.tint, 1));
  return program;
}

void Painter::draw_vertices(int count) {
  gl_.BindVertexArray(unread_.vertex_array());
  gl_.DrawArrays(GL_TRIANGLES, 0, count);
  ++gl_.stats.draw_calls;
}

const Program& Painter::use(const Variant& variant, const Rect& area) {
  const Program& program = programs_[variant];
  program.use();
  const Rect& pixels = view_.pixels;
  program.set(Uniform::view, pixels);
  program.set(
      Uniform::pixel_map, pixels.x - view_.window_x,
      view_.top_row_first ? pixels.y - view_.window_y : pixels.bottom() - 1 + view_.window_y,
      view_.top_row_first ? 1 : -1,
      static_cast<std::int32_t>(gl_.tick));  // Unread, but see own_pixel in fragment.glsl.
  scissor(area);
  return program;
}

void Painter::scissor(const Rect& area) const {
  const Rect box = view_.in_window(area);
  gl_.Scissor(box.x, box.y, box.width, box.height);
}

void Painter::clear_if_due() {
  if (!std::exchange(clear_due_, false)) return;
  const auto [red, green, blue, alpha] = channels_of(background_);
  scissor(view_.pixels);
  gl_.ClearColor(red, green, blue, alpha);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
}

void Painter::copy_backdrop(const Rect& area) {
  backdrop_.reserve(view_.pixels.size());
  backdrop_.bind_texture();
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, view_.framebuffer);
  const Rect box = view_.in_window(area);
  gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, box.x, box.y, box.x, box.y, box.width, box.height);
}

}  // namespace calque::detail::gl
