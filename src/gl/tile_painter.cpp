#include "gl/tile_painter.hpp"

#include <algorithm>
#include <cmath>

#include "gl/walk_formula.hpp"

namespace calque::detail::gl {

namespace {

/// A layer no larger than this is not worth a call of its own.
constexpr int max_batched_cells = 16;
constexpr int max_cells_side = 2048;
/// The grid shader copies each tile, which is worth it for small ones.
constexpr int max_grid_cell = 256;
/// With these, the grid shader's positions fit 16.16 fixed point.
constexpr int max_grid_pitch = 4096;
constexpr int max_grid_view = 16384;

bool shares_grid_call(const Draw& first, const Draw& next) {
  const TileLayerData* layer = next.tiles();
  DrawState state = next.state;
  state.tint = first.state.tint;
  return layer != nullptr && layer->regular && state == first.state &&
         state.blend == Blend::normal && layer->grid.cell_size == first.tiles()->grid.cell_size &&
         layer->grid.origin == first.tiles()->grid.origin;
}

/// The most cells that a draw can show of a view, wherever the camera goes: a texture that is sized
/// for this does not grow, and upload everything again, as the view leaves the edge of a map.
Size most_cells_in_view(const Draw& draw, const Rect& pixels) {
  const TileLayerData& layer = *draw.tiles();
  const Box view = draw.state.projection.box_under(intersect(pixels, draw.state.clip));
  const auto length = [](std::int64_t steps) { return std::abs(static_cast<double>(steps)); };
  const double width = length((view.width + layer.overhang.width).steps());
  const double height = length((view.height + layer.overhang.height).steps());
  const Layout::Steps column = layer.layout.per_column;
  const Layout::Steps row = layer.layout.per_row;
  const double cell_area = length(column.x * row.y - column.y * row.x);
  const auto count = [&](Layout::Steps across, int in_layer) {
    const double cells = (width * length(across.y) + height * length(across.x)) / cell_area + 2;
    return static_cast<int>(std::min<double>(cells, std::clamp(in_layer, 64, max_cells_side)));
  };
  return {count(row, layer.bounds.width), count(column, layer.bounds.height)};
}

/// Whether every position in the range, counted from its first cell, fits 32 bits of steps.
bool fits_walk(const TileLayerData& layer, const Rect& range) {
  const auto size = [](Layout::Steps steps) { return std::abs(steps.x) + std::abs(steps.y); };
  return range.width * size(layer.layout.per_column) + range.height * size(layer.layout.per_row) +
             size({layer.overhang.width.steps(), layer.overhang.height.steps()}) <
         1 << 30;
}

/// The projection of positions that count from a cell's corner, before any stagger.
Projection from_corner(const Draw& draw, GridPoint cell) {
  Layout layout = draw.tiles()->layout;
  layout.shift = {};
  const Point corner = layout.corner(cell);
  Projection moved = draw.state.projection;
  moved.x.bias = moved.x.raised(corner.x.steps());
  moved.y.bias = moved.y.raised(corner.y.steps());
  return moved;
}

}  // namespace

std::size_t TilePainter::draw(std::span<const Draw> draws, Micros time, const Rect& area) {
  const Draw& first = draws.front();
  if (first.state.effect || detail::area(first.tiles()->bounds) <= max_batched_cells) return 0;
  if (!suits_grid(first, area)) return draw_quads(first, time, area) ? 1 : 0;
  std::size_t count = 1;
  while (count < std::min(draws.size(), CellTexture::max_layers) &&
         shares_grid_call(draws.front(), draws[count])) {
    ++count;
  }
  return draw_grid(draws.first(count), time, area) ? count : 0;
}

void TilePainter::free_unused() {
  for (auto& [key, pool] : pools_) {
    std::erase_if(pool.all, [&](const CellTexture& texture) {
      return gl_.stale(texture.last_used()) || texture.abandoned();
    });
  }
  std::erase_if(pools_, [](const auto& entry) { return entry.second.all.empty(); });
}

bool TilePainter::suits_grid(const Draw& draw, const Rect& area) const {
  const Size cell = draw.tiles()->grid.cell_size;
  const int longest = std::max(cell.width, cell.height);
  return draw.tiles()->regular && draw.state.filter == Filter::nearest && draw.state.flash == 0 &&
         longest <= std::min(max_grid_cell, atlas_.side()) &&
         longest * draw.state.projection.x.zoom <= max_grid_pitch * unit_zoom &&
         std::max(area.width, area.height) <= max_grid_view;
}

bool TilePainter::draw_grid(std::span<const Draw> layers, Micros time, const Rect& area) {
  const DrawState& state = layers.front().state;
  const Box view = state.projection.box_under(area);
  ShaderVariant variant{.shader = Shader::tile_grid,
                        .any_scale = state.projection.x.zoom % unit_zoom != 0,
                        .layers = static_cast<int>(layers.size())};
  Rect range;
  std::array<Pixel, CellTexture::max_layers> tints{};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const CellWalk walk(*layers[i].tiles(), view);
    if (walk.sparse()) return false;
    range = unite(range, walk.range());
    tints[i] = layers[i].state.tint;
    variant.tinted |= tints[i] != opaque_white;
  }
  if (range.empty()) return true;

  const TileLayerData& layer = *layers.front().tiles();
  const auto [x, y] = from_corner(layers.front(), {range.x, range.y});
  const auto left = static_cast<int>(x.edge(0));
  const auto top = static_cast<int>(y.edge(0));
  const Rect covered = intersect(
      area, {left, top, static_cast<int>(x.edge(range.width * layer.layout.size.x)) - left,
             static_cast<int>(y.edge(range.height * layer.layout.size.y)) - top});
  if (covered.empty()) return true;
  const CellTexture* texture = texture_for(layers, TileFormat::pixels, time, range);
  if (texture == nullptr) return false;

  const bool first = state.blend == Blend::normal && calls_.can_replace_clear(covered);
  const Pixel background = first ? calls_.background() : 0;
  calls_.add(
      {variant, first ? std::nullopt : std::optional(state.blend), covered, {}, texture->name()});
  const Size cell = layer.grid.cell_size;
  texture->locate(calls_, range);
  calls_.set(Uniform::origin, left, top, x.bias >> 8 & 0xFFFF, y.bias >> 8 & 0xFFFF);
  calls_.set(Uniform::tile_size, cell.width, cell.height);
  calls_.set(Uniform::pitch, cell.width * x.zoom, cell.height * y.zoom);
  calls_.set(Uniform::colors, tints[0], tints[1], tints[2], tints[3]);
  calls_.set(Uniform::background, background);
  return true;
}

bool TilePainter::draw_quads(const Draw& draw, Micros time, const Rect& area) {
  const TileLayerData& layer = *draw.tiles();
  const CellWalk walk(layer, draw.state.projection.box_under(area));
  const Rect& range = walk.range();
  if (range.empty()) return true;
  DrawState state = draw.state;
  state.projection = from_corner(draw, {range.x, range.y});
  if (walk.sparse() || calls_.needs_backdrop(state.blend) || !fits_walk(layer, range) ||
      !fits_shader(state.projection)) {
    return false;
  }
  const CellTexture* texture = texture_for({&draw, 1}, TileFormat::instance, time, range);
  if (texture == nullptr) return false;

  const auto [first, step, odd_run, two_runs, run_length, run_count] =
      WalkFormula(walk, layer.grid.orientation);
  const Layout& layout = layer.layout;
  const Vertices vertices{.count = static_cast<std::size_t>(6 * run_length * run_count)};
  calls_.add_projected({texture->features(), state.blend, area, vertices, texture->name()}, state);
  texture->locate(calls_, range);
  calls_.set(Uniform::cell_range, range.width, range.height, run_length);
  calls_.set(Uniform::walk, first.x, first.y, step.x, step.y);
  calls_.set(Uniform::run_steps, odd_run.x, odd_run.y, two_runs.x, two_runs.y);
  calls_.set(Uniform::cell_steps, layout.per_column.x, layout.per_column.y, layout.per_row.x,
             layout.per_row.y);
  calls_.set(Uniform::stagger, layout.shift.x, layout.shift.y, layout.shifts_columns ? 1 : 0,
             layout.shifted({range.x, range.y}) ? 0 : 1);
  return true;
}

const CellTexture* TilePainter::texture_for(std::span<const Draw> layers, TileFormat format,
                                            Micros time, const Rect& range) {
  const int limit = std::min(max_cells_side, atlas_.side());
  if (std::max(range.width, range.height) > limit - CellPage::side + 1) return nullptr;
  Size cells = range.size();
  for (const Draw& layer : layers) {
    const Size most = most_cells_in_view(layer, calls_.pixels());
    cells = {std::max(cells.width, most.width), std::max(cells.height, most.height)};
  }
  const Size wanted = CellTexture::size_for(cells);
  const Size size{std::min(wanted.width, limit), std::min(wanted.height, limit)};

  Key key{format, {}};
  std::ranges::transform(layers, key.second.begin(),
                         [](const Draw& draw) { return draw.tiles()->tileset_list.get(); });
  Pool& pool = pools_[key];
  if (std::exchange(pool.last_used, gl_.frame) != gl_.frame) pool.in_use = 0;
  if (pool.in_use == pool.all.size()) pool.all.emplace_back(gl_, atlas_, layers, format);
  CellTexture& texture = pool.all[pool.in_use++];
  gl_.stats.quads += texture.update(layers, time, size, range);
  return &texture;
}

}  // namespace calque::detail::gl
