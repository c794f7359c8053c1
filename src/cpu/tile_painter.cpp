#include "cpu/tile_painter.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "plan/placing.hpp"
#include "plan/region.hpp"

namespace calque::detail {

namespace {

/// Keeps neighbouring tile ids next to each other, and moves tilesets, flips and arts far apart.
constexpr std::uint64_t scatter(CellWord word, std::uint64_t art) {
  constexpr int id_bits = 19;
  constexpr std::uint64_t stride = 2531;  // a prime above the tile count of most tilesets
  return word + ((word >> id_bits) * 5 + art) * stride;
}

}  // namespace

TilePainter::TilePainter(const Kernels& kernels, StampCache& stamps)
    : kernels_(kernels),
      stamps_(stamps),
      shortcuts_(shortcut_count),
      unscaled_(std::size_t{max_run} * band_height + max_lanes) {
  pages_.reserve(max_columns);
}

int TilePainter::paint(const TileBatch& batch, Micros time, const Rect& part, TargetRows target,
                       Rows beneath) {
  time_ = time;
  if (!batch.enlarged) return compose(batch, part, target, beneath);

  const std::int32_t* columns = batch.columns.texels.data() + (part.x - batch.area.x);
  const std::int32_t* rows = batch.rows.texels.data() + (part.y - batch.area.y);
  const Rect texels{columns[0], rows[0], columns[part.width - 1] + 1 - columns[0],
                    rows[part.height - 1] + 1 - rows[0]};
  const TargetRows unscaled{unscaled_.data(), texels.width};
  const int tiles = compose(batch, texels, unscaled, beneath);
  for (int y = 0; y < part.height;) {
    const int top = y;
    while (y < part.height && rows[y] == rows[top]) ++y;
    kernels_.enlarge(target.from(0, top), unscaled.from(0, rows[top] - texels.y).pixels, columns,
                     {part.width, y - top});
  }
  return tiles;
}

int TilePainter::compose(const TileBatch& batch, const Rect& part, TargetRows target,
                         Rows beneath) {
  const std::span<const Strip> columns = batch.columns.between(part.x, part.right());
  const std::span<const Strip> rows = batch.rows.between(part.y, part.bottom());
  // Strips differ by at most one pixel. Take as many cells at once as the stamp cache can promise.
  const Size largest{columns.front().length + 1, rows.front().length + 1};
  const std::size_t layers = batch.layers.size();
  const std::size_t at_once = std::min(
      max_columns, StampCache::most_promised_pixels / (layers * StampCache::footprint(largest)));

  int tiles = 0;
  for (std::size_t first = 0; first < columns.size(); first += at_once) {
    const auto stacks = std::span(stacks_).first(std::min(at_once, columns.size() - first));
    take_columns(columns.subspan(first, stacks.size()), part);
    for (const Strip& row : rows) {
      stamps_.make_room(stacks.size() * layers, largest);
      if (std::exchange(generation_, stamps_.generation()) != stamps_.generation()) {
        std::ranges::fill(shortcuts_, Shortcut{});
      }

      const int top = std::max(row.start, part.y);
      const CellRow cells{target.from(0, top - part.y),
                          beneath.from(0, top - part.y),
                          std::min(row.end(), part.bottom()) - top,
                          top - row.start,
                          stamps_.pixels(),
                          stacks};
      const int shown = layers == 1 && beneath.pixels == target.pixels
                            ? blit_row(batch.layers.front(), row, cells)
                            : stack_row(batch, row, cells);
      if (top == row.start || &row == batch.rows.strips.data()) tiles += shown;
    }
  }
  return tiles;
}

void TilePainter::take_columns(std::span<const Strip> columns, const Rect& part) {
  pages_.clear();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Strip& column = columns[i];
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

/// Calls `visit(CellStack&, StampRef)` for each filled cell of a row. It walks a bit mask of them,
/// as a branch on each cell would often be mispredicted.
template <class Visit>
void TilePainter::for_each_stamp(const BatchLayer& layer, const Strip& row, Visit visit) {
  static_assert(CellPage::side == 32);
  // A strip has one of two lengths, which its lowest bit tells apart.
  const std::uint64_t row_art = layer.art * 4 + static_cast<std::uint64_t>(row.length & 1) * 2;
  const std::size_t row_start = CellPage::slot({0, row.cell});
  const int page_row = CellPage::around({0, row.cell}).y;
  Shortcut* const shortcuts = shortcuts_.data();
  for (const PageColumns& columns : pages_) {
    const CellPage* page = layer.tiles->cells.page({columns.page, page_row}).get();
    if (page == nullptr) continue;
    const CellWord* words = &page->words[row_start];
    hwy::Prefetch(words + CellPage::side);  // the next row
    hwy::Prefetch(words + CellPage::side * 3 / 2);

    std::uint32_t cells = kernels_.nonzero(words) & columns.shown;
    for (; cells != 0; cells &= cells - 1) {
      const auto cell = static_cast<std::size_t>(std::countr_zero(cells));
      const CellWord word = words[cell];
      CellStack& stack = stacks_[columns.stack_of[cell]];
      const std::uint64_t art = row_art + static_cast<std::uint64_t>(stack.stamp_width & 1);
      Shortcut& shortcut = shortcuts[scatter(word, art) % shortcut_count];
      if (shortcut.word != word || shortcut.art != art) [[unlikely]] {
        shortcut = {art, word, find_stamp(layer, word, {stack.stamp_width, row.length})};
      }
      visit(stack, shortcut.stamp);
    }
  }
}

/// These two paint a row of cells, and return how many tiles show in it.
int TilePainter::stack_row(const TileBatch& batch, const Strip& row, const CellRow& cells) {
  const auto stacks = std::span(stacks_).first(cells.cells.size());
  for (CellStack& stack : stacks) stack.clear();
  for (const BatchLayer& layer : batch.layers)
    for_each_stamp(layer, row, [](CellStack& stack, StampRef stamp) { stack.push(stamp); });
  int tiles = 0;
  for (CellStack& stack : stacks) tiles += stack.finish();
  kernels_.compose(cells);
  return tiles;
}

/// One layer over what is already painted has nothing to stack, and its empty cells cost nothing.
int TilePainter::blit_row(const BatchLayer& layer, const Strip& row, const CellRow& cells) {
  int tiles = 0;
  for_each_stamp(layer, row, [&](const CellStack& cell, StampRef stamp) {
    const Rows pixels{cells.stamp_pixels + offset_of(stamp), cell.stamp_width};
    kernels_.blit(cells.target.from(cell.x, 0), pixels.from(cell.skip, cells.skip),
                  {cell.width, cells.height}, coverage_of(stamp));
    tiles += stamp != 0 ? 1 : 0;
  });
  return tiles;
}

HWY_NOINLINE StampRef TilePainter::find_stamp(const BatchLayer& layer, CellWord word, Size size) {
  const std::optional<Placed> tile = place_cell(*layer.tiles, {}, word, time_);
  if (!tile) return 0;
  Quad quad{tile->image, tile->source, whole(size), layer.state->tint, tile->flip};
  quad.flash = layer.state->flash;
  return stamps_.find(quad, layer.state->filter).ref;
}

}  // namespace calque::detail
