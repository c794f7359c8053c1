// Runs LDtk's rules on a map's layers.
#include <algorithm>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "map/tile_stacks.hpp"

namespace calque {

using namespace detail;

namespace {

/// Null if the layer was removed.
const LayerContent* layer_with_uid(const MapData& map, std::optional<int> uid) {
  for (const Shared<LayerContent>& content : map.contents) {
    if (content->ldtk && content->ldtk->uid == uid) return content.get();
  }
  return nullptr;
}

/// Whether two tiles are the same, however each is drawn for now.
bool same_tile(const PlacedTile& a, PlacedTile b) {
  if (a.shown != PlacedTile::Shown::hidden && b.shown != PlacedTile::Shown::hidden)
    b.shown = a.shown;
  return a == b;
}

/// Brings the tiles of one auto-layer up to date with the values that it reads.
class RuleRunner {
 public:
  RuleRunner(MapData& map, std::size_t layer)
      : content_(map.contents[layer].edit()),
        ldtk_(*content_.ldtk),
        rules_(*ldtk_.rules),
        source_(layer_with_uid(map, ldtk_.source_uid)),
        blocker_(layer_with_uid(map, ldtk_.blocker_uid)),
        setting_{*ldtk_.sheet, ldtk_.enabled, ldtk_.seed, content_.grid.cell_size.width,
                 ldtk_.pivot},
        editor_(map, content_, map.bounds.moved(-map.inherited(layer).offset)) {}

  /// For every cell whose pattern can see into `changed`. Returns an area around the new tiles.
  Rect run_around(const Rect& changed) {
    if (source_ == nullptr) return {};
    const Rect cells = intersect(grown(changed), whole(ldtk_.cells));
    Rect restacked;
    for (int top = cells.y; top < cells.bottom(); top += band_rows) {
      run_band({cells.x, top, cells.width, std::min(band_rows, cells.bottom() - top)});
      restacked = unite(restacked, editor_.apply());
    }
    return restacked;
  }

 private:
  /// An area is solved in bands, which keeps what it needs in the processor's cache.
  static constexpr int band_rows = 16;

  Rect grown(const Rect& cells) const {
    const int radius = rules_.radius();
    return {cells.x - radius, cells.y - radius, cells.width + 2 * radius,
            cells.height + 2 * radius};
  }

  void run_band(const Rect& band) {
    const Rect window = grown(band);
    const auto index_of = [&](int x, int y) {
      return static_cast<std::size_t>(std::int64_t{y - window.y} * window.width + (x - window.x));
    };
    classes_.assign(static_cast<std::size_t>(area(window)), AutoRules::outside);
    const Rect inside = intersect(window, whole(source_->ldtk->cells));
    CellReader read(source_->int_values);
    for (int y = inside.y; y < inside.bottom(); ++y) {
      for (int x = inside.x; x < inside.right(); ++x) {
        classes_[index_of(x, y)] = rules_.class_of(static_cast<int>(read({x, y})));
      }
    }
    for (int y = band.y; y < band.bottom(); ++y) {
      for (int x = band.x; x < band.right(); ++x) {
        rules_.run(setting_, {x, y}, &classes_[index_of(x, y)], window.width, found_);
        if (blocker_ != nullptr && any_tile(*blocker_, {x, y}, [](const Cell&) { return true; })) {
          found_.clear();
        }
        replace({x, y});
      }
    }
  }

  /// Puts `found_` in place of the tiles that came from this cell.
  void replace(GridPoint origin) {
    new_.clear();
    const std::int64_t side = setting_.cell_side;
    for (const RuleTile& found : found_) {
      const bool same_rule = !new_.empty() && new_.back().rule == found.rule->uid;
      PlacedTile tile{.cell = Cell(found.id, found.flip, ldtk_.tileset),
                      .origin = origin,
                      .alpha = static_cast<float>(found.rule->alpha),
                      .rule = found.rule->uid,
                      .rank = rules_.rank_of(*found.rule),
                      .index = same_rule ? new_.back().index + 1 : 0};
      editor_.locate(tile, {origin.x * side + found.offset.x, origin.y * side + found.offset.y});
      new_.push_back(tile);
    }
    read_list(content_, origin, old_);
    std::erase_if(old_, [&](const PlacedTile& tile) { return tile.origin != origin; });
    if (std::ranges::equal(old_, new_, same_tile)) return;
    for (const PlacedTile& tile : old_) editor_.remove(tile);
    for (const PlacedTile& tile : new_) editor_.add(tile);
  }

  LayerContent& content_;
  const LdtkLayer& ldtk_;
  const AutoRules& rules_;
  const LayerContent* source_;
  const LayerContent* blocker_;
  RuleSetting setting_;
  StackEditor editor_;
  std::vector<AutoRules::ValueClass> classes_;
  std::vector<RuleTile> found_;
  std::vector<PlacedTile> old_;
  std::vector<PlacedTile> new_;
};

bool has_rules(const LayerContent& content) { return content.ldtk && content.ldtk->rules; }

}  // namespace

void MapData::choose_rules() {
  for (Shared<LayerContent>& content : contents) {
    if (!has_rules(*content)) continue;
    RuleMask enabled = content->ldtk->rules->enabled(content->ldtk->optional_groups, properties);
    if (enabled != content->ldtk->enabled) content.edit().ldtk->enabled = std::move(enabled);
  }
}

void Map::paint_int_value(GridPoint at, LayerId layer, int value) {
  paint_int_area({at.x, at.y, 1, 1}, layer, value);
}

void Map::paint_int_area(const Rect& cells, LayerId layer, int value) {
  const std::size_t index = index_of_one(layer, LayerKind::tiles);
  if (data_->contents[index]->ldtk && layers()[index].int_values.empty()) {
    fail(ErrorCode::invalid_argument, "the layer {} is not an IntGrid: paint the one that feeds it",
         quote(layers()[index].name));
  }
  const Rect painted = intersect(cells, data_->paintable_cells(index));
  if (painted.empty()) return;
  require_paintable(painted);
  MapData& data = data_.edit();
  LayerContent& source = data.contents[index].edit();
  for (int y = painted.y; y < painted.bottom(); ++y) {
    for (int x = painted.x; x < painted.right(); ++x) {
      const auto word = static_cast<CellWord>(value);
      if (source.int_values.get({x, y}) != word) source.int_values.set({x, y}, word);
    }
  }
  data.cells_changed(index, painted);
  for (std::size_t fed = 0; source.ldtk && fed < data.contents.size(); ++fed) {
    if (has_rules(*data.contents[fed]) &&
        data.contents[fed]->ldtk->source_uid == source.ldtk->uid) {
      data.cells_changed(fed, RuleRunner(data, fed).run_around(painted));
    }
  }
}

void Map::run_rules() {
  MapData& data = data_.edit();
  for (std::size_t layer = 0; layer < data.contents.size(); ++layer) {
    if (!has_rules(*data.contents[layer])) continue;
    require_paintable(data.paintable_cells(layer));
    data.cells_changed(layer, RuleRunner(data, layer).run_around(data.paintable_cells(layer)));
  }
}

void Map::set_seed(int seed) {
  MapData& data = data_.edit();
  data.seed = seed;
  for (Shared<LayerContent>& content : data.contents) {
    if (has_rules(*content)) content.edit().ldtk->seed = seed;
  }
}

}  // namespace calque
