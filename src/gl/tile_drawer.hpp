#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gl/cell_window.hpp"
#include "gl/painter.hpp"

namespace calque::detail::gl {

/// Draws tile layers from the CellWindows that it keeps, with one call for each window.
class TileDrawer {
 public:
  TileDrawer(Context& gl, Atlas& atlas, Painter& painter)
      : gl_(gl), atlas_(atlas), painter_(painter) {}

  /// Draws the first of `draws`, a tile layer, and any after it that can share its call. Returns
  /// how many it drew: 0 when the view is more than a window or the shaders' 32 bits can hold.
  std::size_t draw(std::span<const Draw> draws, Micros time, const Rect& area);
  /// Frees the windows of layers that are gone or long unused.
  void sweep();

 private:
  bool suits_lattice(const Draw& draw, const Rect& area) const;
  bool draw_lattice(std::span<const Draw> layers, Micros time, const Rect& area);
  bool draw_walk(const Draw& draw, Micros time, const Rect& area);

  /// A window that holds the cells of `range`, unless it would be too large.
  const CellWindow* window_onto(std::span<const Draw> layers, ArtForm form, Micros time,
                                const Rect& range);

  Context& gl_;
  Atlas& atlas_;
  Painter& painter_;
  std::vector<CellWindow> windows_;
};

}  // namespace calque::detail::gl
