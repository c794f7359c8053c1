#include "gl/batcher.hpp"

#include <algorithm>

namespace calque::detail::gl {

namespace {

/// Each piece that needs a backdrop is tested against all others in its batch.
constexpr std::size_t max_backdrop_batch = 256;

bool is_oversized(const Rect& dest) {
  constexpr int limit = 1 << 21;  // in pixels: within it, edges and sizes fit 32 bits of steps
  return !encloses({-limit, -limit, 2 * limit, 2 * limit},
                   {dest.x, dest.y, std::max(dest.width, 1), std::max(dest.height, 1)});
}

bool is_whole_multiple(const Quad& quad) {
  const auto along = [](int pixels, int texels) {
    return texels == 1 || (pixels <= max_whole_scale * texels && pixels % texels == 0);
  };
  return along(quad.dest.width, quad.texels().width) &&
         along(quad.dest.height, quad.texels().height);
}

/// The box that the default projection takes to the quad's place, or, for an oversized one, the box
/// that a zoom of 256 does.
Box box_of(const Quad& quad, bool oversized) {
  const auto steps = [oversized](int pixels, int residue) {
    return Coord::from_steps(oversized ? pixels : pixels * Coord::steps_per_pixel + residue);
  };
  const auto [left, top, right, bottom] = quad.residue;
  return {steps(quad.dest.x, left), steps(quad.dest.y, top), steps(quad.dest.width, right - left),
          steps(quad.dest.height, bottom - top)};
}

}  // namespace

void Batcher::add(const Quad& quad, const DrawState& state) {
  const Rect bounds = intersect(quad.bounds(), calls_.pixels());
  if (intersect(bounds, state.clip).empty()) return;
  const bool oversized = is_oversized(quad.dest);
  const Placed placed{quad.image,   quad.source, box_of(quad, oversized), quad.tint, quad.flip,
                      quad.degrees, quad.flash};
  const QuadInstance instance(placed, *atlas_.place_of(*quad.image));

  // Both filters give the same for a shape and for a picture at its own size, so those can join any
  // call.
  const bool either_filter =
      quad.is_one_texel() || (quad.degrees == 0 && quad.texels() == quad.dest.size());
  const DrawCall* last = calls_.last();
  const bool after_linear = last != nullptr && last->variant.linear;
  const Filter filter = !either_filter ? state.filter
                        : after_linear ? Filter::linear
                                       : Filter::nearest;
  ShaderVariant features = features_of(instance, atlas_);
  if (features.any_scale)
    features.any_scale = !is_whole_multiple(quad) || !atlas_.is_contiguous(instance.in_atlas());
  call_for({Shader::quads, state.blend, filter, oversized}, bounds, state.clip)
      .variant.include(features);
  quads_.push_back(instance);
}

void Batcher::add(const FilledPath& path, const DrawState& state) {
  Quad quad{.image = data_of(white_pixel()),
            .source = {0, 0, 1, 1},
            .dest = {},
            .tint = modulate(path.color, state.tint),
            .flash = state.flash};
  for (const Rect& rect : scanner_.scan(path, intersect(state.clip, calls_.pixels()))) {
    quad.dest = rect;
    add(quad, state);
  }
}

void Batcher::add(const Mesh& mesh, const DrawState& state) {
  const AtlasImage image = atlas_.image_of(*mesh.image);
  for (const Triangle& triangle : mesh.triangles) {
    const Rect bounds = intersect(triangle.bounds, calls_.pixels());
    const Rect visible = intersect(bounds, state.clip);
    if (visible.empty()) continue;
    call_for({Shader::triangles, state.blend, state.filter}, bounds, state.clip)
        .variant.include({.flashed = state.flash != 0});
    triangles_.emplace_back(triangle, visible, image, state.flash);
  }
}

void Batcher::upload() {
  if (!quads_.empty()) quad_buffer_.replace(quads_.data(), std::span(quads_).size_bytes());
  if (!triangles_.empty())
    triangle_buffer_.replace(triangles_.data(), std::span(triangles_).size_bytes());
  gl_.stats.quads += std::ssize(quads_) + std::ssize(triangles_);
  clear();
}

void Batcher::clear() {
  quads_.clear();
  triangles_.clear();
}

DrawCall& Batcher::call_for(const Batch& batch, const Rect& bounds, const Rect& clip) {
  const Rect visible = intersect(bounds, clip);
  // A clip that does not cut the piece does not keep it apart from its neighbours.
  const Rect limit = visible == bounds ? calls_.pixels() : clip;
  DrawCall* call = calls_.last();
  if (call == nullptr || batch != batch_ || !can_extend(*call, visible, limit))
    call = &start_call(batch);
  limit_ = intersect(limit_, limit);
  call->area = unite(call->area, visible);
  ++call->vertices.count;
  if (call->variant.backdrop) covered_.push_back(visible);
  return *call;
}

bool Batcher::can_extend(const DrawCall& call, const Rect& visible, const Rect& limit) const {
  const GLuint buffer = call.vertices.buffer;
  const auto overlaps = [&](const Rect& other) { return !intersect(other, visible).empty(); };
  return (buffer == quad_buffer_.name() || buffer == triangle_buffer_.name()) &&
         encloses(limit_, visible) && encloses(limit, call.area) &&
         covered_.size() < max_backdrop_batch && std::ranges::none_of(covered_, overlaps);
}

DrawCall& Batcher::start_call(const Batch& batch) {
  batch_ = batch;
  limit_ = calls_.pixels();
  covered_.clear();
  const Vertices vertices =
      batch.shader == Shader::quads
          ? Vertices{Vertices::Source::quads, quad_buffer_.name(), quads_.size(), 0}
          : Vertices{Vertices::Source::triangles, triangle_buffer_.name(), triangles_.size(), 0};
  DrawState state{.projection = {}, .clip = {}, .filter = batch.filter};
  if (batch.oversized)
    state.projection.x = state.projection.y = {unit_zoom * Coord::steps_per_pixel, 0};
  calls_.add_projected({{.shader = batch.shader}, batch.blend, {}, vertices}, state);
  return *calls_.last();
}

}  // namespace calque::detail::gl
