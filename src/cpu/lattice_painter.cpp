#include "cpu/lattice_painter.hpp"

#include <algorithm>

#include "plan/quads.hpp"
#include "plan/region.hpp"

namespace calque::detail {

LatticePainter::LatticePainter(const Kernels& kernels, StampCache& stamps)
    : kernels_(kernels),
      stamps_(stamps),
      shortcuts_(shortcut_count),
      small_(std::size_t{max_run} * band_height + overread) {}

int LatticePainter::paint(const Lattice& lattice, Micros time, const Rect& part, TargetRows target,
                          Rows beneath) {
  time_ = time;
  if (!lattice.enlarged) return compose(lattice, part, target, beneath);

  const std::int32_t* columns = lattice.columns.texels.data() + (part.x - lattice.area.x);
  const std::int32_t* rows = lattice.rows.texels.data() + (part.y - lattice.area.y);
  const Rect texels{columns[0], rows[0], columns[part.width - 1] + 1 - columns[0],
                    rows[part.height - 1] + 1 - rows[0]};
  const TargetRows small{small_.data(), texels.width};
  const int tiles = compose(lattice, texels, small, beneath);
  for (int y = 0; y < part.height;) {
    const int top = y;
    while (y < part.height && rows[y] == rows[top]) ++y;
    kernels_.enlarge(target.from(0, top), small.from(0, rows[top] - texels.y).pixels, columns,
                     {part.width, y - top});
  }
  return tiles;
}

int LatticePainter::compose(const Lattice& lattice, const Rect& part, TargetRows target,
                            Rows beneath) {
  const std::span<const Lane> all_columns = lattice.columns.between(part.x, part.right());
  const std::span<const Lane> rows = lattice.rows.between(part.y, part.bottom());
  // Lanes differ by at most one pixel. Take as many cells at once as the stamp cache can promise.
  const Size largest{all_columns.front().length + 1, rows.front().length + 1};
  const std::size_t layers = lattice.layers.size();
  const std::size_t batch = std::min(
      max_columns, StampCache::pixel_capacity / 4 / (layers * StampCache::footprint(largest)));

  int tiles = 0;
  for (const Lane& row : rows) {
    const int top = std::max(row.start, part.y);
    const int height = std::min(row.end(), part.bottom()) - top;
    for (std::size_t first = 0; first < all_columns.size(); first += batch) {
      const auto columns = all_columns.subspan(first, std::min(batch, all_columns.size() - first));
      stamps_.make_room(columns.size() * layers, largest);
      if (std::exchange(generation_, stamps_.generation()) != stamps_.generation()) {
        std::ranges::fill(shortcuts_, Shortcut{});
      }

      const std::span<CellStack> stacks = std::span(stacks_).first(columns.size());
      for (std::size_t i = 0; i < columns.size(); ++i) {
        const int left = std::max(columns[i].start, part.x);
        CellStack& stack = stacks[i];
        stack.x = left - part.x;
        stack.width = std::min(columns[i].end(), part.right()) - left;
        stack.skip = left - columns[i].start;
        stack.stamp_width = columns[i].length;
        stack.count = 1;
        stack.stamps[0] = 0;
      }
      for (const LatticeLayer& layer : lattice.layers) stack_layer(layer, columns, row);
      int stacked = 0;
      for (CellStack& stack : stacks) {
        stack.stamps[stack.count] = stack.stamps[stack.count + 1] = 0;
        stacked += static_cast<int>(stack.count) - (stack.stamps[0] == 0 ? 1 : 0);
      }
      if (top == row.start || &row == lattice.rows.lanes.data()) tiles += stacked;

      kernels_.compose({target.from(0, top - part.y), beneath.from(0, top - part.y), height,
                        top - row.start, stamps_.pixels(), stacks});
    }
  }
  return tiles;
}

// Cells are too random for a processor to predict, so the loops over them have no branch on one.

std::span<const LatticePainter::Filled> LatticePainter::find_filled(const CellStore& cells,
                                                                    std::span<const Lane> columns,
                                                                    int row) {
  Filled* filled = filled_.data();
  for (std::uint32_t i = 0; i < columns.size();) {
    const GridPoint page_at = CellPage::around({columns[i].cell, row});
    const int page_start = page_at.x * CellPage::side;
    // Lanes follow the cells one by one, unless cells of no width lie between them.
    std::size_t end = std::min<std::size_t>(
        columns.size(), i + static_cast<unsigned>(page_start + CellPage::side - columns[i].cell));
    while (columns[end - 1].cell >= page_start + CellPage::side) --end;

    if (const CellPage* page = cells.page(page_at).get()) {
      const CellWord* words = &page->words[CellPage::slot({0, row})];
      __builtin_prefetch(words + CellPage::side);  // the next row
      __builtin_prefetch(words + CellPage::side * 3 / 2);
#pragma GCC unroll 4
      for (; i < end; ++i) {
        const CellWord word = words[columns[i].cell - page_start];
        *filled = {word, i};
        filled += word != 0 ? 1 : 0;
      }
    }
    i = static_cast<std::uint32_t>(end);
  }
  return {filled_.data(), filled};
}

void LatticePainter::stack_layer(const LatticeLayer& layer, std::span<const Lane> columns,
                                 const Lane& row) {
  // A lane has one of two lengths, which its lowest bit tells apart.
  const std::uint64_t row_look = layer.look * 4 + static_cast<std::uint64_t>(row.length & 1) * 2;
  Shortcut* const shortcuts = shortcuts_.data();
  for (const auto [word, column] : find_filled(layer.tiles->cells, columns, row.cell)) {
    CellStack& stack = stacks_[column];
    const std::uint64_t look = row_look + static_cast<std::uint64_t>(stack.stamp_width & 1);
    // Ids stay neighbours; tilesets, flips and looks move them far apart.
    Shortcut& shortcut = shortcuts[(word + ((word >> 19) * 5 + look) * 2531) % shortcut_count];
    if (shortcut.word != word || shortcut.look != look) [[unlikely]] {
      shortcut = {look, word, find_stamp(layer, word, {stack.stamp_width, row.length})};
    }
    const StampRef stamp = shortcut.stamp;
    const std::uint32_t at = coverage_of(stamp) == Coverage::opaque ? 0 : stack.count;
    stack.stamps[at] = stamp;
    stack.count = at + (stamp != 0 ? 1 : 0);
  }
}

[[gnu::noinline]] StampRef LatticePainter::find_stamp(const LatticeLayer& layer, CellWord word,
                                                      Size size) {
  const std::optional<Placed> tile = place_cell(*layer.tiles, {}, word, time_);
  if (!tile) return 0;
  const Quad quad{tile->image, tile->source, whole(size), layer.state->tint, tile->flip};
  return stamps_.find(quad, layer.state->filter).ref;
}

}  // namespace calque::detail
