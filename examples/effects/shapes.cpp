// Shapes, gradients and triangles.
#include <array>
#include <calque/vec2.hpp>

#include "gallery.hpp"

namespace gallery {

using namespace calque;

namespace {

constexpr Color sky{143, 218, 230};
constexpr Color rose{226, 131, 160};
constexpr Point middle = area.center();

std::vector<Point> star(double degrees) {
  std::vector<Point> corners(10);
  for (int i = 0; Point & corner : corners) {
    corner = middle + Vec2::from_degrees(degrees + i * 36) * (i % 2 == 0 ? 44 : 18);
    ++i;
  }
  return corners;
}

void hairlines(Frame& frame) {
  frame.set_camera({.target = middle, .anchor = middle, .zoom = 0.5 + 2 * swing(frame)});
  frame.draw_circle(middle, 16, gold, 4);
  frame.draw_polygon(star(-90), white, Frame::hairline);
}

void colored_triangle(Frame& frame) {
  const std::array<Frame::Vertex, 3> corners{
      {{{76, 8}, {255, 0, 0}}, {{130, 92}, {0, 255, 0}}, {{22, 92}, {0, 0, 255}}}};
  frame.draw_triangles(corners);
}

}  // namespace

Page shapes(const Art& art) {
  const auto textured = [&art](Frame& frame) {
    const double lean = 40 * swing(frame);
    const Frame::Vertex top_left{{8 + lean, 8}, white, {0, 0}};
    const Frame::Vertex top_right{{104 + lean, 8}, white, {152, 0}};
    const Frame::Vertex bottom_left{{8, 92}, {90, 90, 255}, {0, 100}};
    const Frame::Vertex bottom_right{{104, 92}, {90, 90, 255}, {152, 100}};
    frame.draw_triangles(
        std::array{top_left, top_right, bottom_right, top_left, bottom_right, bottom_left},
        art.yard, {.filter = Filter::linear});
  };

  return {
      "Shapes",
      {{"fill_polygon", [](Frame& f) { f.fill_polygon(star(f.time() * 20), gold); }},
       {"draw_polygon", [](Frame& f) { f.draw_polygon(star(f.time() * 20), gold, 3); }},
       {"draw_polyline",
        [](Frame& f) { f.draw_polyline({{16, 80}, {50, 24}, {90, 70}, {136, 20}}, sky, 8); }},
       {"Frame::hairline", hairlines},
       {"fill_circle", [](Frame& f) { f.fill_circle(middle, 40, rose); }},
       {"draw_ellipse", [](Frame& f) { f.draw_ellipse(area.grown(-14), sky, 4); }},
       {"fill_arc", [](Frame& f) { f.fill_arc(middle, 40, -90, 40 + 220 * swing(f), gold); }},
       {"draw_arc", [](Frame& f) { f.draw_arc(middle, 40, 135, 180 + 225 * swing(f), rose, 8); }},
       {"fill_gradient", [](Frame& f) { f.fill_gradient(area, sky, rose, 60); }},
       {"fill_radial_gradient", [](Frame& f) { f.fill_radial_gradient(area, gold, {0, 0, 0, 0}); }},
       {"draw_triangles", colored_triangle},
       {"with an image", textured}}};
}

}  // namespace gallery
