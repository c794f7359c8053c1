#pragma once

#include <calque/cpu_renderer.hpp>
#include <calque/lighting.hpp>
#include <random>
#include <vector>

#include "support/pictures.hpp"

namespace calque::test {

using Light = Lighting::Light;

/// A white floor under some lights, so that the picture is the light itself.
inline Image lit(Lighting& lighting, const std::vector<Light>& lights, const Camera& camera = {},
                 Size size = {128, 128}) {
  Frame frame(size);
  frame.clear(white);
  frame.set_camera(camera);
  lighting.draw(frame, lights);
  return CpuRenderer({.threads = 1}).render(frame);
}

/// So bright and so wide that whatever it reaches in a test's picture is white.
inline Light flood(Point position) { return {.position = position, .radius = 600, .intensity = 8}; }

inline Shape wall(Coord x, Coord y, Coord width, Coord height) {
  return {.box = {x, y, width, height}};
}

inline Shape line_through(std::vector<Point> points) {
  return {.kind = ShapeKind::polyline, .points = std::move(points)};
}

/// From 0 up to `limit`. The standard's distributions differ between libraries.
inline int below(std::mt19937& random, int limit) {
  return static_cast<int>(random() % static_cast<unsigned>(limit));
}

}  // namespace calque::test
