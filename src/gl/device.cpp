#include "gl/device.hpp"

#include <algorithm>
#include <atomic>

#include "core/fail.hpp"
#include "plan/quads.hpp"

namespace calque::detail::gl {

namespace {

constexpr int max_piece_side = 4096;

/// The part of the target's area that is in its framebuffer, counted from the area's corner.
View view_of(const GlTarget& target, const Rect& area) {
  const Rect shown = intersect(area, whole(target.size));
  if (shown.empty()) return {};
  return {target.framebuffer,
          {shown.x - area.x, shown.y - area.y, shown.width, shown.height},
          shown.x,
          target.flip_y ? shown.y : target.size.height - shown.bottom(),
          target.flip_y};
}

std::atomic<std::uint64_t> devices_made{0};

}  // namespace

// A new context may reuse any name, but not for a shader with this source.
Device::Device(const GlOptions& options)
    : gl_(options),
      signature_(fmt::format("// Calque {}", ++devices_made)),
      signed_shader_(gl_, Kind::shader, GL_VERTEX_SHADER) {
  const char* text = signature_.c_str();
  gl_.ShaderSource(signed_shader_.name(), 1, &text, nullptr);
}

bool Device::in_own_context() const {
  if (gl_.IsShader(signed_shader_.name()) == GL_FALSE) return false;
  std::array<char, 40> source{};
  gl_.GetShaderSource(signed_shader_.name(), source.size(), nullptr, source.data());
  // Contexts that share shaders still do not share vertex arrays.
  return signature_ == source.data() && painter_.recognised();
}

template <class Use>
void Device::paint_pieces(const FrameData& frame, Use use) {
  const int side = std::min(max_piece_side, gl_.max_texture_side);
  for (int y = 0; y < frame.size.height; y += side) {
    for (int x = 0; x < frame.size.width; x += side) {
      const Rect piece = intersect({x, y, side, side}, whole(frame.size));
      surface_.reserve(piece.size());
      paint(frame, {surface_.framebuffer(), piece});
      use(piece);
    }
  }
}

Image Device::render(const FrameData& frame) {
  const auto [width, height] = frame.size;
  if (std::max(width, height) > max_image_side) {
    fail(ErrorCode::out_of_range, "a frame of {} x {} pixels is too large for an image", width,
         height);
  }
  std::vector<Pixel> pixels(static_cast<std::size_t>(area(whole(frame.size))));
  begin_frame();
  paint_pieces(frame, [&](const Rect& piece) {
    surface_.read(piece.size(),
                  pixels.data() + std::ptrdiff_t{piece.y} * frame.size.width + piece.x,
                  frame.size.width);
  });
  end_frame();
  return Image::from_premultiplied(frame.size, std::move(pixels));
}

void Device::render(const FrameData& frame, const GlTarget& target) {
  const Rect area = target.area.empty() ? whole(target.size) : target.area;
  const View view = view_of(target, area);
  const bool direct =
      area.size() == frame.size && std::ranges::none_of(frame.draws, [&](const Draw& draw) {
        return needs_backdrop(draw.state.blend, frame.background);
      });
  gl_.stats = {};
  if (view.pixels.empty()) return;
  bind_target(target);

  begin_frame();
  if (direct || frame.draws.empty()) {
    paint(frame, view);
  } else {
    paint_pieces(frame, [&](const Rect& piece) {
      painter_.begin(view, 0);
      const Program& program = painter_.overwrite({.shader = Shader::stretch});
      program.set(Uniform::stretch, frame.size.width, frame.size.height, area.width, area.height);
      program.set(Uniform::piece, piece);
      surface_.bind_texture();
      painter_.draw_vertices(3);
    });
  }
  end_frame();
  gl_.BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
}

void Device::begin_frame() {
  gl_.stats = {};
  gl_.reset_state();
  stream_.clear();  // of a frame that threw
}

void Device::end_frame() {
  sprites_.sweep();
  tiles_.sweep();
  atlas_.sweep();  // after those two, which hold images
  painter_.sweep();
  surface_.sweep();
  // What a host is likeliest to trip over, or to change by accident.
  gl_.Disable(GL_SCISSOR_TEST);
  gl_.BindVertexArray(0);
  gl_.UseProgram(0);
  gl_.ActiveTexture(GL_TEXTURE0);
}

void Device::bind_target(const GlTarget& target) const {
  if (target.framebuffer != 0 && gl_.IsFramebuffer(target.framebuffer) == GL_FALSE) {
    fail(ErrorCode::invalid_argument, "the current OpenGL context has no framebuffer {}",
         target.framebuffer);
  }
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
  if (const GLenum status = gl_.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
      status != GL_FRAMEBUFFER_COMPLETE) {
    fail(ErrorCode::invalid_argument, "OpenGL framebuffer {} is not complete (status {:#x})",
         target.framebuffer, status);
  }
}

void Device::paint(const FrameData& frame, const View& view) {
  ++gl_.tick;
  gl_.stats.pixels_painted += area(view.pixels);
  painter_.begin(view, frame.background);
  for (std::span<const Draw> draws = frame.draws; !draws.empty();) {
    draws = draws.subspan(draw_next(draws, frame.time));
  }
  stream_.flush();
  painter_.end();
}

std::size_t Device::draw_next(std::span<const Draw> draws, Micros time) {
  if (const std::size_t sorted = sorted_group_size(draws); sorted > 0) {
    sorter_.sort(draws.first(sorted), time, painter_.pixels());
    sorter_.for_each([&](const Quad& quad, const DrawState& state) { stream_.add(quad, state); });
    return sorted;
  }

  const Draw& draw = draws.front();
  const Rect area = intersect(draw.state.clip, painter_.pixels());
  if (area.empty()) return 1;
  if (draw.tiles() != nullptr) {
    stream_.flush();
    if (const std::size_t drawn = tiles_.draw(draws, time, area); drawn > 0) return drawn;
  } else if (const SpriteLayerData* layer = draw.sprites();
             layer != nullptr && layer->count > 0 && fits_shader(draw.state.projection) &&
             !needs_backdrop(draw.state.blend, painter_.background())) {
    stream_.flush();
    sprites_.buffer_for(*layer).draw(draw, time, area, painter_);
    return 1;
  }
  for_each_quad(draw, time, area,
                [&](const Quad& quad, auto /*sort_y*/) { stream_.add(quad, draw.state); });
  return 1;
}

}  // namespace calque::detail::gl
