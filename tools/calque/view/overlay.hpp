#pragma once

#include <calque/frame.hpp>
#include <calque/world.hpp>
#include <string>
#include <vector>

// What the viewer draws over a map. The frame's camera must be the default one.
namespace calque::command {

/// A closed line of one screen pixel through world points.
void draw_ring(Frame& frame, const Camera& camera, const std::vector<Point>& corners, Color color);

/// Draws nothing where the cells are too small to make out.
void draw_grid(Frame& frame, const Camera& camera, const Level& level);

/// Lines of text on a dark box in a corner of the window. A build without text draws nothing.
class Note {
 public:
  enum class Corner { top_left, top_right, bottom_left, bottom_right };
  struct Line {
    std::string text;
    Color color = {235, 235, 235};
  };

  Note() = default;
  /// Keeps the lines that fit in the window.
  Note(const std::vector<Line>& lines, Corner corner, Size window, double display_scale);

  void draw(Frame& frame) const;
  /// The line under a screen point, or -1.
  int line_at(Point point) const;

 private:
  std::vector<Line> lines_;
  Box box_;
  int scale_ = 1;
  int line_height_ = 1;
};

}  // namespace calque::command
