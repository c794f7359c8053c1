#include "cpu/cell_lister.hpp"

#include "plan/cell_walk.hpp"
#include "plan/placing.hpp"

namespace calque::detail {

namespace {

/// Which of a tile's four sizes this is.
constexpr std::size_t size_index(Size size) {
  return static_cast<std::size_t>((size.width & 1) + 2 * (size.height & 1));
}

/// Keeps neighbouring tile ids next to each other, and moves tilesets and flips apart.
constexpr std::uint32_t place_of(CellWord word) {
  constexpr int id_bits = 19;
  constexpr std::uint32_t odd_stride = 149;
  return word + (word >> id_bits) * odd_stride;
}

/// For a box that is near the view.
Rect pixels_under(const Box& box, const Projection& projection) {
  const std::int64_t left = projection.x.edge(box.x.steps());
  const std::int64_t top = projection.y.edge(box.y.steps());
  return {static_cast<int>(left), static_cast<int>(top),
          static_cast<int>(projection.x.edge(box.right().steps()) - left),
          static_cast<int>(projection.y.edge(box.bottom().steps()) - top)};
}

}  // namespace

HWY_NOINLINE void CellLister::look_up(const Draw& draw, GridPoint at, CellWord word,
                                      KnownCell& known, PieceList& pieces) const {
  const TileLayerData& tiles = *draw.tiles();
  const std::optional<Placed> placed = place_cell(tiles, at, word, time_);
  if (!placed) return;
  project(*placed, draw.state, area_, [&](const Quad& quad) {
    const std::size_t before = pieces.size();
    pieces.add(quad, draw.state);
    if (pieces.size() == before || placed->degrees != 0) return;
    if (known.draw != draw_count_ || known.word != word) {
      known = {draw_count_, word, placed->box.moved(-tiles.layout.corner(at)), {}};
    }
    known.styles[size_index(quad.dest.size())] = pieces.latest_shared_style();
  });
}

HWY_FLATTEN void CellLister::add(const Draw& draw, Micros time, const Rect& view,
                                 PieceList& pieces) {
  const TileLayerData& tiles = *draw.tiles();
  const DrawState& state = draw.state;
  const Rect area = intersect(view, state.clip);
  if (area.empty()) return;
  const bool is_clipped = area != view;
  const bool may_hide = state.blend == Blend::normal && alpha_of(state.tint) == 255;
  const std::uint64_t serial = ++draw_count_;

  time_ = time;
  area_ = area;
  const Layout layout = tiles.layout;
  const Projection projection = state.projection;
  for_each_cell(tiles, cells_in_view(tiles, state, area), [&](GridPoint at, CellWord word) {
    KnownCell& known = known_[place_of(word) % known_.size()];
    if (known.draw != serial || known.word != word) return look_up(draw, at, word, known, pieces);
    const Rect dest = pixels_under(known.box.moved(layout.corner(at)), projection);
    if (intersect(dest, area).empty()) return;
    const std::optional<std::uint32_t> style = known.styles[size_index(dest.size())];
    if (!style || (is_clipped && !encloses(area, dest)))
      return look_up(draw, at, word, known, pieces);
    pieces.add_again(*style, dest, opaque_white, may_hide);
  });
}

}  // namespace calque::detail
