#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "core/overloaded.hpp"
#include "plan/plan.hpp"
#include "plan/quad.hpp"
#include "plan/reused.hpp"

namespace calque::detail {

/// How many draws at the start of `draws` form one sorted group. 0 when the first is not sorted.
std::size_t sorted_group_size(std::span<const Draw> draws);

/// Merges the pieces of sorted draws. It keeps its memory from one use to the next.
class Sorter {
 public:
  /// Replaces the contents with the group's pieces that meet `area`.
  void sort(std::span<const Draw> group, Micros time, const Rect& area, Plan& plan);

  /// Calls `visit(piece, const DrawState&)` for each, bottom first, as `for_each_piece` does.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Key& key : keys_) {
      const Item& item = items_[key.item];
      std::visit(Overloaded{[&](const Quad& quad) { visit(quad, *item.state); },
                            [&](const auto* shape) { visit(*shape, *item.state); }},
                 item.piece);
    }
  }

 private:
  struct Item {
    std::variant<Quad, const FilledPath*, const Mesh*> piece;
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
