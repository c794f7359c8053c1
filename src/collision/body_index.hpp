#pragma once

#include <array>
#include <memory>
#include <vector>

#include "collision/rules.hpp"
#include "collision/search.hpp"
#include "map/paged_map.hpp"

namespace calque::detail::collision {

/// The pieces of one tile, IntGrid value or object.
struct Body {
  Body() = default;
  explicit Body(Pieces made);

  /// Offers each piece to a search. `where` gives all of a Placed but its `bounds` and `piece`.
  void offer_to(Search& search, Placed where) const {
    for (const Piece& piece : *pieces) {
      where.bounds = piece.bounds.moved(where.origin);
      where.piece = &piece;
      search.offer(where);
    }
  }

  Bounds bounds{};
  Roles roles = 0;  ///< 0 if it has no pieces.
  std::shared_ptr<const Pieces> pieces;
};

/// Bodies of any size at any place, found by area. Each lies in the square that holds its top-left
/// corner, on the finest of several grids whose squares are at least as large as it is.
class BodyIndex {
 public:
  /// Where a body is kept: its grid, and its square's row and column with its own serial number.
  struct Ticket {
    std::size_t level = 0;
    std::array<std::int64_t, 3> key{};
  };

  /// `origin` is from the layer's offset. `cell` and `order` are as in a Placed.
  Ticket add(const Body& body, Vec origin, Vec cell, std::int64_t order);
  void remove(const Ticket& ticket);

  bool empty() const { return count_ == 0; }
  void search(Search& search, int layer, Vec offset) const;

 private:
  struct Item {
    Body body;
    Vec origin{};
    Vec cell{};
    std::int64_t order = 0;
  };

  std::vector<PagedMap<std::array<std::int64_t, 3>, Item>> levels_;
  std::size_t count_ = 0;
  std::int64_t next_serial_ = 0;
};

}  // namespace calque::detail::collision
