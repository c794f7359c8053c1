#include "cpu/painter.hpp"

#include <algorithm>

#include "plan/region.hpp"

namespace calque::detail {

void Painter::paint(const Schedule& schedule, const Rect& part, TargetRows frame) {
  stamps_.set_frame(schedule.frame_number());
  if (background_.front() != schedule.background()) background_.fill(schedule.background());
  for (int x = part.x; x < part.right(); x += max_run) {
    paint_run(schedule, {x, part.y, std::min(max_run, part.right() - x), part.height}, frame);
  }
}

void Painter::paint_run(const Schedule& schedule, const Rect& part, TargetRows frame) {
  // A batch at the very bottom paints the background too, where it shows through.
  const std::span<const Schedule::Stop> stops = schedule.stops();
  const TileBatch* ground = !stops.empty() && stops[0].fence == 0 ? &stops[0].batch : nullptr;
  if (!schedule.hides_background()) {
    clear_around(ground != nullptr ? intersect(ground->area, part) : Rect{}, part, frame);
  }

  std::span<const Piece> waiting = schedule.pieces().in_band(part.y / band_height);
  for (const auto& [batch, fence] : stops) {
    const Rect inside = intersect(batch.area, part);
    if (inside.empty()) continue;
    const auto due = static_cast<std::size_t>(
        std::ranges::lower_bound(waiting, fence, {}, &Piece::style) - waiting.begin());
    pieces_.paint(schedule.pieces(), waiting.first(due), part, frame);
    waiting = waiting.subspan(due);

    const TargetRows target = frame.from(inside.x, inside.y);
    const Rows beneath =
        &batch == ground ? Rows{background_.data()} : Rows{target.pixels, target.stride};
    tile_count_ += tiles_.paint(batch, schedule.time(), inside, target, beneath);
  }
  pieces_.paint(schedule.pieces(), waiting, part, frame);
}

void Painter::clear_around(const Rect& hole, const Rect& part, TargetRows frame) {
  const auto clear = [&](const Rect& rect) {
    if (rect.empty()) return;
    kernels_.blit(frame.from(rect.x, rect.y), {background_.data()}, rect.size(), Coverage::opaque);
  };
  if (hole.empty()) return clear(part);
  clear({part.x, part.y, part.width, hole.y - part.y});
  clear({part.x, hole.y, hole.x - part.x, hole.height});
  clear({hole.right(), hole.y, part.right() - hole.right(), hole.height});
  clear({part.x, hole.bottom(), part.width, part.bottom() - hole.bottom()});
}

}  // namespace calque::detail
