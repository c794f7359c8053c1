#include <fmt/core.h>

#include <algorithm>
#include <calque/stats_overlay.hpp>
#include <calque/text.hpp>

namespace calque {

namespace {

constexpr int chart_width = 120;
constexpr int chart_height = 20;
constexpr int chart_margin = 4;

/// A bar for each frame, the newest on the right. The mean is half the height; late ones are red.
void draw_chart(Frame& frame, const LoopStats& loop, Point bottom_right) {
  if (!(loop.frame_seconds > 0)) return;
  const std::span all(loop.recent_frame_seconds);
  const auto shown = all.last(std::min<std::size_t>(all.size(), chart_width));
  Coord x = bottom_right.x - shown.size();
  for (const double seconds : shown) {
    const double ratio = seconds / loop.frame_seconds;
    const Coord height = std::clamp(ratio / 2, 0.0, 1.0) * chart_height;
    frame.fill_rect({x, bottom_right.y - height, 1, height},
                    ratio > 1.5 ? Color{240, 90, 80} : Color{110, 200, 120});
    x += 1;
  }
}

}  // namespace

void draw_stats(Frame& frame, const LoopStats& loop, const RenderStats& renderer) {
  const Text text(fmt::format(
      "{:.1f} frames/s  {:.1f} updates/s\nframe {:.1f} ms  worst {:.1f}\n"
      "work {:.2f} ms  {} skipped\n{} quads  {} calls\n{} pixels painted\n{} bytes uploaded",
      loop.frames_per_second, loop.updates_per_second, loop.frame_seconds * 1000,
      loop.worst_frame_seconds * 1000, loop.work_seconds * 1000, loop.skipped_frames,
      renderer.quads, renderer.draw_calls, renderer.pixels_painted, renderer.bytes_uploaded));
  const int width = std::max(160, text.bounds().width) + 2 * chart_margin;
  const int height = text.bounds().height + chart_height + 3 * chart_margin;

  const Camera game_camera = frame.camera();
  const Rect view = frame.clip();
  frame.set_camera(
      {.anchor = {view.right(), view.y}, .zoom = std::clamp(view.height / 480, 1, 8) * 1.0});
  frame.fill_rect({-width, 0, width, height}, {16, 16, 24, 208});
  frame.draw(text, {chart_margin - width, chart_margin});
  draw_chart(frame, loop, {chart_margin + chart_width - width, height - chart_margin});
  frame.set_camera(game_camera);
}

}  // namespace calque
