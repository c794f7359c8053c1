#pragma once

#include <calque/camera.hpp>
#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/draw_options.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace calque {

class Map;
class SpriteLayer;
class Text;
class TileLayer;
struct MapDrawOptions;
struct Panel;
struct TextOptions;

namespace detail {
struct FrameData;
}

/// A picture as a list of draws, for a renderer to turn into pixels. Drawing a layer takes an O(1)
/// snapshot, so later edits never show here. A value: copies are O(1), independent, and may be
/// used on different threads.
class Frame {
 public:
  /// Starts transparent. Each side is from 0 to 2^20 pixels.
  explicit Frame(Size size = {});

  Size size() const;

  /// The game time in seconds, which chooses what every animation in this frame shows.
  void set_time(double seconds);
  double time() const;

  /// For the draws that follow. `set_camera({})` goes back to screen pixels.
  void set_camera(const Camera& camera);
  const Camera& camera() const;

  /// Confines the draws that follow to these screen pixels. `std::nullopt` lifts that.
  void set_clip(const Rect& clip);
  void set_clip(const std::optional<Rect>& clip);
  /// The pixels that a draw can reach now.
  Rect clip() const;
  /// A box that holds all that a draw with these options could show, in that draw's coordinates.
  Box visible_box(const DrawOptions& options = {}) const;

  /// Forgets every draw and fills the whole frame, whatever the clip.
  void clear(Color color = {0, 0, 0, 0});

  void draw(const TileLayer& layer, const DrawOptions& options = {});
  void draw(const SpriteLayer& layer, const DrawOptions& options = {});

  /// A map's visible layers, as its editor shows them. These need the component `map`.
  void draw(const Map& map);
  void draw(const Map& map, const MapDrawOptions& options);
  /// With sprites in map pixels that pass among its sorted layers, or over it if it has none.
  void draw(const Map& map, const SpriteLayer& sprites);
  void draw(const Map& map, const SpriteLayer& sprites, const MapDrawOptions& options);

  /// At its own size, with its top-left corner at `position`.
  void draw_image(const Image& image, Point position, const DrawOptions& options = {});
  /// The pixels `source` (all of them when empty), stretched over `location`.
  void draw_stretched(const Image& image, const Rect& source, const Box& location,
                      const DrawOptions& options = {});

  /// In a box too small for them, the panel's corners shrink.
  void draw(const Panel& panel, const Box& location, const DrawOptions& options = {});

  /// Text needs the component `text`, and <calque/text.hpp> says what `position` marks.
  void draw(const Text& text, Point position, const DrawOptions& options = {});
  /// Lays UTF-8 out and draws it. Recent layouts are kept, so this is cheap to call every frame.
  void draw_text(std::string_view utf8, Point position);
  void draw_text(std::string_view utf8, Point position, const TextOptions& text_options,
                 const DrawOptions& options = {});

  void fill_rect(const Box& box, Color color, const DrawOptions& options = {});
  /// The outline lies inside the box.
  void draw_rect(const Box& box, Color color, Coord thickness = 1, const DrawOptions& options = {});
  /// Covers the pixels at both ends.
  void draw_line(Point from, Point to, Color color, Coord thickness = 1,
                 const DrawOptions& options = {});
  /// Lines from corner to corner and back to the first, as for `Grid::cell_outline`.
  void draw_polygon(const std::vector<Point>& corners, Color color, Coord thickness = 1,
                    const DrawOptions& options = {});

 private:
  friend struct detail::Access;
  detail::Shared<detail::FrameData> data_;
};

}  // namespace calque
