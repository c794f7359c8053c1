#pragma once

#include <cstdint>
#include <span>

#include "plan/quad.hpp"
#include "plan/reused.hpp"

namespace calque::detail {

/// How many draws at the start of `draws` form one sorted group. 0 when the first is not sorted.
std::size_t sorted_group_size(std::span<const Draw> draws);

/// Merges the quads of sorted draws. It keeps its memory from one use to the next.
class Sorter {
 public:
  /// Replaces the contents with the group's quads that meet `area`.
  void sort(std::span<const Draw> group, Micros time, const Rect& area);

  /// Calls `visit(const Quad&, const DrawState&)` for each, bottom first.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Key& key : keys_) visit(items_[key.item].quad, *items_[key.item].state);
  }

 private:
  struct Item {
    Quad quad;
    const DrawState* state;
  };
  struct Key {
    std::int64_t y;
    std::size_t item;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  Reused<Item> items_;
  Reused<Key> keys_;
};

}  // namespace calque::detail
