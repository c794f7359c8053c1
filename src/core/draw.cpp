#include "core/draw.hpp"

#include "core/angles.hpp"
#include "core/coord_limits.hpp"
#include "core/frame_data.hpp"
#include "core/overloaded.hpp"

namespace calque::detail {

void Draw::move(int right, int down) {
  state.projection = state.projection.moved(right, down);
  state.clip = moved(state.clip, right, down);
  const auto move_point = [&](Subpixel& point) {
    point.x += right * 256;
    point.y += down * 256;
  };
  const auto by_its_projection = [] {};
  std::visit(Overloaded{[&](TileSnapshot&) { by_its_projection(); },
                        [&](SpriteSnapshot&) { by_its_projection(); },
                        [&](LonePicture&) { by_its_projection(); },
                        [&](InnerFrame&) { by_its_projection(); },
                        [&](FilledPath& path) {
                          path.bounds = moved(path.bounds, right, down);
                          for (FilledPath::Edge& edge : path.edges) {
                            move_point(edge.top);
                            move_point(edge.bottom);
                          }
                        },
                        [&](Mesh& mesh) {
                          mesh.bounds = moved(mesh.bounds, right, down);
                          for (Triangle& triangle : mesh.triangles) {
                            triangle.bounds = moved(triangle.bounds, right, down);
                            for (Triangle::Corner& corner : triangle.corners)
                              move_point(corner.position);
                          }
                        }},
             content);
}

Rect Draw::rough_bounds() const {
  const auto of_picture = [&](const Placement& placement, Size texels) {
    const int margin = state.effect ? data_of(state.effect)->margin : 0;
    Box box = with_margin(placement.box, texels, placement.flip, margin);
    if (placement.degrees != 0) box = turned_bounds(box, box.center(), placement.degrees);
    return state.projection.pixels_of(box.grown(Coord::from_steps(2)), state.clip, 1);
  };
  return std::visit(
      Overloaded{
          [&](const TileSnapshot&) { return state.clip; },
          [&](const SpriteSnapshot&) { return state.clip; },
          [&](const LonePicture& one) {
            return of_picture(one.placement, one.source.rect().size());
          },
          [&](const InnerFrame& inner) { return of_picture(inner.placement, inner.frame->size); },
          [&](const FilledPath& path) { return intersect(path.bounds, state.clip); },
          [&](const Mesh& mesh) { return intersect(mesh.bounds, state.clip); }},
      content);
}

Box with_margin(const Box& box, Size texels, Flip flip, int margin) {
  if (margin == 0 || whole(texels).empty()) return box;
  if (has_flip(flip, Flip::diagonal)) std::swap(texels.width, texels.height);
  // It stops growing at the largest size that anything may have.
  const auto growth = [margin](Coord length, int count) {
    const std::int64_t room = (Coord::steps_per_pixel << layer_bits) - 1 - length.steps();
    return Coord::from_steps(std::min(length.steps() * margin / count, room / 2));
  };
  const Coord x = growth(box.width, texels.width);
  const Coord y = growth(box.height, texels.height);
  return {box.x - x, box.y - y, box.width + x + x, box.height + y + y};
}

}  // namespace calque::detail
