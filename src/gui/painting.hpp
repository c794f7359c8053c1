#pragma once

#include <calque/frame.hpp>
#include <list>
#include <optional>

#include "gui/canvas.hpp"

namespace calque::detail {

/// All that a game paints in one turn: its Frame, any smooth layers under that, and any HUD.
class Painting {
 public:
  /// `frame` has the size that the layout says.
  Painting(const CanvasLayout& layout, const Frame& frame) : layout_(layout), frame_(frame) {}

  Frame& frame() { return frame_; }
  /// Puts what `frame` holds under the new layer, and leaves it transparent.
  Frame& add_smooth_layer(const Camera& camera, Parallax parallax = {});
  Frame& hud();

  const CanvasLayout& layout() const { return layout_; }
  /// That of the last smooth layer.
  const Camera& camera() const { return camera_; }

  /// One Frame for a Presenter: the game's own if enlarging it by a whole number is all that is
  /// needed, and otherwise one of the window's size.
  Frame composed() const;

 private:
  struct Layer {
    Frame frame;
    Point position;  ///< Of its top-left corner, in the canvas's pixels.
  };

  /// Draws the layers and the game's Frame with the canvas's corner at `origin`.
  void draw_enlarged(Frame& target, Point origin, int scale) const;
  void draw_with_sharp_edges(Frame& target) const;

  CanvasLayout layout_;
  std::list<Layer> layers_;  ///< A list, as the game holds references to them.
  Frame frame_;
  std::optional<Frame> hud_;
  Camera camera_;
};

/// The camera that shows in the window's pixels what `camera` shows on the canvas.
Camera camera_in_window(Camera camera, const CanvasLayout& layout);

}  // namespace calque::detail
