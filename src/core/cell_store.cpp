#include "core/cell_store.hpp"

#include <algorithm>

#include "core/rects.hpp"

namespace calque::detail {

namespace {
constinit const Shared<CellPage> no_page;
}

std::size_t CellStore::position_of(GridPoint at) const {
  const auto found = std::ranges::partition_point(blocks_, [at](const PlacedBlock& placed) {
    return placed.at.y != at.y ? placed.at.y < at.y : placed.at.x < at.x;
  });
  return static_cast<std::size_t>(found - blocks_.begin());
}

const Shared<CellPage>& CellStore::page(GridPoint at) const {
  const GridPoint block_at = Block::around(at);
  const std::size_t position = position_of(block_at);
  if (position == blocks_.size() || blocks_[position].at != block_at) return no_page;
  return blocks_[position].block->pages[Block::slot(at)];
}

void CellStore::set(GridPoint cell, CellWord word) {
  const GridPoint page_at = CellPage::around(cell);
  const GridPoint block_at = Block::around(page_at);
  auto placed = blocks_.begin() + static_cast<std::ptrdiff_t>(position_of(block_at));
  if (placed == blocks_.end() || placed->at != block_at) {
    placed = blocks_.insert(placed, {block_at, Shared<Block>::make()});
  }

  Block& block = placed->block.edit();
  Shared<CellPage>& shared_page = block.pages[Block::slot(page_at)];
  const bool is_new = !shared_page;
  CellPage& page = shared_page.edit();
  if (is_new) {
    ++block.filled;
    ++page_count_;
  }

  CellWord& stored = page.words[CellPage::slot(cell)];
  page.filled += (word != 0 ? 1 : 0) - (stored != 0 ? 1 : 0);
  stored = word;
  if (page.filled == 0) {
    shared_page = {};
    --page_count_;
    if (--block.filled == 0) blocks_.erase(placed);
  }
}

Rect CellStore::load(const Rect& area, std::span<const CellWord> words) {
  Rect used;
  for (int y = area.y; y < area.bottom(); ++y) {
    const CellWord* row = &words[static_cast<std::size_t>(std::int64_t{y - area.y} * area.width)];
    for (int x = area.x; x < area.right(); ++x) {
      if (row[x - area.x] == 0) continue;
      // The first word makes the page its own; the rest of the page's row goes straight in.
      set({x, y}, row[x - area.x]);
      const GridPoint page_at = CellPage::around({x, y});
      Block& block = blocks_[position_of(Block::around(page_at))].block.edit();
      CellPage& page = block.pages[Block::slot(page_at)].edit();
      const int first = x;
      int last = x;
      for (const int end = std::min(area.right() - 1, x | (CellPage::side - 1)); x < end;) {
        if (const CellWord word = row[++x - area.x]) {
          page.filled += std::exchange(page.words[CellPage::slot({x, y})], word) == 0 ? 1 : 0;
          last = x;
        }
      }
      used = unite(used, Rect{first, y, last + 1 - first, 1});
    }
  }
  return used;
}

}  // namespace calque::detail
