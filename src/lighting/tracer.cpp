#include "lighting/tracer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace calque::detail::lighting {

namespace {

/// `edge` runs clockwise about the origin.
Sector sector_of(const Edge& edge) {
  return {Ray::towards(edge.from), Ray::towards(edge.to), Line::through(edge.from, edge.to)};
}

/// Which way an eye must step so that it is not exactly on a wall's outline: a lamp that a map puts
/// on the face of a wall shines into the room.
Vec2 step_off_walls(std::span<const Edge> edges) {
  constexpr double tiny = 1.0 / 4096;
  Vec2 step;
  for (const auto& [from, to] : edges) {
    if (cross(from, to) != 0 || from.dot(to) > 0) continue;
    const auto sign = [](double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); };
    step += Vec2(sign(to.y - from.y), sign(from.x - to.x)) * tiny;
  }
  return step;
}

/// Calls `use(const Sector&)` for the parts of a sector once its line has moved `distance` away
/// from the origin. No point moves more than twice that along its ray: light that grazes a wall
/// would otherwise reach far into the next one.
template <class Use>
void move_away(const Horizon& horizon, const Sector& sector, double distance, Use use) {
  const Vec2 normal = sector.line.normal;
  const double nearness = normal.length();
  const auto scale_at = [&](Vec2 point) {
    return 1 + distance * std::min(nearness, 2 / point.length());
  };
  const auto move_part = [&](const Ray& first, const Ray& last) {
    const Vec2 from = horizon.point_on(sector.line, first);
    const Vec2 to = horizon.point_on(sector.line, last);
    const double from_scale = scale_at(from);
    const double to_scale = scale_at(to);
    const bool stays_parallel = from_scale == to_scale || cross(first.way, last.way) < 1e-6;
    use({first, last,
         stays_parallel ? Line{normal / from_scale}
                        : Line::through(from * from_scale, to * to_scale)});
  };

  // That bound applies from 60 degrees on either side of the normal.
  const Vec2 aside = Vec2{-normal.y, normal.x} * std::numbers::sqrt3;
  Ray first = sector.first;
  for (const Vec2 bend : {normal - aside, normal + aside}) {
    if (cross(first.way, bend) <= 0 || cross(bend, sector.last.way) <= 0) continue;
    const Ray ray = Ray::towards(bend);
    move_part(first, ray);
    first = ray;
  }
  move_part(first, sector.last);
}

/// An edge once it has moved `distance` towards the origin, but never across it. A distant edge
/// that is seen almost end on moves less, or it would darken a sliver of the walls far before it.
Sector moved_closer(const Edge& edge, double distance) {
  constexpr double most_along_a_ray = 8;  // times `distance`
  constexpr double most_of_the_way = 63.0 / 64;
  const Vec2 normal = Line::through(edge.from, edge.to).normal;
  const Vec2 foot = normal / normal.dot(normal);  // the line's nearest point
  const double room = std::max(foot.length(), edge.gap().length() / most_along_a_ray);
  const double share = std::min(distance / room, most_of_the_way);
  // It spans its old rays and its new ones, so that two edges overlap at a wall's corner.
  const Vec2 from = edge.from - foot * share;
  const Vec2 to = edge.to - foot * share;
  return {Ray::towards(cross(from, edge.from) > 0 ? from : edge.from),
          Ray::towards(cross(edge.to, to) > 0 ? to : edge.to),
          {normal / (1 - share)}};
}

}  // namespace

std::span<Edge> Tracer::find_surfaces(const Trace& trace, std::span<const Edge> edges,
                                      Vec2 origin) {
  surfaces_ = rim_;
  // Each edge is written to all three lists, and counted in one: a branch would be mispredicted.
  const std::size_t room = edges.size();
  sorted_.resize(std::max(sorted_.size(), 3 * room));
  const std::span<Edge> nearby = std::span(sorted_).first(room);
  const std::span<Edge> distant = std::span(sorted_).subspan(room, room);
  const std::span<Edge> backs = std::span(sorted_).subspan(2 * room, room);
  std::size_t nearby_count = 0;
  std::size_t distant_count = 0;
  std::size_t back_count = 0;
  const double squared_limit = trace.radius * trace.radius / 5;
  for (const Edge& edge : edges) {
    const Vec2 from = edge.from - origin;
    const Vec2 to = edge.to - origin;
    const double turning = cross(from, to);
    const auto is_front = static_cast<std::size_t>(turning < 0);
    const auto is_nearby = static_cast<std::size_t>(from.dot(to) < squared_limit);
    nearby[nearby_count] = distant[distant_count] = {to, from};
    backs[back_count] = {from, to};
    nearby_count += is_front & is_nearby;
    distant_count += is_front & (1 - is_nearby);
    back_count += static_cast<std::size_t>(turning > 0);
  }

  // The nearby edges hide most of the others.
  for (const Edge& edge : nearby.first(nearby_count)) surfaces_.bring_in(sector_of(edge));
  for (const Edge& edge : Fence(surfaces_, 0).inside(distant.first(distant_count))) {
    surfaces_.bring_in(sector_of(edge));
  }
  return backs.first(back_count);
}

void Tracer::enter_walls(const Trace& trace, std::span<Edge> backs) {
  reach_.clear(trace.radius + 2 * trace.wall_depth);
  const auto append = [this](const Sector& part) { reach_.append(part.first, part.line); };
  const double rim_nearness_squared = (1 + 1e-9) / (trace.radius * trace.radius);
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const Sector surface = surfaces_[i];
    if (surface.line.normal.dot(surface.line.normal) <= rim_nearness_squared) {
      append(surface);
    } else {
      move_away(surfaces_, surface, trace.wall_depth, append);
    }
  }
  reach_.close();
  for (std::size_t i = 0; trace.ends_at_rim && i < rim_.size(); ++i) reach_.bring_in(rim_[i]);

  for (const Edge& edge : Fence(reach_, 2 * trace.margin).inside(backs)) {
    if (reach_.bring_in(moved_closer(edge, trace.margin))) {
      surfaces_.bring_in(sector_of(edge));  // only an eye inside a wall sees one
    }
  }
  // The margin must not darken the floor before a thin wall.
  for (std::size_t i = 0; i < surfaces_.size(); ++i) reach_.take_out(surfaces_[i]);
}

void Tracer::trace(const Trace& trace, std::span<const Edge> edges, LitArea& area) {
  rim_.reset(trace.radius, trace.rim_sides);
  const Vec2 center = step_off_walls(edges);
  samples_.assign(1, center);
  if (trace.samples > 1) {
    // They spread over the source like the seeds of a sunflower, but never cross a wall.
    constexpr double golden_angle = 137.50776405003785;
    constexpr double most_of_the_way = 0.9;
    for (const Edge& back : find_surfaces(trace, edges, center))
      surfaces_.bring_in(sector_of(back));
    for (int i = 1; i < trace.samples; ++i) {
      const Vec2 way = Vec2::from_degrees(i * golden_angle);
      const double room = surfaces_.point_along(Ray::towards(way)).length() * most_of_the_way;
      const double wanted = trace.source_radius * std::sqrt(i / (trace.samples - 1.0));
      samples_.push_back(center + way * std::min(wanted, room));
    }
  }

  area.corners.clear();
  area.ends.clear();
  for (const Vec2 sample : samples_) {
    enter_walls(trace, find_surfaces(trace, edges, sample));
    reach_.add_corners(sample, area.corners);
    area.ends.push_back(area.corners.size());
  }
}

}  // namespace calque::detail::lighting
