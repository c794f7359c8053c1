#pragma once

#include <algorithm>
#include <calque/camera.hpp>
#include <cmath>

namespace calque::command {

/// Where the viewer looks. It keeps fractions, so that slow moves at a high zoom add up.
class Viewport {
 public:
  /// The target is the middle of the window, which is what the editors' parallax follows.
  Camera camera(Size window) const {
    return {.target = {x_, y_}, .anchor = {window.width / 2, window.height / 2}, .zoom = zoom_};
  }

  /// Shows all of an area, enlarged only by a whole number.
  void fit(const Box& area, Size window) {
    const double zoom = std::min(window.width / std::max(area.width.pixels(), 1.0),
                                 window.height / std::max(area.height.pixels(), 1.0));
    zoom_ = std::clamp(zoom < 1 ? zoom : std::floor(zoom), min_zoom, max_zoom);
    move_to(area.center().x.pixels(), area.center().y.pixels());
  }

  void pan(Point screen_pixels) {
    move_to(x_ + screen_pixels.x.pixels() / zoom_, y_ + screen_pixels.y.pixels() / zoom_);
  }

  /// Four notches double the zoom. What is under the screen point `at` stays there.
  void zoom_by(double notches, Point at, Size window) {
    const Point from_middle = at - camera(window).anchor;
    pan(from_middle);
    zoom_ = std::clamp(zoom_ * std::exp2(notches / 4), min_zoom, max_zoom);
    pan(-from_middle);
  }

 private:
  static constexpr double min_zoom = 1.0 / 1024;
  static constexpr double max_zoom = 64;

  void move_to(double x, double y) {
    constexpr double limit = 1 << 29;
    x_ = std::clamp(x, -limit, limit);
    y_ = std::clamp(y, -limit, limit);
  }

  double x_ = 0;
  double y_ = 0;
  double zoom_ = 1;
};

}  // namespace calque::command
