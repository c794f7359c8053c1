#include <algorithm>
#include <calque/error.hpp>
#include <calque/lighting.hpp>
#include <cmath>
#include <string>
#include <tuple>

#include "lighting/light_map.hpp"
#include "lighting/shadow_cache.hpp"

namespace calque {

using namespace detail::lighting;

struct detail::LightingData : Counted {
  /// All that a light map is made from.
  struct Scene {
    TexelGrid grid;
    std::vector<Lighting::Light> lights;
  };

  Lighting::Options options;
  Walls walls;
  ShadowCache shadows;
  LightMap light_map;

  // What the last draw left.
  Scene scene;
  Image multiplied;  ///< Empty once the options have changed.
  Image added;
  Lighting::Stats stats;
};

namespace {

constexpr double world_limit = 1 << 30;
constexpr double max_picture_side = 1 << 22;  // in world pixels: half of what a Frame takes
constexpr double max_wall_depth = 1024;
constexpr double max_texel_size = 64;
constexpr int max_radii_of_sight = 8;
constexpr int sides_of_sight = 64;

void require_number(double value, const char* what) {
  if (std::isfinite(value)) return;
  throw Error(ErrorCode::invalid_argument, std::string(what) + " is NaN or infinite");
}

void require_range(double value, double most, const char* what) {
  require_number(value, what);
  if (value >= 0 && value <= most) return;
  throw Error(ErrorCode::out_of_range,
              std::string(what) + " is not from 0 to " + std::to_string(static_cast<int>(most)));
}

bool is_in_world(Vec2 point) {
  return std::max(std::abs(point.x), std::abs(point.y)) <= world_limit;
}

void require_in_world(Point point, const char* what) {
  if (is_in_world(Vec2(point))) return;
  throw Error(ErrorCode::out_of_range, std::string(what) + " is beyond 2^30 pixels");
}

void check_light(const Lighting::Light& light) {
  require_in_world(light.position, "a light's position");
  require_range(light.radius.pixels(), Lighting::max_radius, "a light's radius");
  require_range(reach_of(light), 2 * Lighting::max_radius,
                "half the diagonal of a light's picture");
  require_range(light.source_radius.pixels(), Lighting::max_radius, "a light's source_radius");
  require_number(light.intensity, "a light's intensity");
  require_number(light.cone, "a light's cone");
  require_number(light.rotation, "a light's rotation");
  require_number(light.cone_fade, "a light's cone_fade");
}

bool shines_on(const Lighting::Light& light, const TexelGrid& grid) {
  if (light.radius == 0 || light.intensity <= 0 || light.color.a == 0 || light.cone <= 0)
    return false;
  const Vec2 corner = grid.corner - Vec2(light.position);
  return Edge{corner, corner + grid.extent()}.gap().length() < reach_of(light);
}

bool same_light(const Lighting::Light& a, const Lighting::Light& b) {
  const auto fields = [](const Lighting::Light& l) {
    return std::tuple(l.position, l.radius, l.color, l.intensity, l.cone, l.rotation, l.cone_fade,
                      l.picture.premultiplied().data(), l.shadows, l.source_radius);
  };
  return fields(a) == fields(b);
}

Trace trace_for(const Lighting::Light& light, const Lighting::Options& options, double texel) {
  // A texel that is partly lit shows, once stretched, up to this many texels beyond the light.
  constexpr double spill = 1.5;
  // A radius that flickers within a step keeps its shadows.
  constexpr double radius_step = 16;
  const double source = std::min(light.source_radius.pixels(), reach_of(light));
  const int samples_if_soft = source <= 2 * texel ? 8 : 16;
  return {.eye = light.position,
          .radius = std::ceil((reach_of(light) + source) / radius_step) * radius_step,
          .source_radius = source,
          .samples = source > 0 ? samples_if_soft : 1,
          .wall_depth = options.wall_depth.pixels(),
          .margin = std::min(spill * texel, max_wall_depth)};
}

/// Makes the pictures for a scene, unless those of the last draw still hold.
void paint(detail::LightingData& data, detail::LightingData::Scene scene) {
  std::vector<const LitArea*> areas;
  areas.reserve(scene.lights.size());
  data.shadows.start_draw();
  for (const Lighting::Light& light : scene.lights) {
    const Trace trace = trace_for(light, data.options, scene.grid.texel);
    areas.push_back(light.shadows ? &data.shadows.find(trace, data.walls) : nullptr);
  }
  const bool same_light_map = data.shadows.traced() == 0 && scene.grid == data.scene.grid &&
                              std::ranges::equal(scene.lights, data.scene.lights, same_light);
  data.stats = {.lights = static_cast<int>(scene.lights.size()),
                .traced = data.shadows.traced(),
                .reused = same_light_map && !data.multiplied.empty(),
                .texels = scene.grid.size};
  if (data.stats.reused) return;

  data.multiplied = {};
  if (!same_light_map) {
    data.light_map.start(scene.grid);
    for (std::size_t i = 0; i < areas.size(); ++i) data.light_map.add(scene.lights[i], areas[i]);
    data.scene = std::move(scene);
  }
  data.added = data.options.glow > 0 ? data.light_map.picture(data.options.glow, {}) : Image{};
  data.multiplied = data.light_map.picture(1, data.options.ambient);
}

/// Drops the corners that repeat, and those in the middle of a straight side.
std::vector<Point> without_needless_corners(std::vector<Point> corners) {
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
  std::vector<Point> kept;
  for (std::size_t i = 0, count = corners.size(); i < count; ++i) {
    const Vec2 in(corners[i] - corners[(i + count - 1) % count]);
    const Vec2 out(corners[(i + 1) % count] - corners[i]);
    if (cross(in, out) != 0 || in.dot(out) <= 0) kept.push_back(corners[i]);
  }
  return kept;
}

}  // namespace

Lighting::Lighting() : data_(detail::Shared<detail::LightingData>::make()) {}

Lighting::Lighting(const Options& options) : Lighting() { set_options(options); }

const Lighting::Options& Lighting::options() const { return data_->options; }

void Lighting::set_options(const Options& options) {
  require_range(options.glow, 1, "the lighting's glow");
  require_range(options.wall_depth.pixels(), max_wall_depth, "the lighting's wall_depth");
  require_range(options.texel_size, max_texel_size, "the lighting's texel_size");
  detail::LightingData& data = data_.edit();
  data.options = options;
  data.walls.set_options(options);
  data.scene = {};
}

void Lighting::set_ambient(Color ambient) {
  if (ambient == options().ambient) return;
  detail::LightingData& data = data_.edit();
  data.options.ambient = ambient;
  data.multiplied = {};
}

void Lighting::set_map(const Map& map) { set_maps({{map}}); }

void Lighting::set_maps(const std::vector<PlacedMap>& maps) {
  for (const PlacedMap& placed : maps) require_in_world(placed.offset, "a map's offset");
  data_.edit().walls.set_maps(maps);
}

void Lighting::set_shapes(const std::vector<Shape>& shapes) {
  for (const Shape& shape : shapes) require_number(shape.rotation, "a shape's rotation");
  data_.edit().walls.set_shapes(shapes);
}

void Lighting::draw(Frame& frame, const std::vector<Light>& lights) {
  std::ranges::for_each(lights, check_light);
  detail::LightingData& data = data_.edit();
  data.stats = {};
  if (frame.clip().empty()) return;

  const TexelGrid grid = TexelGrid::for_view(frame, data.options.texel_size);
  const Vec2 extent = grid.extent();
  if (!is_in_world(grid.corner) || std::max(extent.x, extent.y) > max_picture_side) {
    // No draw can span such a view, and from so far away a light is a speck.
    const Camera camera = frame.camera();
    const Color ambient = data.options.ambient;
    frame.set_camera({});
    frame.fill_rect(frame.clip().to_box(), {ambient.r, ambient.g, ambient.b},
                    {.blend = Blend::multiply});
    frame.set_camera(camera);
    return;
  }

  std::vector<Light> in_view;
  in_view.reserve(lights.size());
  for (const Light& light : lights) {
    if (shines_on(light, grid)) in_view.push_back(light);
  }
  paint(data, {grid, std::move(in_view)});
  const Box box{grid.corner.x, grid.corner.y, extent.x, extent.y};
  frame.draw_stretched(data.multiplied, {}, box,
                       {.blend = Blend::multiply, .filter = Filter::linear});
  if (data.added.empty()) return;
  frame.draw_stretched(data.added, {}, box, {.blend = Blend::add, .filter = Filter::linear});
}

Lighting::Stats Lighting::stats() const { return data_->stats; }

std::vector<Point> Lighting::visibility_polygon(Point eye, Coord radius) {
  require_in_world(eye, "an eye");
  require_range(radius.pixels(), max_radius, "the radius of sight");
  if (radius == 0) return {};
  detail::LightingData& data = data_.edit();
  LitArea area;
  data.shadows.trace_once({.eye = eye,
                           .radius = radius.pixels(),
                           .wall_depth = data.options.wall_depth.pixels(),
                           .rim_sides = sides_of_sight,
                           .ends_at_rim = true},
                          data.walls, area);
  std::vector<Point> corners;
  corners.reserve(area.corners.size());
  for (const Vec2 corner : area.corners) corners.push_back(eye + corner);
  return without_needless_corners(std::move(corners));
}

bool Lighting::has_line_of_sight(Point from, Point to) {
  for (const Point end : {from, to}) require_in_world(end, "an end of a line of sight");
  require_range((to - from).length(), max_radii_of_sight * max_radius,
                "the length of a line of sight");
  return !data_.edit().walls.lie_between(from, to);
}

}  // namespace calque
