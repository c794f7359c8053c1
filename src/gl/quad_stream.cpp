#include "gl/quad_stream.hpp"

#include <algorithm>

namespace calque::detail::gl {

namespace {

constexpr std::size_t max_batch = 16384;
/// Each quad that needs a backdrop is tested against all others in its batch.
constexpr std::size_t max_backdrop_batch = 256;

bool is_vast(const Rect& dest) {
  constexpr int reach = 1 << 21;
  return !encloses({-reach, -reach, 2 * reach, 2 * reach},
                   {dest.x, dest.y, std::max(dest.width, 1), std::max(dest.height, 1)});
}

/// The box that the default projection takes to the quad's place, or, for a vast one, the box that
/// a zoom of 256 does.
Box box_of(const Quad& quad, bool vast) {
  const auto steps = [vast](int pixels, int residue) {
    return Coord::from_steps(vast ? pixels : pixels * Coord::steps_per_pixel + residue);
  };
  const auto [left, top, right, bottom] = quad.residue;
  return {steps(quad.dest.x, left), steps(quad.dest.y, top), steps(quad.dest.width, right - left),
          steps(quad.dest.height, bottom - top)};
}

}  // namespace

void QuadStream::add(const Quad& quad, const DrawState& state) {
  const Batch batch{state.clip, state.blend, state.filter, is_vast(quad.dest)};
  const Rect bounds = intersect(quad.bounds(), intersect(state.clip, painter_.pixels()));
  if (bounds.empty()) return;
  const bool backdrop = needs_backdrop(state.blend, painter_.background());
  if (batch != batch_ || instances_.size() == (backdrop ? max_backdrop_batch : max_batch) ||
      (backdrop && overlaps_batch(bounds))) {
    flush();
  }

  batch_ = batch;
  turned_ |= quad.degrees != 0;
  touched_ = unite(touched_, bounds);
  if (backdrop) bounds_.push_back(bounds);
  instances_.emplace_back(
      Placed{quad.image, quad.source, box_of(quad, batch.vast), quad.tint, quad.flip, quad.degrees},
      *atlas_.plot_of(*quad.image));
}

void QuadStream::flush() {
  if (instances_.empty()) return;
  DrawState state{.projection = {}, .clip = {}, .blend = batch_.blend, .filter = batch_.filter};
  if (batch_.vast)
    state.projection.x = state.projection.y = {unit_zoom * Coord::steps_per_pixel, 0};
  painter_.blend_quads({.turned = turned_}, state, touched_);
  buffer_.replace(instances_.data(), instances_.size());
  buffer_.draw(instances_.size());
  gl_.stats.quads += std::ssize(instances_);
  clear();
}

void QuadStream::clear() {
  instances_.clear();
  bounds_.clear();
  turned_ = false;
  touched_ = {};
}

bool QuadStream::overlaps_batch(const Rect& bounds) const {
  return std::ranges::any_of(bounds_,
                             [&](const Rect& other) { return !intersect(other, bounds).empty(); });
}

}  // namespace calque::detail::gl
