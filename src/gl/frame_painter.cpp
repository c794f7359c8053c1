#include "gl/frame_painter.hpp"

#include "plan/pieces.hpp"
#include "plan/prefetch.hpp"

namespace calque::detail::gl {

void FramePainter::paint(const FrameData& frame, const View& view) {
  gl_.stats.pixels_painted += area(view.pixels);
  calls_.begin(view, frame.background, frame.stays_opaque());
  for (std::span<const Draw> draws = frame.draws; !draws.empty();) {
    prefetch_sprites(draws);
    draws = draws.subspan(paint_next(draws, frame.time));
  }
}

void FramePainter::paint(const PaintPass& pass) {
  const AtlasImage target = atlas_.image_of(*pass.target);
  Rect changed;
  for (const Rect& part : pass.parts) changed = unite(changed, part);
  calls_.for_each_section(changed, [&](const Rect& section) {
    paint(*pass.frame, {section});
    calls_.store_in(target);
  });
}

void FramePainter::free_unused() {
  sprites_.free_unused();
  tiles_.free_unused();
}

std::size_t FramePainter::paint_next(std::span<const Draw> draws, Micros time) {
  if (const std::size_t sorted = sorted_group_size(draws); sorted > 0) {
    sorter_.sort(draws.first(sorted), time, calls_.pixels(), plan_);
    sorter_.for_each(
        [&](const auto& piece, const DrawState& state) { batcher_.add(piece, state); });
    return sorted;
  }

  const Draw& draw = draws.front();
  const Rect area = intersect(draw.state.clip, calls_.pixels());
  if (area.empty()) return 1;
  if (draw.tiles() != nullptr) {
    if (const std::size_t drawn = tiles_.draw(draws, time, area); drawn > 0) return drawn;
  } else if (draw.sprites() != nullptr && SpriteBuffers::suits(draw, calls_)) {
    sprites_.buffer_for(*draw.sprites(), time).draw(draw, time, area, calls_);
    return 1;
  }
  for_each_piece(draw, time, area, plan_,
                 [&](const auto& piece, auto /*sort_y*/) { batcher_.add(piece, draw.state); });
  return 1;
}

}  // namespace calque::detail::gl
