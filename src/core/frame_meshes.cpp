// The draws of triangles, and of the gradients that are made of them.
#include <algorithm>
#include <cmath>

#include "core/angles.hpp"
#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "core/path.hpp"

namespace calque {

using namespace detail;

namespace {

/// A Vertex with a premultiplied colour, so that a gradient can mix them.
struct MeshVertex {
  Point position;
  Pixel color;
  Point texel = {};
};

class MeshRecorder {
 public:
  MeshRecorder(Shared<FrameData>& frame, const Image& image, const DrawOptions& options)
      : frame_(frame), state_(frame->state_for(options)) {
    require_plain(options, "a triangle or a gradient");
    mesh_.image = Access::data(image.empty() ? white_pixel() : image);
    mesh_.sort_y = -(1 << world_bits);
  }

  void reserve(std::size_t triangles) { mesh_.triangles.reserve(triangles); }

  void add(const std::array<MeshVertex, 3>& vertices) {
    std::array<ScreenPoint, 3> points;
    for (std::size_t i = 0; i < 3; ++i) {
      points[i] = on_screen(state_.projection, vertices[i].position);
      mesh_.sort_y = std::max(mesh_.sort_y, vertices[i].position.y);
    }
    const auto [left, right] = std::minmax({points[0].x, points[1].x, points[2].x});
    const auto [top, bottom] = std::minmax({points[0].y, points[1].y, points[2].y});
    const Rect& clip = state_.clip;
    if (right < clip.x || left > clip.right() || bottom < clip.y || top > clip.bottom()) return;
    if (std::max({-left, -top, right, bottom}) * 256 > Subpixel::limit) {
      fail(ErrorCode::out_of_range, "a triangle in view reaches beyond 2^21 pixels of the screen");
    }

    Triangle triangle{{}, pixels_between(in_steps({left, top}), in_steps({right, bottom}))};
    for (std::size_t i = 0; i < 3; ++i) {
      const auto& [position, color, texel] = vertices[i];
      require_within(texel, 20, "a vertex's texel");
      triangle.corners[i] = {in_steps(points[i]), in_steps({texel.x.pixels(), texel.y.pixels()}),
                             modulate(color, state_.tint)};
    }
    const std::int64_t turning = twice_the_area(triangle);
    if (turning == 0 || triangle.bounds.empty()) return;
    if (turning < 0) std::swap(triangle.corners[1], triangle.corners[2]);
    mesh_.bounds = unite(mesh_.bounds, triangle.bounds);
    mesh_.triangles.push_back(triangle);
  }

  void finish() { record(frame_, {state_, std::move(mesh_)}); }

 private:
  static Subpixel in_steps(ScreenPoint point) {
    return {static_cast<std::int32_t>(point.x * 256), static_cast<std::int32_t>(point.y * 256)};
  }

  Shared<FrameData>& frame_;
  DrawState state_;
  Mesh mesh_;
};

Pixel between(Pixel from, Pixel to, double share) {
  const auto weight = static_cast<std::uint32_t>(std::lround(std::clamp(share, 0.0, 1.0) * 255));
  return scaled(from, 255 - weight) + scaled(to, weight);
}

}  // namespace

void Frame::draw_triangles(std::span<const Vertex> vertices, const Image& image,
                           const DrawOptions& options) {
  if (vertices.size() % 3 != 0) {
    fail(ErrorCode::invalid_argument, "{} vertices do not make whole triangles", vertices.size());
  }
  MeshRecorder mesh(data_, image, options);
  mesh.reserve(vertices.size() / 3);
  const auto at = [&](std::size_t i) {
    return MeshVertex{vertices[i].position, premultiply(vertices[i].color), vertices[i].texel};
  };
  for (std::size_t i = 0; i < vertices.size(); i += 3) mesh.add({at(i), at(i + 1), at(i + 2)});
  mesh.finish();
}

void Frame::fill_gradient(const Box& box, Color from, Color to, double degrees,
                          const DrawOptions& options) {
  require_extent({box.width, box.height}, "a gradient's size");
  const Rotation way(wrapped_degrees(degrees, "a gradient's angle"));
  const double across = way.cos * box.width.pixels();
  const double down = way.sin * box.height.pixels();
  const double length = std::max(std::abs(across) + std::abs(down), 1e-9);
  const auto corner = [&](int x, int y) {
    const double share = 0.5 + ((x - 0.5) * across + (y - 0.5) * down) / length;
    return MeshVertex{{box.x + box.width * x, box.y + box.height * y},
                      between(premultiply(from), premultiply(to), share)};
  };
  MeshRecorder mesh(data_, {}, options);
  mesh.add({corner(0, 0), corner(1, 0), corner(1, 1)});
  mesh.add({corner(0, 0), corner(1, 1), corner(0, 1)});
  mesh.finish();
}

void Frame::fill_radial_gradient(const Box& box, Color center, Color rim,
                                 const DrawOptions& options) {
  require_extent({box.width, box.height}, "a gradient's size");
  const int sides = sides_for_radius(std::max(box.width, box.height).pixels() / 2 * camera().zoom);
  const auto on_rim = [&](int i) {
    const Rotation way(360.0 * i / sides);
    return MeshVertex{box.center() + Point{box.width * (way.cos / 2), box.height * (way.sin / 2)},
                      premultiply(rim)};
  };
  MeshRecorder mesh(data_, {}, options);
  for (int i = 0; i < sides; ++i) {
    mesh.add({MeshVertex{box.center(), premultiply(center)}, on_rim(i), on_rim(i + 1)});
  }
  mesh.finish();
}

}  // namespace calque
