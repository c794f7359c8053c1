#include "autotile/wang_brush.hpp"

#include <algorithm>

#include "core/layout.hpp"
#include "core/rects.hpp"

namespace calque::detail {

namespace {

using WangRing = std::array<GridPoint, 8>;

/// Where the neighbours lie that share each of a cell's marks. On a staggered grid a cell counts as
/// a diamond, whose first side is the upper right one. Tiled treats hexagons the same.
WangRing ring_around(GridPoint at, const Grid& grid, const Layout& layout) {
  if (grid.orientation != Orientation::staggered && grid.orientation != Orientation::hexagonal) {
    return {{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  }
  const int far_side = layout.shifted(at) ? 1 : 0;
  const int near_side = far_side - 1;
  if (layout.shifts_columns) {
    return {{{1, near_side},
             {2, 0},
             {1, far_side},
             {0, 1},
             {-1, far_side},
             {-2, 0},
             {-1, near_side},
             {0, -1}}};
  }
  return {{{far_side, -1},
           {1, 0},
           {far_side, 1},
           {0, 2},
           {near_side, 1},
           {-1, 0},
           {near_side, -1},
           {0, -2}}};
}

/// A cell's marks as its neighbour in `direction` must have them: a corner, or a side and its ends.
WangWish shared_marks(WangMarks marks, std::size_t direction) {
  WangWish wish;
  const auto share = [&](std::size_t own, std::size_t theirs) {
    wish.marks |= all_marks(color_at(marks, own)) & mark_mask(theirs);
    wish.required |= mark_mask(theirs);
  };
  share(direction, direction + 4);
  if (direction % 2 == 0) {
    share(direction + 1, direction + 3);
    share(direction + 7, direction + 5);
  }
  return wish;
}

/// From 0 up to 1. The mixing steps are those of SplitMix64.
double luck_at(GridPoint at, int seed) {
  std::uint64_t bits = static_cast<std::uint32_t>(seed);
  for (const int coordinate : {at.x, at.y}) {
    bits = (bits + 1) * 0x9E3779B97F4A7C15 + static_cast<std::uint32_t>(coordinate);
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    bits ^= bits >> 31;
  }
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

/// Settles cells one at a time. Each settled cell binds its neighbours' marks, and a neighbour
/// whose tile then no longer fits joins the queue.
class WangSolver {
 public:
  explicit WangSolver(const WangStroke& stroke) : stroke_(stroke), layout_(stroke.grid) {}

  std::vector<WangChange> solve(std::span<const GridPoint> cells) {
    slots_.reserve(cells.size() + 24);
    for (const GridPoint at : cells) paint(at);
    std::ranges::sort(queue_, {}, [](GridPoint at) { return std::pair(at.y, at.x); });
    for (const GridPoint at : queue_) changeable_ = unite(changeable_, Rect{at.x, at.y, 1, 1});
    const int margin = stroke_.set.longest_blend() + 1;
    changeable_ = {changeable_.x - margin, changeable_.y - margin, changeable_.width + 2 * margin,
                   changeable_.height + 2 * margin};
    // NOLINTNEXTLINE(modernize-loop-convert): settling a cell may queue more
    for (std::size_t next = 0; next < queue_.size(); ++next) settle(queue_[next]);
    return std::move(changes_);
  }

 private:
  struct Slot {
    WangMarks old = 0;
    WangWish wish;
    bool painted = false;
    bool queued = false;
    bool settled = false;

    void require(const WangWish& more) {
      wish.marks = (wish.marks & ~more.required) | (more.marks & more.required);
      wish.required |= more.required;
    }
  };

  /// Null outside the limits.
  Slot* slot(GridPoint at) {
    if (!stroke_.limits.contains(at)) return nullptr;
    const auto [found, is_new] = slots_.try_emplace(at);
    if (is_new) {
      const std::optional<Cell> cell = stroke_.cell_at(at);
      found->second.wish.marks = found->second.old = cell ? stroke_.set.marks_of(*cell) : 0;
    }
    return &found->second;
  }

  void enqueue(GridPoint at, Slot& slot) {
    if (!std::exchange(slot.queued, true)) queue_.push_back(at);
  }

  void paint(GridPoint at) {
    Slot* own = slot(at);
    if (own == nullptr) return;
    const WangWish brush{all_marks(stroke_.color), stroke_.set.brush_marks(stroke_.color)};
    own->painted = true;
    own->require(brush);
    enqueue(at, *own);
    const WangRing ring = ring_around(at, stroke_.grid, layout_);
    for (std::size_t direction = 0; direction < 8; ++direction) {
      const WangMarks shared = shared_marks(0, direction).required & brush.required;
      Slot* next = shared != 0 ? slot(at + ring[direction]) : nullptr;
      if (next == nullptr) continue;
      next->require({brush.marks, shared});
      enqueue(at + ring[direction], *next);
    }
  }

  void settle(GridPoint at) {
    Slot& own = slots_[at];
    own.settled = true;
    // Erasing one set's terrain leaves alone the neighbours that are not of that set.
    const bool erasing = stroke_.color == 0;
    const bool concerned = own.painted || own.old != 0;
    if (erasing && !concerned) return;
    const double luck = luck_at(at, stroke_.seed);
    std::optional<WangSet::Choice> choice = stroke_.set.best_fit(own.wish, luck, erasing);
    if (!choice && erasing && own.painted) choice.emplace();
    if (!choice && concerned && !erasing) choice = stroke_.set.nearest(own.wish, luck);
    if (!choice) return;
    changes_.push_back({at, choice->cell});

    const WangRing ring = ring_around(at, stroke_.grid, layout_);
    for (std::size_t direction = 0; direction < 8; ++direction) {
      const GridPoint there = at + ring[direction];
      Slot* next = slot(there);
      if (next == nullptr || next->settled) continue;
      // What is already required stays so: the brush's colour outranks a tile that is only near.
      WangWish shared = shared_marks(choice->marks, direction);
      shared.required &= ~next->wish.required;
      next->require(shared);
      if (next->wish.marks != next->old && changeable_.contains(there)) enqueue(there, *next);
    }
  }

  const WangStroke& stroke_;
  Layout layout_;
  std::unordered_map<GridPoint, Slot> slots_;
  std::vector<GridPoint> queue_;
  Rect changeable_;  // no cell outside it joins the queue
  std::vector<WangChange> changes_;
};

}  // namespace

std::vector<WangChange> solve_wang_stroke(const WangStroke& stroke,
                                          std::span<const GridPoint> cells) {
  return WangSolver(stroke).solve(cells);
}

}  // namespace calque::detail
