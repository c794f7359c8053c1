#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "collision/layer_solids.hpp"

namespace calque::detail::collision {

/// Everything that collides in a map, for one set of names. Copies share their layers.
class Solids {
 public:
  Solids(const MapData& map, Names names);

  const Names& names() const { return names_; }
  void search(const MapData& map, Search& search) const;

  void update_cells(const MapData& map, std::size_t layer, const Rect& cells);
  void update_object(const MapData& map, std::size_t layer, const std::string& id);
  void update_tiles(const MapData& map);
  /// Compiles again only the layers whose rules have changed.
  void update_layer_settings(const MapData& map);

 private:
  struct Layer {
    Shared<LayerSolids> solids;
    Vec offset{};
  };

  Names names_;
  std::vector<Layer> layers_;  // beside the map's
};

/// What one call of a Map sees of its solids. It keeps the last search, as the next question is
/// usually about the same place.
class Surroundings {
 public:
  Surroundings(const MapData& map, const CollisionOptions& options, Roles roles)
      : map_(map),
        solids_(map.solids.find(map, options)),
        edges_(options.edges),
        ignored_(options.ignore),
        search_(roles) {}

  /// From now on it sees only one object of the map, or with `only` false all but that one.
  void single_out(std::string_view object, bool only);

  /// The pieces whose bounds overlap an area, and maybe others. Valid until the next call.
  std::span<Placed> around(const Bounds& area) {
    if (!has_searched_ || !search_.area().encloses(area)) look(area, Search::no_limit);
    return search_.found();
  }
  /// Whether the bounds of at most so many pieces overlap an area. It stops looking at one more.
  bool has_at_most(std::size_t count, const Bounds& area);

 private:
  /// Returns whether it found all that is there.
  bool look(const Bounds& area, std::size_t enough);

  const MapData& map_;
  const Solids& solids_;
  bool edges_;
  std::string_view ignored_;
  std::string_view singled_out_;
  bool only_that_one_ = false;
  bool has_searched_ = false;
  Search search_;
};

}  // namespace calque::detail::collision
