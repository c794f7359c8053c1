#include "cpu/tile_batch.hpp"

#include <algorithm>

#include "cpu/stamp_cache.hpp"

namespace calque::detail {

namespace {

/// The pixel contract's texel, u = ((2i + 1) * texels - 1) / (2 * pixels), for one pixel after
/// another of a tile that is enlarged.
class TexelStepper {
 public:
  TexelStepper(int texels, int pixels, int first_pixel) : divisor_(2 * pixels), step_(2 * texels) {
    const int start = (2 * first_pixel + 1) * texels - 1;
    texel_ = start / divisor_;
    remainder_ = start % divisor_;
  }

  int next() {
    const int texel = texel_;
    remainder_ += step_;
    const bool carry = remainder_ >= divisor_;
    remainder_ -= carry ? divisor_ : 0;
    texel_ += carry ? 1 : 0;
    return texel;
  }

 private:
  int divisor_;
  int step_;
  int texel_;
  int remainder_;
};

/// Where cells fall on one axis of the screen.
struct CellAxis {
  Axis axis;
  std::int64_t origin;
  std::int64_t pitch;

  std::int64_t edge(std::int64_t cell) const { return axis.edge(origin + cell * pitch); }
  std::int64_t cell_under(int pixel) const {
    return floor_div(axis.position_under(pixel) - origin, pitch);
  }
  int texels() const { return static_cast<int>(pitch / Coord::steps_per_pixel); }

  friend bool operator==(const CellAxis&, const CellAxis&) = default;
};

CellAxis column_axis(const TileLayerData& layer, const DrawState& state) {
  return {state.projection.x, layer.layout.origin.x, layer.layout.size.x};
}

CellAxis row_axis(const TileLayerData& layer, const DrawState& state) {
  return {state.projection.y, layer.layout.origin.y, layer.layout.size.y};
}

/// The pixels of cells [first, last) within [from, to), as a start and a length.
std::pair<int, int> pixels_of(const CellAxis& cells, int first, int last, int from, int to) {
  const std::int64_t first_seen = std::max<std::int64_t>(first, cells.cell_under(from));
  const std::int64_t last_seen = std::min<std::int64_t>(last, cells.cell_under(to - 1) + 1);
  if (first_seen >= last_seen) return {};
  const auto start = static_cast<int>(std::max<std::int64_t>(cells.edge(first_seen), from));
  return {start, static_cast<int>(std::min<std::int64_t>(cells.edge(last_seen), to)) - start};
}

void lay_out_axis(BatchAxis& out, const CellAxis& cells, int from, int to, bool enlarged) {
  out.strips.clear();
  out.texels.clear();
  std::int64_t cell = cells.cell_under(from);
  for (int pixel = from; pixel < to; ++cell) {
    if (cells.edge(cell + 1) <= pixel) cell = cells.cell_under(pixel);  // past cells of no width
    const auto start = static_cast<int>(cells.edge(cell));
    const auto end = static_cast<int>(cells.edge(cell + 1));
    Strip strip{static_cast<int>(cell), start, end - start};
    if (enlarged) {
      TexelStepper stepper(cells.texels(), strip.length, pixel - start);
      strip.start = static_cast<int>(out.strips.size()) * cells.texels();
      strip.length = cells.texels();
      for (; pixel < std::min(end, to); ++pixel) out.texels.push_back(strip.start + stepper.next());
    }
    out.strips.push_back(strip);
    pixel = end;
  }
  out.strips.settle();
  out.texels.settle();
}

/// Whether a cell still fits a stamp at this zoom.
bool stamps_fit(const TileLayerData& layer, std::int64_t zoom) {
  const int side = std::max(layer.grid.cell_size.width, layer.grid.cell_size.height);
  return side * zoom <= StampCache::max_side * unit_zoom;
}

}  // namespace

std::span<const Strip> BatchAxis::between(int from, int to) const {
  // Strips are all but equally long, so a guess beats a search.
  const auto strip_under = [this](int position) {
    const int start = strips.front().start;
    auto strip =
        strips.begin() + (position - start) * std::ssize(strips) / (strips.back().end() - start);
    while (strip->end() <= position) ++strip;
    while (strip->start > position) --strip;
    return strip;
  };
  return {strip_under(from), strip_under(to - 1) + 1};
}

Rect covered_area(const TileLayerData& layer, const DrawState& state) {
  const Rect& cells = layer.bounds;
  const Rect& clip = state.clip;
  const auto [x, width] =
      pixels_of(column_axis(layer, state), cells.x, cells.right(), clip.x, clip.right());
  const auto [y, height] =
      pixels_of(row_axis(layer, state), cells.y, cells.bottom(), clip.y, clip.bottom());
  return {x, y, width, height};
}

bool TileBatch::suits(const Draw& draw) {
  const TileLayerData* layer = draw.tiles();
  return layer != nullptr && layer->regular && !draw.state.sorted && !draw.state.effect &&
         draw.state.blend == Blend::normal && stamps_fit(*layer, draw.state.projection.x.zoom);
}

bool TileBatch::accepts(const Draw& draw) const {
  const auto& [tiles, state, art] = layers.front();
  return layers.size() < CellStack::max_layers && state->clip == draw.state.clip &&
         state->filter == draw.state.filter &&
         column_axis(*tiles, *state) == column_axis(*draw.tiles(), draw.state) &&
         row_axis(*tiles, *state) == row_axis(*draw.tiles(), draw.state);
}

void TileBatch::lay_out(const Rect& view, bool on_background) {
  area = {};
  for (const BatchLayer& layer : layers) {
    area = unite(area, intersect(covered_area(*layer.tiles, *layer.state), view));
  }
  const auto& [tiles, state, art] = layers.front();
  enlarged =
      on_background && state->projection.x.zoom > unit_zoom && state->filter == Filter::nearest;
  lay_out_axis(columns, column_axis(*tiles, *state), area.x, area.right(), enlarged);
  lay_out_axis(rows, row_axis(*tiles, *state), area.y, area.bottom(), enlarged);
  layers.settle();
}

}  // namespace calque::detail
