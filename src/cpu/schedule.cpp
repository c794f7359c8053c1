#include "cpu/schedule.hpp"

#include "plan/pieces.hpp"
#include "plan/prefetch.hpp"

namespace calque::detail {

namespace {

bool covers(const Quad& quad, const Rect& view) {
  if (quad.degrees == 0) return encloses(quad.dest, view);
  const auto covers_row = [&, edges = TurnedEdges(Turn(quad))](int y) {
    return edges.row(y, {view.x, view.right()}) == Span{0, view.width};
  };
  return covers_row(view.y - 1) && covers_row(view.bottom());  // it is convex
}

/// Whether a draw is one picture that leaves nothing of `view` to be seen.
bool hides_view(const Draw& draw, const Rect& view, const Plan& plan) {
  const DrawState& state = draw.state;
  if (state.blend != Blend::normal || state.sorted || !encloses(state.clip, view)) return false;
  std::optional<Placed> placed;
  if (const auto* inner = std::get_if<InnerFrame>(&draw.content)) {
    placed = plan.place(*inner, state);
  } else if (const auto* picture = std::get_if<LonePicture>(&draw.content);
             picture != nullptr && !state.effect) {
    placed = place_picture(*picture);
  }
  bool hides = false;
  if (placed && placed->image->known_opaque) {
    project(*placed, state, view,
            [&](const Quad& quad) { hides = alpha_of(quad.tint) == 255 && covers(quad, view); });
  }
  return hides;
}

}  // namespace

void Schedule::end_frame() {
  ++frame_number_;
  art_numbers_.end_frame();
}

void Schedule::build(const FrameData& frame, const Rect& view, Plan& plan) {
  frame_ = &frame;
  view_ = view;
  stop_count_ = 0;
  pieces_.reset(view);

  for (std::span<const Draw> rest = visible_draws(plan); !rest.empty();) {
    prefetch_sprites(rest);
    const Draw& draw = rest.front();
    const std::size_t group = sorted_group_size(rest);
    if (group > 0) {
      sorter_.sort(rest.first(group), frame.time, view, plan);
      sorter_.for_each(
          [&](const auto& piece, const DrawState& state) { pieces_.add(piece, state); });
    } else if (TileBatch::suits(draw)) {
      add_to_batch(draw);
    } else if (CellLister::suits(draw)) {
      cells_.add(draw, frame.time, view, pieces_);
    } else if (SpriteLister::suits(draw)) {
      sprites_.add(draw, frame.time, view, pieces_);
    } else {
      add_pieces(draw, plan);
    }
    rest = rest.subspan(std::max<std::size_t>(group, 1));
  }

  for (std::size_t i = 0; i < stop_count_; ++i) {
    TileBatch& batch = stops_[i].batch;
    batch.lay_out(view, i == 0 && stops_[i].fence == 0);
    for (BatchLayer& layer : batch.layers)
      layer.art = art_numbers_.number(layer, batch.enlarged, frame.time);
  }
  pieces_.sort_into_bands();
}

/// From the last one that hides all before it.
std::span<const Draw> Schedule::visible_draws(Plan& plan) {
  const std::span<const Draw> draws = frame_->draws;
  std::size_t count = draws.size();
  while (count > 0 && !hides_view(draws[count - 1], view_, plan)) --count;
  hides_background_ = count > 0;
  return draws.subspan(hides_background_ ? count - 1 : 0);
}

// Flattened, so that a quad stays in registers from its record to its list.
HWY_FLATTEN void Schedule::add_pieces(const Draw& draw, Plan& plan) {
  for_each_piece(draw, frame_->time, view_, plan,
                 [&](const auto& piece, auto /*sort_y*/) { pieces_.add(piece, draw.state); });
}

void Schedule::add_to_batch(const Draw& draw) {
  const TileLayerData& tiles = *draw.tiles();
  if (tiles.cells.page_count() == 0 || intersect(covered_area(tiles, draw.state), view_).empty()) {
    return;
  }
  const std::uint32_t fence = pieces_.fence();
  const bool joins = stop_count_ > 0 && stops_[stop_count_ - 1].fence == fence &&
                     stops_[stop_count_ - 1].batch.accepts(draw);
  if (!joins) {
    if (stop_count_ == stops_.size()) stops_.emplace_back();
    Stop& stop = stops_[stop_count_++];
    stop.fence = fence;
    stop.batch.layers.clear();
  }
  stops_[stop_count_ - 1].batch.layers.push_back({&tiles, &draw.state});
}

int Schedule::step_count() const {
  int steps = 0;
  std::size_t painted = 0;
  for (const Stop& stop : stops()) {
    steps += stop.fence > painted ? 2 : 1;
    painted = stop.fence;
  }
  return steps + (pieces_.styles().size() > painted ? 1 : 0);
}

}  // namespace calque::detail
