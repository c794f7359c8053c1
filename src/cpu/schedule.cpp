#include "cpu/schedule.hpp"

#include "plan/quads.hpp"

namespace calque::detail {

// Flattened, so that a quad stays in registers from its record to its list.
[[gnu::flatten]] void Schedule::build(const FrameData& frame, const Rect& view) {
  frame_ = &frame;
  view_ = view;
  stop_count_ = 0;
  quads_.reset(view);

  for (std::span<const Draw> rest = frame.draws; !rest.empty();) {
    const Draw& draw = rest.front();
    const std::size_t group = sorted_group_size(rest);
    if (group > 0) {
      sorter_.sort(rest.first(group), frame.time, view);
      sorter_.for_each([&](const Quad& quad, const DrawState& state) { quads_.add(quad, state); });
    } else if (Lattice::suits(draw)) {
      add_to_lattice(draw);
    } else {
      for_each_quad(draw, frame.time, view,
                    [&](const Quad& quad, auto /*sort_y*/) { quads_.add(quad, draw.state); });
    }
    rest = rest.subspan(std::max<std::size_t>(group, 1));
  }

  looks_.begin_frame(frame.time);
  for (std::size_t i = 0; i < stop_count_; ++i) {
    Lattice& lattice = stops_[i].lattice;
    lattice.lay_out(view, i == 0 && stops_[i].fence == 0);
    for (LatticeLayer& layer : lattice.layers) layer.look = looks_.number(layer, lattice.enlarged);
  }
  looks_.end_frame();
  quads_.sort_into_bands();
}

void Schedule::add_to_lattice(const Draw& draw) {
  const TileLayerData& tiles = *draw.tiles();
  if (tiles.cells.page_count() == 0 || intersect(covered_area(tiles, draw.state), view_).empty()) {
    return;
  }
  const std::uint32_t fence = quads_.fence();
  const bool joins = stop_count_ > 0 && stops_[stop_count_ - 1].fence == fence &&
                     stops_[stop_count_ - 1].lattice.accepts(draw);
  if (!joins) {
    if (stop_count_ == stops_.size()) stops_.emplace_back();
    Stop& stop = stops_[stop_count_++];
    stop.fence = fence;
    stop.lattice.layers.clear();
  }
  stops_[stop_count_ - 1].lattice.layers.push_back({&tiles, &draw.state});
}

int Schedule::pass_count() const {
  int passes = 0;
  std::size_t painted = 0;
  for (const Stop& stop : stops()) {
    passes += stop.fence > painted ? 2 : 1;
    painted = stop.fence;
  }
  return passes + (quads_.motifs().size() > painted ? 1 : 0);
}

}  // namespace calque::detail
