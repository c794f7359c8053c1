#include "view/overlay.hpp"

#include <algorithm>
#include <calque/log.hpp>
#include <calque/text.hpp>
#include <cmath>

namespace calque::command {

namespace {

constexpr int note_padding = 4;

/// The first `count` sides of a ring.
void draw_sides(Frame& frame, const Camera& camera, const std::vector<Point>& corners,
                std::size_t count, Color color) {
  const auto in_range = [](Point point) { return Box{-1e6, -1e6, 2e6, 2e6}.contains(point); };
  for (std::size_t i = 0; i < count; ++i) {
    const Point from = camera.to_screen(corners[i]);
    const Point to = camera.to_screen(corners[(i + 1) % corners.size()]);
    if (in_range(from) && in_range(to)) frame.draw_line(from, to, color);
  }
}

/// The cells of a level that may be in the frame.
Rect cells_in_view(const Frame& frame, const Camera& camera, const Level& level) {
  const Rect all = level.map.cell_bounds();
  GridPoint low{all.right(), all.bottom()};
  GridPoint high{all.x, all.y};
  for (const int x : {0, frame.size().width}) {
    for (const int y : {0, frame.size().height}) {
      const GridPoint at = level.map.grid().cell_at(camera.to_world({x, y}) - level.position);
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
  }
  low = {std::max(low.x, all.x + 1) - 1, std::max(low.y, all.y + 1) - 1};
  high = {std::min(high.x, all.right() - 2) + 2, std::min(high.y, all.bottom() - 2) + 2};
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

#if CALQUE_TEXT
const Font& note_font(int scale) {
  static std::vector<Font> fonts;
  while (std::ssize(fonts) < scale)
    fonts.emplace_back(FontOptions{.size = 10.0 * static_cast<double>(fonts.size() + 1)});
  return fonts[static_cast<std::size_t>(scale - 1)];
}

Size measure(const std::string& text, int scale) {
  return {Text(text, {.font = note_font(scale)}).bounds().width, note_font(scale).line_height()};
}

void write_line(Frame& frame, const Note::Line& line, Point at, int scale) {
  frame.draw_text(line.text, at, {.font = note_font(scale), .color = line.color});
}
#else
Size measure(const std::string& /*text*/, int /*scale*/) { return {}; }
void write_line(Frame& /*frame*/, const Note::Line& /*line*/, Point /*at*/, int /*scale*/) {}
#endif

}  // namespace

void draw_ring(Frame& frame, const Camera& camera, const std::vector<Point>& corners, Color color) {
  draw_sides(frame, camera, corners, corners.size(), color);
}

void draw_grid(Frame& frame, const Camera& camera, const Level& level) {
  const Grid grid = level.map.grid();
  const Rect cells = cells_in_view(frame, camera, level);
  if (std::min(grid.cell_size.width, grid.cell_size.height) * camera.zoom < 6 ||
      std::int64_t{cells.width} * cells.height > 100'000) {
    return;
  }
  for (int y = cells.y; y < cells.bottom(); ++y) {
    for (int x = cells.x; x < cells.right(); ++x) {
      std::vector<Point> corners = grid.cell_outline({x, y});
      for (Point& corner : corners) corner += level.position;
      // Inside, a cell's other sides are drawn by its neighbours.
      const bool inner =
          x > cells.x && y > cells.y && x + 1 < cells.right() && y + 1 < cells.bottom();
      draw_sides(frame, camera, corners, corners.size() / (inner ? 2 : 1), {20, 20, 20});
    }
  }
}

Note::Note(const std::vector<Line>& lines, Corner corner, Size window, double display_scale)
    : scale_(std::clamp(static_cast<int>(std::lround(display_scale)), 1, 8)) {
  constexpr std::size_t longest = 160;
  const int padding = note_padding * scale_;
  Size size{0, 2 * padding};
  for (const Line& line : lines) {
    const std::string text = escape_controls(line.text).substr(0, longest);
    const Size extent = measure(text, scale_);
    if (extent.height == 0 || size.height + extent.height > window.height) break;
    lines_.push_back({text, line.color});
    line_height_ = extent.height;
    size = {std::max(size.width, extent.width + 2 * padding), size.height + extent.height};
  }
  const bool left = corner == Corner::top_left || corner == Corner::bottom_left;
  const bool top = corner == Corner::top_left || corner == Corner::top_right;
  box_ = {left ? 0 : std::max(0, window.width - size.width), top ? 0 : window.height - size.height,
          size.width, size.height};
}

void Note::draw(Frame& frame) const {
  if (lines_.empty()) return;
  frame.fill_rect(box_, {16, 16, 24, 210});
  Point at = box_.position() + Point{note_padding, note_padding} * scale_;
  for (const Line& line : lines_) {
    write_line(frame, line, at, scale_);
    at.y += line_height_;
  }
}

int Note::line_at(Point point) const {
  if (!box_.contains(point)) return -1;
  const int line = ((point.y - box_.y).floor() - note_padding * scale_) / line_height_;
  return std::min(line, static_cast<int>(lines_.size()) - 1);
}

}  // namespace calque::command
