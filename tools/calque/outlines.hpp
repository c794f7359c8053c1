#pragma once

#include <calque/frame.hpp>
#include <calque/world.hpp>
#include <vector>

namespace calque::command {

/// From world pixels to a frame's, with a scale for each axis.
struct Placement {
  double scale_x = 1;
  double scale_y = 1;
  double shift_x = 0;  ///< Added after scaling.
  double shift_y = 0;
};

/// The editor's outlines of the visible objects that have no picture of their own. They are one
/// pixel wide at any scale, with a dark shadow.
class Outlines {
 public:
  Outlines() = default;
  explicit Outlines(const std::vector<Level>& levels);

  /// The frame's camera must be the default one.
  void draw(Frame& frame, const Placement& placement, bool anti_aliased) const;

 private:
  struct Outline {
    std::vector<Point> points;  ///< A closed one ends on its first point.
    Color color;
  };

  std::vector<Outline> outlines_;
};

}  // namespace calque::command
