#include "cpu/quad_painter.hpp"

#include <ranges>

namespace calque::detail {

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
  const auto [ref, silhouette, ink] = stamps_.find(quad, state.filter);
  const Rect where = intersect(visible, moved(ink.rect(), dest.x, dest.y));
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

  const Filter filter = quad.is_one_texel() ? Filter::nearest : state.filter;
  if (alpha_of(quad.tint) != 255 || (filter == Filter::linear && coverage != Coverage::opaque)) {
    coverage = Coverage::translucent;
  } else if (quad.degrees != 0 && coverage == Coverage::opaque) {
    coverage = Coverage::cut_out;
  }
  sampler_.sample(quad, filter, visible, [&](const Pixel* row, const Rect& where) {
    draw({row}, where, coverage, state.blend);
  });
}

void QuadPainter::paint_quad(const Quad& quad, const DrawState& state, const Rect& area) {
  const Rect visible = intersect(quad.bounds(), area);
  if (visible.empty()) return;
  if (StampCache::suits(quad)) {
    paint_from_stamp(quad, state, visible);
  } else {
    paint_from_image(quad, state, visible);
  }
}

[[gnu::noinline]] Stamp QuadPainter::find_stamp(const Motif& motif, bool with_silhouette) {
  stamps_.make_room(1, motif.quad.dest.size());
  return stamps_.find(motif.quad, motif.state->filter, with_silhouette);
}

std::size_t QuadPainter::find_pieces(const QuadList& list, std::span<const Placement> quads,
                                     const Rect& part) {
  const bool crowded = list.is_crowd(quads.size());
  if (crowded) cover_.reset();
  const auto epoch = [&] { return (list.serial() + stamps_.generation()) * 2 + (crowded ? 1 : 0); };
  Piece* piece = pieces_.data();
  for (const Placement& quad : std::views::reverse(quads)) {
    const Motif& motif = list.motifs()[quad.motif];
    if (!motif.plain) [[unlikely]] {
      *piece++ = {&quad, 0, {}, 0, Coverage::empty};
      continue;
    }
    Shortcut& shortcut = shortcuts_[quad.motif % shortcut_count];
    if (shortcut.motif != quad.motif || shortcut.epoch != epoch()) [[unlikely]] {
      const Stamp stamp = find_stamp(motif, crowded);
      shortcut = {epoch(), quad.motif, stamp};
    }

    const auto& [ref, silhouette, ink] = shortcut.stamp;
    const Rect dest = moved(motif.quad.dest, quad.x - part.x, quad.y - part.y);
    const int left = std::max(dest.x + ink.x, 0);
    const int right = std::min(dest.x + ink.x + ink.width, part.width);
    int top = std::max(dest.y + ink.y, 0);
    int bottom = std::min(dest.y + ink.y + ink.height, part.height);
    if (left >= right || top >= bottom) continue;
    if (crowded) {
      const auto [first, last] =
          cover_.add(dest, stamps_.pixels() + silhouette, alpha_of(quad.tint) == 255);
      top = std::max(top, first);
      bottom = std::min(bottom, last);
    }
    const int skipped = (top - dest.y) * dest.width + left - dest.x;
    *piece = {&quad, offset_of(ref) + static_cast<std::uint32_t>(skipped),
              SmallRect::from({left, top, right - left, bottom - top}),
              static_cast<std::uint16_t>(dest.width), coverage_of(ref)};
    piece += top < bottom ? 1 : 0;  // not a branch, as no processor could predict it
  }
  return static_cast<std::size_t>(piece - pieces_.data());
}

void QuadPainter::paint(const QuadList& list, std::span<const Placement> quads, const Rect& part,
                        TargetRows frame) {
  frame_ = frame;
  const TargetRows target = frame.from(part.x, part.y);
  while (!quads.empty()) {
    const auto batch = quads.first(std::min(quads.size(), max_pieces));
    quads = quads.subspan(batch.size());
    const std::uint64_t generation = stamps_.generation();
    for (std::size_t i = find_pieces(list, batch, part); i-- > 0;) {
      const auto& [quad, source, where, stride, coverage] = pieces_[i];
      if (stride == 0 || stamps_.generation() != generation) [[unlikely]] {
        const Motif& motif = list.motifs()[quad->motif];
        paint_quad(motif.placed(*quad), *motif.state,
                   motif.plain ? part : intersect(part, motif.state->clip));
        continue;
      }
      const TargetRows corner = target.from(where.x, where.y);
      const Rows stamp{stamps_.pixels() + source, stride};
      if (quad->tint == opaque_white) {
        kernels_.blit(corner, stamp, where.rect().size(), coverage);
      } else {
        kernels_.blit_tinted(corner, stamp, where.rect().size(), quad->tint);
      }
    }
  }
}

}  // namespace calque::detail
