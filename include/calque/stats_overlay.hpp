#pragma once

#include <calque/frame.hpp>
#include <calque/loop_stats.hpp>
#include <calque/render_stats.hpp>

namespace calque {

/// Draws rates, a chart of frame times and the renderer's work in the top-right corner of the clip.
/// Call it last, so that it lies on top:
///
///   if (show_stats) draw_stats(frame, gui.loop().stats(), gui.render_stats());
void draw_stats(Frame& frame, const LoopStats& loop, const RenderStats& renderer);

}  // namespace calque
