#pragma once

#include <array>
#include <calque/detail/shared.hpp>
#include <calque/tile_layer.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "core/rects.hpp"

namespace calque::detail {

/// A Cell in four bytes: 4 bits of Flip, 9 of tileset index + 1, and 19 of id. 0 is an empty cell.
using CellWord = std::uint32_t;

constexpr CellWord pack(const Cell& cell) {
  return static_cast<CellWord>(cell.flip) << 28 | static_cast<CellWord>(cell.tileset + 1) << 19 |
         static_cast<CellWord>(cell.id);
}

constexpr Cell unpack(CellWord word) {
  return Cell(word & 0x7FFFF, static_cast<Flip>(word >> 28),
              static_cast<int>(word >> 19 & 0x1FF) - 1);
}

/// A square of cells: the unit that an edit copies and that a GPU uploads.
struct CellPage : Counted {
  static constexpr int shift = 5;
  static constexpr int side = 1 << shift;

  std::array<CellWord, std::size_t{side} * side> words{};
  int filled = 0;

  /// For a cell's coordinates in the layer.
  static std::size_t slot(GridPoint cell) {
    return static_cast<std::size_t>((cell.y & (side - 1)) << shift | (cell.x & (side - 1)));
  }
  /// The coordinates of the page that holds a cell.
  static GridPoint around(GridPoint cell) { return {cell.x >> shift, cell.y >> shift}; }
};

/// Sparse cells in copy-on-write pages. Pages are grouped in blocks, so that the first edit after a
/// snapshot copies one short list, one block and one page, however large the map.
class CellStore {
 public:
  /// By page coordinates. Null where every cell is empty.
  const Shared<CellPage>& page(GridPoint at) const;
  std::size_t page_count() const { return page_count_; }

  CellWord get(GridPoint cell) const {
    const Shared<CellPage>& found = page(CellPage::around(cell));
    return found ? found->words[CellPage::slot(cell)] : 0;
  }
  void set(GridPoint cell, CellWord word);
  /// Stores an area's words, row by row, except the empty ones. Returns the area around those.
  Rect load(const Rect& area, std::span<const CellWord> words);

  /// Calls `visit(page coordinates, const Shared<CellPage>&)` for every page.
  template <class Visit>
  void for_each_page(Visit visit) const {
    for (const auto& [at, block] : blocks_) {
      for (int i = 0; i < Block::side * Block::side; ++i) {
        if (const auto& found = block->pages[static_cast<std::size_t>(i)]) {
          visit(
              GridPoint{at.x * Block::side + i % Block::side, at.y * Block::side + i / Block::side},
              found);
        }
      }
    }
  }

 private:
  struct Block : Counted {
    static constexpr int shift = 4;
    static constexpr int side = 1 << shift;
    std::array<Shared<CellPage>, std::size_t{side} * side> pages;
    int filled = 0;

    static std::size_t slot(GridPoint page) {
      return static_cast<std::size_t>((page.y & (side - 1)) << shift | (page.x & (side - 1)));
    }
    static GridPoint around(GridPoint page) { return {page.x >> shift, page.y >> shift}; }
  };
  struct PlacedBlock {
    GridPoint at;
    Shared<Block> block;
  };

  /// Where the block at `at` is in the list, or belongs.
  std::size_t position_of(GridPoint at) const;

  std::vector<PlacedBlock> blocks_;  // sorted by row, then column
  std::size_t page_count_ = 0;
};

/// Reads cells that lie near one another, looking a page up only on leaving the last one.
class CellReader {
 public:
  explicit CellReader(const CellStore& store) : store_(&store), page_(store.page(at_).get()) {}

  CellWord operator()(GridPoint cell) {
    if (const GridPoint at = CellPage::around(cell); at != at_) {
      at_ = at;
      page_ = store_->page(at).get();
    }
    return page_ != nullptr ? page_->words[CellPage::slot(cell)] : 0;
  }

 private:
  const CellStore* store_;
  GridPoint at_;
  const CellPage* page_;
};

/// Calls `visit(page coordinates, const Shared<CellPage>&)` for each page that meets `cells`.
template <class Visit>
void for_each_page(const CellStore& store, const Rect& cells, Visit visit) {
  if (cells.empty()) return;
  const GridPoint first = CellPage::around({cells.x, cells.y});
  const GridPoint last = CellPage::around({cells.right() - 1, cells.bottom() - 1});
  const Rect pages{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
  if (area(pages) > 16 * static_cast<std::int64_t>(store.page_count()) + 256) {
    store.for_each_page([&](GridPoint at, const Shared<CellPage>& page) {
      if (encloses(pages, {at.x, at.y, 1, 1})) visit(at, page);
    });
    return;
  }
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (const Shared<CellPage>& page = store.page({x, y})) visit(GridPoint{x, y}, page);
    }
  }
}

/// The cells of the page at these page coordinates.
constexpr Rect cells_of_page(GridPoint page) {
  return {page.x * CellPage::side, page.y * CellPage::side, CellPage::side, CellPage::side};
}

}  // namespace calque::detail
