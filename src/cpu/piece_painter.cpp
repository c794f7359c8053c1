#include "cpu/piece_painter.hpp"

#include <bit>
#include <ranges>

#include "core/overloaded.hpp"

namespace calque::detail {

namespace {
/// A stamp repays its making within one frame if this many pieces use it.
constexpr std::uint32_t least_popular_uses = 3;
}  // namespace

inline const PiecePainter::Shortcut& PiecePainter::shortcut_to(const PieceList& list,
                                                               std::uint32_t style,
                                                               bool with_silhouette) {
  Shortcut& shortcut = shortcuts_[style % shortcut_count];
  if (shortcut.style != style || shortcut.epoch != epoch(list) ||
      (with_silhouette && !shortcut.traced)) [[unlikely]] {
    shortcut = find_shortcut(list, style, with_silhouette);
  }
  return shortcut;
}

HWY_NOINLINE PiecePainter::Shortcut PiecePainter::find_shortcut(const PieceList& list,
                                                                std::uint32_t style,
                                                                bool with_silhouette) {
  const auto& [shape, state] = list.styles()[style];
  Shortcut found{.style = style, .traced = with_silhouette, .brush = {.blend = state->blend}};
  if (const auto* shared = std::get_if<SharedQuad>(&shape)) {
    Quad quad = shared->quad;
    std::optional<Stamp> stamp = stamps_.find_if_worthwhile(
        quad, state->filter, shared->uses >= least_popular_uses, with_silhouette);
    if (!stamp && Brush{quad.tint, quad.flash}.recolors()) {
      // Its colours may change in every frame, while the picture under them does not.
      found.brush.tint = std::exchange(quad.tint, opaque_white);
      found.brush.flash = std::exchange(quad.flash, 0);
      stamp = stamps_.find_if_worthwhile(quad, state->filter, false, with_silhouette);
    }
    found.has_stamp = stamp.has_value();
    found.plain = found.brush.is_plain() && !shared->takes_flash;
    found.takes_flash = shared->takes_flash;
    found.size = quad.dest.size();
    found.stamp = stamp.value_or(Stamp{});
    found.pixels = stamps_.rows_of(found.stamp, quad);
  }
  found.epoch = epoch(list);  // last, as making a stamp may move the others
  return found;
}

std::span<const PiecePainter::Shown> PiecePainter::find_shown(const PieceList& list,
                                                              std::span<const Piece> pieces,
                                                              const Rect part) {
  cover_.reset();
  Shown* shown = shown_.data();
  for (const Piece& piece : std::views::reverse(pieces)) {
    const Shortcut& known = shortcut_to(list, piece.style, true);
    std::uint32_t rows = all_rows;
    if (known.has_stamp) [[likely]] {
      const Rect dest{piece.x - part.x, piece.y - part.y, known.size.width, known.size.height};
      const bool beside =
          dest.x >= part.width || dest.right() <= 0 || dest.y >= part.height || dest.bottom() <= 0;
      if (beside || coverage_of(known.stamp.ref) == Coverage::empty) continue;
      const bool hides =
          known.brush.blend == Blend::normal && alpha_of(known.brush_for(piece).tint) == 255;
      rows = cover_.add(dest, stamps_.pixels() + known.stamp.silhouette, hides);
    }
    *shown = {&piece, rows};
    shown += rows != 0 ? 1 : 0;  // a branch here would often be mispredicted
  }
  return {shown_.data(), shown};
}

HWY_NOINLINE void PiecePainter::paint_directly(const PieceList& list, const Piece& piece,
                                               const Rect& area) {
  const Style& style = list.styles()[piece.style];
  const DrawState& state = *style.state;
  const Rect clipped = intersect(area, state.clip);
  std::visit(
      Overloaded{[&](const SharedQuad& shared) {
                   direct_.paint(shared.placed(piece), state, area, frame_);
                 },
                 [&](const Quad& quad) { direct_.paint(quad, state, clipped, frame_); },
                 [&](TurnedIndex which) { direct_.paint(list.turned(which), area, frame_); },
                 [&](const FilledPath* path) { direct_.paint(*path, state, clipped, frame_); },
                 [&](const MeshTriangle& one) {
                   direct_.paint(*one.triangle, *one.image, state, clipped, frame_);
                 }},
      style.shape);
}

HWY_INLINE void PiecePainter::paint_piece(const PieceList& list, const Piece& piece,
                                          const Rect& area) {
  if (piece.x == Piece::unshared) return paint_directly(list, piece, area);
  const Shortcut& known = shortcut_to(list, piece.style, false);
  if (!known.has_stamp) [[unlikely]] {
    return paint_directly(list, piece, area);
  }
  const auto& [ref, silhouette, ink] = known.stamp;
  const int left = std::max(piece.x + ink.x, area.x);
  const int top = std::max(piece.y + ink.y, area.y);
  const Size size{std::min(piece.x + ink.x + ink.width, area.right()) - left,
                  std::min(piece.y + ink.y + ink.height, area.bottom()) - top};
  if (size.width <= 0 || size.height <= 0) return;
  const Rows stamp = known.pixels.from(left - piece.x, top - piece.y);
  if (known.plain && piece.color == opaque_white) {
    kernels_.blit(frame_.from(left, top), stamp, size, coverage_of(ref));
  } else {
    kernels_.paint(frame_.from(left, top), stamp, {size}, coverage_of(ref), known.brush_for(piece));
  }
}

void PiecePainter::paint(const PieceList& list, std::span<const Piece> pieces, const Rect part,
                         TargetRows frame) {
  frame_ = frame;
  while (list.is_crowd(pieces.size())) {
    const auto crowd = pieces.first(std::min(pieces.size(), max_shown));
    pieces = pieces.subspan(crowd.size());
    for (const auto& [piece, rows] : std::views::reverse(find_shown(list, crowd, part))) {
      const int top = std::countr_zero(rows);
      const int bottom = std::min(band_height - std::countl_zero(rows), part.height);
      paint_piece(list, *piece, {part.x, part.y + top, part.width, bottom - top});
    }
  }
  for (const Piece& piece : pieces) paint_piece(list, piece, part);
}

}  // namespace calque::detail
