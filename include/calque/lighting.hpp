#pragma once

#include <calque/color.hpp>
#include <calque/detail/shared.hpp>
#include <calque/frame.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <calque/map.hpp>
#include <calque/shape.hpp>
#include <functional>
#include <string>
#include <vector>

namespace calque {

namespace detail {
struct LightingData;
}

/// Darkens a scene, and lets lights brighten it again wherever no wall is in their way. It also
/// says what can be seen from a point. <calque/calque.hpp> does not include this header.
///
///     Lighting lighting({.ambient = {40, 40, 90}});
///
///     frame.draw(map, actors);  // in each render
///     lighting.set_map(map);
///     lighting.draw(frame, {{.position = hero, .radius = 90, .color = {255, 200, 130}}});
///
/// Keep one from frame to frame, as it remembers the shadows of the lights that have not moved.
/// A value: copies are O(1), independent, and may be used on different threads.
class Lighting {
 public:
  struct Light {
    Point position = {};
    Coord radius = 100;             ///< Where it has faded to nothing: up to `max_radius`.
    Color color = {255, 255, 255};  ///< Its alpha dims the light.
    double intensity = 1;           ///< Clamped to 0..8. Over 1, the bright middle grows.

    double cone = 360;        ///< How wide it shines, in degrees.
    double rotation = 0;      ///< Of the cone or the picture, in degrees clockwise from the right.
    double cone_fade = 0.25;  ///< How much of the cone, from 0 to 1, fades towards its sides.
    /// Shines in place of the round falloff. It is centred on the light, and two radii wide.
    Image picture = {};

    bool shadows = true;
    /// How large the flame is. With 0 shadows are hard; otherwise they blur with distance.
    Coord source_radius = 0;
  };

  struct Options {
    Color ambient = {0, 0, 0};  ///< The light that is everywhere. White darkens nothing.
    /// How much of the lights' colour, from 0 to 1, is also added over the scene, like haze.
    double glow = 0;
    /// How far light and sight reach into a wall, so that its face shows. They never pass through.
    Coord wall_depth = 16;
    /// About how many screen pixels one texel of the light map spans, from 1 to 64. With 0 it
    /// follows the size of the view: 4 at 1920 x 1080, and 1 at 480 x 270 or less.
    double texel_size = 0;
    /// As `CollisionOptions::solid`.
    std::vector<std::string> solid = {};
    /// Which of a map's solids stop light: water should not. With none, all do. It is asked again
    /// only after the map or these options have changed.
    std::function<bool(const Map&, const Collider&)> casts_shadow = {};
  };

  /// A map, and where its (0, 0) lies in the world.
  struct PlacedMap {
    Map map = {};
    Point offset = {};
  };

  /// What the last `draw` did.
  struct Stats {
    int lights = 0;       ///< How many reached the view.
    int traced = 0;       ///< For how many of those it had to work out the shadows.
    bool reused = false;  ///< Whether nothing had changed, so that it drew the same light map.
    Size texels = {};     ///< Of the light map.
  };

  /// Of a light, and of sight.
  static constexpr int max_radius = 8192;

  Lighting();
  explicit Lighting(const Options& options);

  const Options& options() const;
  void set_options(const Options& options);
  /// Changes only that option, which is cheaper: for the time of day.
  void set_ambient(Color ambient);

  /// The map whose solids are walls. It takes a snapshot, so call it in every render if the game
  /// edits the map. That costs nothing while the map is unchanged.
  void set_map(const Map& map);
  /// The same for several, such as the levels of a world.
  void set_maps(const std::vector<PlacedMap>& maps);
  /// Walls of the game's own, in world pixels. A shape does not stop a light or an eye that is
  /// inside it, so whoever casts a shadow can also carry a torch.
  void set_shapes(const std::vector<Shape>& shapes);

  /// Multiplies what the Frame holds so far by the light that falls on it, under the Frame's camera
  /// and within its clip. Lights add up, and there may be any number.
  void draw(Frame& frame, const std::vector<Light>& lights);
  Stats stats() const;

  /// The corners of all that an eye sees within `radius`, clockwise, with the faces of the walls.
  std::vector<Point> visibility_polygon(Point eye, Coord radius);
  /// Whether no wall lies between two points, which are at most 8 times `max_radius` apart.
  bool has_line_of_sight(Point from, Point to);

 private:
  detail::Shared<detail::LightingData> data_;
};

}  // namespace calque
