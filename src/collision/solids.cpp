#include "collision/solids.hpp"

#include "core/coord_limits.hpp"

namespace calque::detail::collision {

namespace {

/// Offers the four boxes that lie around a map's bounds.
void search_edges(const Box& map_bounds, Search& search) {
  const Bounds in{to_vec(map_bounds.position()), to_vec({map_bounds.right(), map_bounds.bottom()})};
  if (in.encloses(search.area())) return;
  static const Piece edge;
  const Bounds out = in.grown(pixel << world_bits);
  std::int64_t order = 0;
  for (const Bounds& box :
       {Bounds{out.low, {in.low.x, out.high.y}}, Bounds{{in.high.x, out.low.y}, out.high},
        Bounds{{in.low.x, out.low.y}, {in.high.x, in.low.y}},
        Bounds{{in.low.x, in.high.y}, {in.high.x, out.high.y}}}) {
    search.offer({box, &edge, box.low, {}, order++, -1});
  }
}

}  // namespace

Solids::Solids(const MapData& map, Names names)
    : names_(std::move(names)), layers_(map.layers.size()) {
  update_layer_settings(map);
}

void Solids::search(const MapData& map, Search& search) const {
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    if ((layer.solids->roles() & search.roles()) == 0) continue;
    layer.solids->search(search, *map.contents[index], static_cast<int>(index), layer.offset);
  }
}

void Solids::update_cells(const MapData& map, std::size_t layer, const Rect& cells) {
  layers_.at(layer).solids.edit().update_cells(map, layer, names_, cells);
}

void Solids::update_object(const MapData& map, std::size_t layer, const std::string& id) {
  layers_.at(layer).solids.edit().update_object(map, layer, names_, id);
}

void Solids::update_tiles(const MapData& map) {
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    layers_[index].solids.edit().update_tiles(map, index, names_);
  }
}

void Solids::update_layer_settings(const MapData& map) {
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    Layer& layer = layers_[index];
    layer.offset = to_vec(map.inherited(index).offset);
    LayerRules rules(map, index, names_);
    if (layer.solids && layer.solids->rules() == rules) continue;
    layer.solids = Shared<LayerSolids>::make();
    layer.solids.edit().compile(map, index, names_, std::move(rules));
  }
}

void Surroundings::single_out(std::string_view object, bool only) {
  singled_out_ = object;
  only_that_one_ = only;
  has_searched_ = false;
}

bool Surroundings::has_at_most(std::size_t count, const Bounds& area) {
  return look(area, count + 1);
}

bool Surroundings::look(const Bounds& area, std::size_t enough) {
  search_.restart(area, enough);
  solids_.search(map_, search_);
  if (edges_) search_edges(map_.bounds, search_);
  has_searched_ = !search_.done();
  if (!ignored_.empty() || !singled_out_.empty()) {
    search_.drop_if([&](const Placed& placed) {
      const std::string& object = placed.piece->collider.object;
      if (!singled_out_.empty() && object == singled_out_) return !only_that_one_;
      return only_that_one_ || (!ignored_.empty() && object == ignored_);
    });
  }
  return has_searched_;
}

}  // namespace calque::detail::collision
