#include "cpu/lattice_painter.hpp"

#include <algorithm>
#include <bit>

#include "plan/quads.hpp"
#include "plan/region.hpp"

namespace calque::detail {

LatticePainter::LatticePainter(const Kernels& kernels, StampCache& stamps)
    : kernels_(kernels),
      stamps_(stamps),
      shortcuts_(shortcut_count),
      small_(std::size_t{max_run} * band_height + overread) {
  pages_.reserve(max_columns);
}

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
  const std::span<const Lane> columns = lattice.columns.between(part.x, part.right());
  const std::span<const Lane> rows = lattice.rows.between(part.y, part.bottom());
  // Lanes differ by at most one pixel. Take as many cells at once as the stamp cache can promise.
  const Size largest{columns.front().length + 1, rows.front().length + 1};
  const std::size_t layers = lattice.layers.size();
  const std::size_t batch = std::min(
      max_columns, StampCache::pixel_capacity / 4 / (layers * StampCache::footprint(largest)));

  int tiles = 0;
  for (std::size_t first = 0; first < columns.size(); first += batch) {
    const auto stacks = std::span(stacks_).first(std::min(batch, columns.size() - first));
    take_columns(columns.subspan(first, stacks.size()), part);
    for (const Lane& row : rows) {
      stamps_.make_room(stacks.size() * layers, largest);
      if (std::exchange(generation_, stamps_.generation()) != stamps_.generation()) {
        std::ranges::fill(shortcuts_, Shortcut{});
      }

      for (CellStack& stack : stacks) stack.clear();
      for (const LatticeLayer& layer : lattice.layers) stack_layer(layer, row);
      int stacked = 0;
      for (CellStack& stack : stacks) stacked += stack.finish();

      const int top = std::max(row.start, part.y);
      const int height = std::min(row.end(), part.bottom()) - top;
      if (top == row.start || &row == lattice.rows.lanes.data()) tiles += stacked;
      kernels_.compose({target.from(0, top - part.y), beneath.from(0, top - part.y), height,
                        top - row.start, stamps_.pixels(), stacks});
    }
  }
  return tiles;
}

void LatticePainter::take_columns(std::span<const Lane> columns, const Rect& part) {
  pages_.clear();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Lane& column = columns[i];
    const int left = std::max(column.start, part.x);
    CellStack& stack = stacks_[i];
    stack.x = left - part.x;
    stack.width = std::min(column.end(), part.right()) - left;
    stack.skip = left - column.start;
    stack.stamp_width = column.length;

    const int page = CellPage::around({column.cell, 0}).x;
    const std::size_t cell = CellPage::slot({column.cell, 0});
    if (pages_.empty() || pages_.back().page != page) pages_.push_back({page});
    pages_.back().shown |= 1U << cell;
    pages_.back().stack_of[cell] = static_cast<std::uint8_t>(i);
  }
}

/// No processor could predict which cells are empty, so it follows the bits of the others.
void LatticePainter::stack_layer(const LatticeLayer& layer, const Lane& row) {
  static_assert(CellPage::side == 32);
  // A lane has one of two lengths, which its lowest bit tells apart.
  const std::uint64_t row_look = layer.look * 4 + static_cast<std::uint64_t>(row.length & 1) * 2;
  const std::size_t row_start = CellPage::slot({0, row.cell});
  const int page_row = CellPage::around({0, row.cell}).y;
  Shortcut* const shortcuts = shortcuts_.data();
  for (const PageColumns& columns : pages_) {
    const CellPage* page = layer.tiles->cells.page({columns.page, page_row}).get();
    if (page == nullptr) continue;
    const CellWord* words = &page->words[row_start];
    __builtin_prefetch(words + CellPage::side);  // the next row
    __builtin_prefetch(words + CellPage::side * 3 / 2);

    std::uint32_t cells = kernels_.nonzero(words) & columns.shown;
    for (; cells != 0; cells &= cells - 1) {
      const auto cell = static_cast<std::size_t>(std::countr_zero(cells));
      const CellWord word = words[cell];
      CellStack& stack = stacks_[columns.stack_of[cell]];
      const std::uint64_t look = row_look + static_cast<std::uint64_t>(stack.stamp_width & 1);
      // Ids stay neighbours; tilesets, flips and looks move them far apart.
      Shortcut& shortcut = shortcuts[(word + ((word >> 19) * 5 + look) * 2531) % shortcut_count];
      if (shortcut.word != word || shortcut.look != look) [[unlikely]] {
        shortcut = {look, word, find_stamp(layer, word, {stack.stamp_width, row.length})};
      }
      stack.push(shortcut.stamp);
    }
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
