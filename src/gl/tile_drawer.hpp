#pragma once

#include <map>
#include <span>
#include <vector>

#include "gl/call_list.hpp"
#include "gl/cell_window.hpp"

namespace calque::detail::gl {

/// Draws tile layers from the CellWindows that it keeps, with one call for each window.
class TileDrawer {
 public:
  TileDrawer(Context& gl, Atlas& atlas, CallList& calls) : gl_(gl), atlas_(atlas), calls_(calls) {}

  /// Draws the first of `draws`, a tile layer, and any after it that can share its call. Returns
  /// how many it drew: 0 if the layer is better sent quad by quad, or has to be.
  std::size_t draw(std::span<const Draw> draws, Micros time, const Rect& area);
  /// Frees the windows of layers that are gone or long unused.
  void sweep();

 private:
  /// Which layers a window can show: those with these palettes.
  using Key = std::pair<PictureForm, std::array<const Palette*, CellWindow::max_layers>>;
  /// Layers that are drawn twice, as on a split screen, get a window for each view.
  struct Windows {
    std::vector<CellWindow> all;
    std::size_t in_use = 0;  ///< The first so many, in frame `last_used`.
    FrameNumber last_used = -1;
  };

  bool suits_grid(const Draw& draw, const Rect& area) const;
  bool draw_grid(std::span<const Draw> layers, Micros time, const Rect& area);
  bool draw_quads(const Draw& draw, Micros time, const Rect& area);

  /// A window that holds the cells of `range`, unless it would be too large.
  const CellWindow* window_onto(std::span<const Draw> layers, PictureForm form, Micros time,
                                const Rect& range);

  Context& gl_;
  Atlas& atlas_;
  CallList& calls_;
  std::map<Key, Windows> windows_;
};

}  // namespace calque::detail::gl
