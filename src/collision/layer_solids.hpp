#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collision/body_index.hpp"
#include "core/layout.hpp"

namespace calque::detail::collision {

/// The Body of each different tile, or IntGrid value, that a layer has held: a hash table.
class BodyTable : public Counted {
 public:
  struct Slot {
    CellWord word = 0;     ///< 0 for a free slot.
    bool in_cell = false;  ///< Whether it has pieces, and is found by reading the cells.
    Body body;
  };

  /// A free slot if the word is absent.
  const Slot& operator[](CellWord word) const { return slots_[position_of(word)]; }
  void add(Slot slot);
  std::span<const Slot> slots() const { return slots_; }

 private:
  std::size_t position_of(CellWord word) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;  // Fibonacci hashing
    std::size_t position =
        static_cast<std::size_t>(word * golden_ratio >> 40) & (slots_.size() - 1);
    while (slots_[position].word != word && slots_[position].word != 0) {
      position = (position + 1) & (slots_.size() - 1);
    }
    return position;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(8);  // a power of two, and at most a quarter full
  std::size_t count_ = 0;
};

/// What collides in one layer.
///
/// Most tiles stay within or near their cell. Those are compiled once for each different tile, and
/// a search reads the layer's own cells to learn where they are. Objects, and tiles that reach far
/// from their cell, go into an index instead, so that they slow no search down elsewhere.
class LayerSolids : public Counted {
 public:
  void compile(const MapData& map, std::size_t layer, const Names& names, LayerRules rules);
  void update_cells(const MapData& map, std::size_t layer, const Names& names, const Rect& cells);
  void update_object(const MapData& map, std::size_t layer, const Names& names,
                     const std::string& id);
  /// After a change of tilesets. It reads the cells again only if some tile is in the index.
  void update_tiles(const MapData& map, std::size_t layer, const Names& names);

  const LayerRules& rules() const { return rules_; }
  /// Every role that it holds, or once held.
  Roles roles() const { return roles_; }
  void search(Search& search, const LayerContent& content, int layer, Vec offset) const;

 private:
  /// The tiles of a layer, or its IntGrid values.
  struct Cells {
    Shared<BodyTable> table = Shared<BodyTable>::make();
    Roles roles = 0;  ///< Of the bodies that are `in_cell`.
  };
  struct KnownObject {
    std::int64_t order = 0;
    std::optional<BodyIndex::Ticket> ticket;  ///< Empty if it does not collide.
  };

  template <class Make>
  const BodyTable::Slot& learn(Cells& cells, CellWord word, Make make);
  void index_cell(const Body& body, GridPoint at, std::int64_t order);
  void put_object(const PieceMaker& maker, const MapObject& object);
  Rect cells_near(const Bounds& area) const;

  LayerRules rules_;
  Roles roles_ = 0;

  Layout layout_;
  Cells tiles_;
  Cells values_;
  Rect used_;             // around the cells that were ever filled
  Bounds body_bounds_{};  // around the bodies that are `in_cell`, from a cell's corner

  BodyIndex index_;
  PagedMap<std::array<std::int64_t, 3>, BodyIndex::Ticket>
      indexed_cells_;                           // by row, column, serial
  PagedMap<std::string, KnownObject> objects_;  // by id
  std::int64_t next_order_ = 0;
};

}  // namespace calque::detail::collision
