#include "cpu/quad_painter.hpp"

namespace calque::detail {

namespace {

bool is_solid(const Quad& quad) { return quad.source.width == 1 && quad.source.height == 1; }

bool suits_stamp(const Quad& quad) {
  return quad.degrees == 0 && !is_solid(quad) &&
         std::max(quad.dest.width, quad.dest.height) <= StampCache::max_side;
}

}  // namespace

inline void QuadPainter::draw(Rows source, const Rect& where, Coverage coverage, Blend blend) {
  const TargetRows target = frame_.from(where.x, where.y);
  if (blend == Blend::normal) [[likely]] {
    kernels_.blit(target, source, where.size(), coverage);
  } else {
    kernels_.mix(target, source, where.size(), blend);
  }
}

inline void QuadPainter::paint_from_stamp(const Quad& quad, const DrawState& state,
                                          const Rect& visible) {
  const Rect& dest = quad.dest;
  stamps_.make_room(1, dest.size());
  const auto [ref, ink] = stamps_.find(quad, state.filter);
  const Rect where = intersect(visible, {dest.x + ink.x, dest.y + ink.y, ink.width, ink.height});
  if (where.empty()) return;
  const Rows stamp{stamps_.pixels() + offset_of(ref), dest.width};
  draw(stamp.from(where.x - dest.x, where.y - dest.y), where, coverage_of(ref), state.blend);
}

void QuadPainter::paint_from_image(const Quad& quad, const DrawState& state, const Rect& visible) {
  Coverage coverage = stamps_.source_coverage(quad);
  if (coverage == Coverage::empty) return;

  if (quad.degrees == 0 && quad.flip == Flip::none && quad.tint == opaque_white &&
      quad.texels() == quad.dest.size()) {
    const Texels texels(quad);
    const Rows source{texels.origin, texels.down};
    draw(source.from(visible.x - quad.dest.x, visible.y - quad.dest.y), visible, coverage,
         state.blend);
    return;
  }

  const Filter filter = is_solid(quad) ? Filter::nearest : state.filter;
  if (alpha_of(quad.tint) != 255 || (filter == Filter::linear && coverage != Coverage::opaque)) {
    coverage = Coverage::translucent;
  } else if (quad.degrees != 0 && coverage == Coverage::opaque) {
    coverage = Coverage::cut_out;
  }
  sampler_.sample(quad, filter, visible, [&](const Pixel* row, const Rect& where) {
    draw({row}, where, coverage, state.blend);
  });
}

void QuadPainter::paint(std::span<const ScheduledQuad> quads,
                        std::span<const std::uint32_t> indices, const Rect& part,
                        TargetRows frame) {
  frame_ = frame;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    // One band's quads lie scattered among all of them.
    __builtin_prefetch(&quads[indices[std::min(i + 4, indices.size() - 1)]]);
    const auto& [quad, state] = quads[indices[i]];
    const Rect visible = intersect(intersect(quad.bounds(), part), state->clip);
    if (visible.empty()) continue;
    if (suits_stamp(quad)) {
      paint_from_stamp(quad, *state, visible);
    } else {
      paint_from_image(quad, *state, visible);
    }
  }
}

}  // namespace calque::detail
