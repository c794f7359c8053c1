#pragma once

#include <calque/camera.hpp>
#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/draw_options.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <optional>
#include <span>
#include <string>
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

/// A picture as a list of draws, for a renderer to turn into pixels. `run` hands a game one to
/// paint for every frame that it shows, and a game may make more and draw them like images.
///
///     frame.set_camera({.target = hero, .anchor = {480, 270}, .zoom = 3});
///     frame.draw(map, actors);
///     frame.set_camera({});  // back to screen pixels
///     frame.draw(minimap, Box{8, 8, 128, 128}, {.opacity = 0.8});
///     frame.draw_text("Score: 12", {8, 144});
///
/// A draw takes an O(1) snapshot, so later edits of what was drawn never show here. A value: copies
/// are O(1), independent, and may be used on different threads.
class Frame {
 public:
  /// A corner of a triangle.
  struct Vertex {
    Point position = {};
    Color color = {255, 255, 255};  ///< Multiplies the image.
    Point texel = {};               ///< Where in the image this corner lies, in its pixels.
  };

  /// As a thickness: one device pixel, at any zoom.
  static constexpr Coord hairline = Coord::from_steps(-1);

  /// A Frame that is drawn into another is at most this many pixels a side.
  static constexpr int max_inner_side = 16384;
  /// How deep Frames nest. A turned camera or a mask takes one level.
  static constexpr int max_depth = 16;
  /// Of all the different Frames inside one, and again for each effect on them.
  static constexpr std::int64_t max_inner_pixels = std::int64_t{1} << 27;

  /// Starts transparent. Each side is from 0 to 2^20 pixels.
  explicit Frame(Size size = {});

  Size size() const;
  /// A transparent Frame with this one's size, time and camera, to draw back into this one.
  Frame blank() const;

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
  /// Sprites in map pixels, and the names of the map's layers or groups that they pass among.
  struct MapSprites {
    const SpriteLayer& sprites;
    std::vector<std::string> among;
  };
  /// With several layers of sprites, each at its own height: under a bridge, and on it.
  void draw_among(const Map& map, const std::vector<MapSprites>& sprites);
  void draw_among(const Map& map, const std::vector<MapSprites>& sprites,
                  const MapDrawOptions& options);

  /// At its own size, with its top-left corner at `position`.
  void draw_image(const Image& image, Point position, const DrawOptions& options = {});
  /// The pixels `source` (all of them when empty), stretched over `location`.
  void draw_stretched(const Image& image, const Rect& source, const Box& location,
                      const DrawOptions& options = {});

  /// Copies of the image side by side, one of them at the box's corner less `scroll`, cut to the
  /// box.
  void draw_repeated(const Image& image, const Box& location, Point scroll = {},
                     const DrawOptions& options = {});

  /// Another Frame as one picture, stretched over `location`. Its own time and cameras hold inside
  /// it. A renderer keeps its pixels for as long as it does not change.
  void draw(const Frame& inner, const Box& location, const DrawOptions& options = {});
  /// Over the whole of this Frame, whatever the camera: for effects on a finished scene.
  void draw_over(const Frame& inner, const DrawOptions& options = {});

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
  /// Lines from corner to corner and back to the first, as for `Grid::cell_outline`. Like every
  /// shape below, it covers each pixel once.
  void draw_polygon(const std::vector<Point>& corners, Color color, Coord thickness = 1,
                    const DrawOptions& options = {});
  /// Lines with mitred joins. If the last point is the first, those ends are joined too.
  void draw_polyline(const std::vector<Point>& points, Color color, Coord thickness = 1,
                     const DrawOptions& options = {});
  /// It may be concave or cross itself: whatever its outline winds around is inside.
  void fill_polygon(const std::vector<Point>& corners, Color color,
                    const DrawOptions& options = {});

  void fill_circle(Point center, Coord radius, Color color, const DrawOptions& options = {});
  void fill_ellipse(const Box& box, Color color, const DrawOptions& options = {});
  /// A slice of a pie, from one angle to another. They are degrees clockwise from the right.
  void fill_arc(Point center, Coord radius, double from, double to, Color color,
                const DrawOptions& options = {});
  /// These outlines lie inside the shapes above.
  void draw_circle(Point center, Coord radius, Color color, Coord thickness = 1,
                   const DrawOptions& options = {});
  void draw_ellipse(const Box& box, Color color, Coord thickness = 1,
                    const DrawOptions& options = {});
  void draw_arc(Point center, Coord radius, double from, double to, Color color,
                Coord thickness = 1, const DrawOptions& options = {});

  /// From one colour to another across the box, towards `degrees`: 0 is right, and 90 is down.
  void fill_gradient(const Box& box, Color from, Color to, double degrees = 90,
                     const DrawOptions& options = {});
  /// The ellipse in the box, from one colour at its centre to another at its rim.
  void fill_radial_gradient(const Box& box, Color center, Color rim,
                            const DrawOptions& options = {});
  /// Three vertices make a triangle, and triangles that share an edge cover each pixel once. With
  /// no image they show their colours alone. Beyond an image's edge, that edge repeats.
  void draw_triangles(std::span<const Vertex> vertices, const Image& image = {},
                      const DrawOptions& options = {});

 private:
  friend struct detail::Access;
  detail::Shared<detail::FrameData> data_;
};

}  // namespace calque
