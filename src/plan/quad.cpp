#include "plan/quad.hpp"

#include <cmath>

#include "core/angles.hpp"
#include "plan/placing.hpp"

namespace calque::detail {

namespace {

/// The same picture a quarter turn further clockwise, about the centre of its box.
void turn_quarter(Placed& placed) {
  const auto bit = [](bool wanted, Flip flip) { return wanted ? flip : Flip::none; };
  placed.flip = bit(!has_flip(placed.flip, Flip::diagonal), Flip::diagonal) |
                bit(!has_flip(placed.flip, Flip::vertical), Flip::horizontal) |
                bit(has_flip(placed.flip, Flip::horizontal), Flip::vertical);
  const Box box = placed.box;
  const Coord half = Coord::from_steps((box.width - box.height).steps() / 2);
  placed.box = {box.x + half, box.y - half, box.height, box.width};
}

std::int8_t residue_of(const Axis& axis, Coord position) {
  return static_cast<std::int8_t>((axis.raised(position.steps()) >> 16 & 0xFF) - 128);
}

}  // namespace

Turn::Turn(const Quad& quad) {
  const double left = quad.dest.x + quad.residue[0] / 256.0;
  const double top = quad.dest.y + quad.residue[1] / 256.0;
  width = quad.dest.width + (quad.residue[2] - quad.residue[0]) / 256.0;
  height = quad.dest.height + (quad.residue[3] - quad.residue[1]) / 256.0;
  center_x = left + width / 2;
  center_y = top + height / 2;
  const Rotation rotation(quad.degrees);
  cos = rotation.cos;
  sin = rotation.sin;
}

Rect Turn::bounds() const {
  const double half_width = (std::abs(cos) * width + std::abs(sin) * height) / 2;
  const double half_height = (std::abs(sin) * width + std::abs(cos) * height) / 2;
  const int left = floor_to_int(center_x - half_width);
  const int top = floor_to_int(center_y - half_height);
  return {left, top, ceil_to_int(center_x + half_width) - left,
          ceil_to_int(center_y + half_height) - top};
}

Box cells_in_view(const TileLayerData& layer, const DrawState& state, const Rect& pixels) {
  const Box view = state.projection.box_under(pixels);
  if (!state.effect) return view;
  // A regular tile has a texel for each pixel. No other has fewer than one for its whole box.
  const Coord texel = layer.regular ? 1 : std::max(layer.overhang.width, layer.overhang.height);
  return view.grown(texel * data_of(state.effect)->margin);
}

std::optional<Quad> project_turned(Placed placed, const DrawState& state, const Rect& area) {
  if (const int quarters = static_cast<int>(placed.degrees) / 90;
      placed.degrees == static_cast<float>(90 * quarters)) {
    for (int i = 0; i < quarters; ++i) turn_quarter(placed);
    placed.degrees = 0;
    std::optional<Quad> upright;
    project(placed, state, area, [&](const Quad& quad) { upright = quad; });
    return upright;
  }

  const auto& [x, y] = state.projection;
  const Box& box = placed.box;
  const std::int64_t left = x.edge(box.x.steps());
  const std::int64_t top = y.edge(box.y.steps());
  const std::int64_t width = x.edge(box.right().steps()) - left;
  const std::int64_t height = y.edge(box.bottom().steps()) - top;
  // A circle around it rules out whatever is too far away for its edges to fit an int.
  const std::int64_t radius = std::max(width, height) / 2 + std::min(width, height) / 4 + 4;
  if (left + width / 2 + radius < area.x || left + width / 2 - radius > area.right() ||
      top + height / 2 + radius < area.y || top + height / 2 - radius > area.bottom()) {
    return std::nullopt;
  }

  const Quad quad{placed.image,
                  placed.source,
                  {static_cast<int>(left), static_cast<int>(top), static_cast<int>(width),
                   static_cast<int>(height)},
                  modulate(placed.tint, state.tint),
                  placed.flip,
                  placed.degrees,
                  {residue_of(x, box.x), residue_of(y, box.y), residue_of(x, box.right()),
                   residue_of(y, box.bottom())},
                  over(state.flash, placed.flash)};
  const bool has_area = width * 256 + quad.residue[2] - quad.residue[0] > 0 &&
                        height * 256 + quad.residue[3] - quad.residue[1] > 0;
  return has_area ? std::optional(quad) : std::nullopt;
}

}  // namespace calque::detail
