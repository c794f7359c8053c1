#include "cpu/quad_painter.hpp"

#include <bit>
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

inline const QuadPainter::Shortcut& QuadPainter::shortcut_to(const QuadList& list,
                                                             std::uint32_t motif,
                                                             bool with_silhouette) {
  Shortcut& shortcut = shortcuts_[motif % shortcut_count];
  if (shortcut.motif != motif || shortcut.epoch != epoch(list) ||
      (with_silhouette && !shortcut.traced)) [[unlikely]] {
    shortcut = find_shortcut(list, motif, with_silhouette);
  }
  return shortcut;
}

[[gnu::noinline]] QuadPainter::Shortcut QuadPainter::find_shortcut(const QuadList& list,
                                                                   std::uint32_t motif,
                                                                   bool with_silhouette) {
  const auto& [quad, state, plain] = list.motifs()[motif];
  Stamp stamp;
  if (plain) {
    stamps_.make_room(1, quad.dest.size());
    stamp = stamps_.find(quad, state->filter, with_silhouette);
  }
  return {epoch(list), motif, plain, with_silhouette, quad.dest.size(), stamp};
}

std::span<const QuadPainter::Shown> QuadPainter::find_shown(const QuadList& list,
                                                            std::span<const Placement> quads,
                                                            const Rect part) {
  cover_.reset();
  Shown* shown = shown_.data();
  for (const Placement& quad : std::views::reverse(quads)) {
    const Shortcut& known = shortcut_to(list, quad.motif, true);
    std::uint32_t rows = all_rows;
    if (known.plain) [[likely]] {
      const Rect dest{quad.x - part.x, quad.y - part.y, known.size.width, known.size.height};
      const bool beside =
          dest.x >= part.width || dest.right() <= 0 || dest.y >= part.height || dest.bottom() <= 0;
      if (beside || coverage_of(known.stamp.ref) == Coverage::empty) continue;
      rows =
          cover_.add(dest, stamps_.pixels() + known.stamp.silhouette, alpha_of(quad.tint) == 255);
    }
    *shown = {&quad, rows};
    shown += rows != 0 ? 1 : 0;  // not a branch, as no processor could predict it
  }
  return {shown_.data(), shown};
}

[[gnu::always_inline]] inline void QuadPainter::paint_placed(const QuadList& list,
                                                             const Placement& quad,
                                                             const Rect& area) {
  const Shortcut& known = shortcut_to(list, quad.motif, false);
  if (!known.plain) [[unlikely]] {
    const Motif& motif = list.motifs()[quad.motif];
    return paint_quad(motif.placed(quad), *motif.state, intersect(area, motif.state->clip));
  }
  const auto& [ref, silhouette, ink] = known.stamp;
  const int left = std::max(quad.x + ink.x, area.x);
  const int top = std::max(quad.y + ink.y, area.y);
  const Size size{std::min(quad.x + ink.x + ink.width, area.right()) - left,
                  std::min(quad.y + ink.y + ink.height, area.bottom()) - top};
  if (size.width <= 0 || size.height <= 0) return;
  const Rows stamp =
      Rows{stamps_.pixels() + offset_of(ref), known.size.width}.from(left - quad.x, top - quad.y);
  if (quad.tint == opaque_white) {
    kernels_.blit(frame_.from(left, top), stamp, size, coverage_of(ref));
  } else {
    kernels_.blit_tinted(frame_.from(left, top), stamp, size, quad.tint);
  }
}

void QuadPainter::paint(const QuadList& list, std::span<const Placement> quads, const Rect part,
                        TargetRows frame) {
  frame_ = frame;
  while (list.is_crowd(quads.size())) {
    const auto batch = quads.first(std::min(quads.size(), max_shown));
    quads = quads.subspan(batch.size());
    for (const auto& [quad, rows] : std::views::reverse(find_shown(list, batch, part))) {
      const int top = std::countr_zero(rows);
      const int bottom = std::min(band_height - std::countl_zero(rows), part.height);
      paint_placed(list, *quad, {part.x, part.y + top, part.width, bottom - top});
    }
  }
  for (const Placement& quad : quads) paint_placed(list, quad, part);
}

}  // namespace calque::detail
