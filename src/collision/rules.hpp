#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collision/names.hpp"
#include "collision/piece.hpp"
#include "core/tile_layer_data.hpp"
#include "map/map_data.hpp"

// Which things of a map collide, in what role, and with what shapes.
namespace calque::detail::collision {

/// What a thing's properties, or the lists of names, say about it. Empty where they say nothing.
struct Marks {
  std::optional<bool> solid;
  std::optional<bool> one_way;
  std::optional<bool> sensor;

  friend bool operator==(const Marks&, const Marks&) = default;
};

/// The settings of a layer that its solids depend on.
struct LayerRules {
  LayerRules() = default;
  LayerRules(const MapData& map, std::size_t layer, const Names& names);
  bool operator==(const LayerRules& other) const;

  Marks marks;
  std::vector<IntGridValue> int_values;
};

using Pieces = std::vector<Piece>;

/// Makes the pieces of what one layer holds. Those of a cell are relative to the top-left corner of
/// its box, and those of an object to the layer's offset.
class PieceMaker {
 public:
  PieceMaker(const MapData& map, std::size_t layer, const Names& names, const LayerRules& rules)
      : map_(map), content_(*map.contents[layer]), names_(names), rules_(rules) {}

  Pieces of_tile(const Cell& cell) const;
  Pieces of_int_value(int value) const;
  Pieces of_object(const MapObject& object) const;

 private:
  /// `outer` are the marks of what holds the thing, and `called` the names that it answers to.
  Marks marks_of(const Marks& outer, std::initializer_list<std::string_view> called,
                 const Properties& properties) const;
  Shape whole_cell() const;
  Pieces of_shapes(std::span<const Shape> shapes, const Cell& cell, const TilePlacement& placement,
                   const Marks& marks, const Collider& owner) const;
  void add_terrain(Pieces& pieces, const Tileset& tileset, const std::array<int, 8>& indices,
                   Flip flip, const Marks& marks, Role role) const;

  const MapData& map_;
  const LayerContent& content_;
  const Names& names_;
  const LayerRules& rules_;
};

}  // namespace calque::detail::collision
