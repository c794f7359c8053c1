// Reads the tiles of a layer, each with the rule that placed it.
#include <fmt/core.h>

#include "formats/ldtk/definitions.hpp"
#include "map/tile_stacks.hpp"

namespace calque::detail::ldtk {

namespace {

class TileReader {
 public:
  TileReader(Point offset, const Atlas& atlas, MapBuilder& builder, LayerContent& content)
      : atlas_(atlas),
        builder_(builder),
        content_(content),
        ldtk_(*content.ldtk),
        editor_(builder.data(), content, builder.data().bounds.moved(-offset)) {}

  void read(const Node& node, bool from_rule) {
    const auto [x, y] = pair_of(node["px"]);
    const std::int64_t id = id_of(node);
    const int fault = atlas_.fault(id);
    const bool has_id = id >= 0 && id < Tileset::max_tiles;
    PlacedTile tile{
        .cell = Cell(has_id ? id : 0, static_cast<Flip>(node["f"].count() & 3), ldtk_.tileset),
        .alpha = static_cast<float>(std::clamp(node["a"].number(1), 0.0, 1.0))};
    const bool inside = editor_.locate(tile, {x.integer(), y.integer()});
    if (inside && fault != ReadTileset::sound) gaps_.emplace_back(tile.home, warn(fault, node));
    if (!has_id) return;
    if (fault == ReadTileset::unknown) tile.shown = PlacedTile::Shown::hidden;
    tile.origin = tile.home;
    if (from_rule) read_origin(node["d"].items(), tile);
    if (!tiles_.empty() && tiles_.back().rank == tile.rank && tiles_.back().origin == tile.origin) {
      tile.index = tiles_.back().index + 1;
    }
    tiles_.push_back(tile);
  }

  void finish() {
    // Where a file is not in the editor's order, its own order is the one to draw.
    if (std::ranges::adjacent_find(tiles_, std::greater_equal(), &PlacedTile::order) !=
        tiles_.end()) {
      int rank = PlacedTile::by_hand - static_cast<int>(tiles_.size());
      for (PlacedTile& tile : tiles_) tile.rank = rank++;
    }
    for (const PlacedTile& tile : tiles_) editor_.add(tile);
    editor_.apply();
    for (const auto& [at, warning] : gaps_)
      content_.gaps.set(at, static_cast<CellWord>(warning) + 1);
  }

 private:
  /// From the uid of a rule, and the number of the cell where it matched.
  void read_origin(const std::vector<Node>& pair, PlacedTile& tile) const {
    if (pair.size() < 2 || ldtk_.cells.width == 0) return;
    tile.rule = std::max(pair[0].integer(), -1);
    const auto number = pair[1].whole(INT64_MIN, INT64_MAX, 0);
    if (number >= 0 && number < area(whole(ldtk_.cells))) {
      tile.origin = {static_cast<int>(number % ldtk_.cells.width),
                     static_cast<int>(number / ldtk_.cells.width)};
    }
    if (const AutoRule* rule = ldtk_.rules ? ldtk_.rules->find(tile.rule) : nullptr) {
      tile.rank = ldtk_.rules->rank_of(*rule);
    }
  }

  std::int64_t id_of(const Node& node) const {
    if (!node["src"]) return node["t"].required().count();
    const auto [x, y] = pair_of(node["src"]);
    const int pitch = atlas_.side + atlas_.spacing;
    const std::int64_t column = floor_div(x.integer() - atlas_.padding, pitch);
    if (column < 0 || column >= atlas_.columns) return -1;
    return floor_div(y.integer() - atlas_.padding, pitch) * atlas_.columns + column;
  }

  int warn(int fault, const Node& node) {
    if (fault >= 0) return builder_.warn(atlas_.warnings[static_cast<std::size_t>(fault)]);
    if (!unknown_tile_) {
      unknown_tile_ =
          builder_.warn({WarningKind::unknown_tile,
                         node.describe(fmt::format("the tile id {} is outside its tileset's image",
                                                   node["t"].text("?"))),
                         node.file()});
    }
    return *unknown_tile_;
  }

  const Atlas& atlas_;
  MapBuilder& builder_;
  LayerContent& content_;
  const LdtkLayer& ldtk_;
  StackEditor editor_;
  std::vector<PlacedTile> tiles_;
  std::vector<std::pair<GridPoint, int>> gaps_;
  std::optional<int> unknown_tile_;
};

}  // namespace

void read_tiles(const Node& layer, const Node& definition, Point offset,
                const Definitions& definitions, MapBuilder& builder, LayerContent& content) {
  const Node uid = layer["__tilesetDefUid"]
                       .or_else(layer["overrideTilesetUid"])
                       .or_else(definition["tilesetDefUid"])
                       .or_else(definition["autoTilesetDefUid"]);
  const auto pivot = [&](std::string_view name) {
    return std::clamp(definition[name].number(), 0.0, 1.0);
  };
  LdtkLayer& ldtk = content.ldtk.emplace();
  ldtk.uid = layer["layerDefUid"].integer();
  ldtk.cells = {layer["__cWid"].count(), layer["__cHei"].count()};
  ldtk.own_offset = {layer["pxOffsetX"].pixels(), layer["pxOffsetY"].pixels()};
  ldtk.seed = static_cast<int>(layer["seed"].whole(INT_MIN, INT_MAX, 0));
  ldtk.tileset = definitions.atlas_index(uid).value_or(-1);
  ldtk.pivot = {pivot("tilePivotX"), pivot("tilePivotY")};

  const std::vector<Node> from_rules = layer["autoLayerTiles"].items();
  const std::vector<Node> by_hand = layer["gridTiles"].items();
  if (ldtk.tileset < 0) {
    if (from_rules.empty() && by_hand.empty()) return;
    content.gap = builder.warn({WarningKind::unknown_tile,
                                layer.describe("the layer has tiles, but no tileset that exists"),
                                layer.file()});
    return;
  }
  const Atlas& atlas = definitions.atlases[static_cast<std::size_t>(ldtk.tileset)];
  ldtk.tile_side = atlas.side;
  content.planes_offset = planes_offset_for(content);
  read_rules(layer, definition, definitions, ldtk);
  if (ldtk.rules)
    ldtk.enabled = ldtk.rules->enabled(ldtk.optional_groups, builder.data().properties);

  definitions.session.items.take((from_rules.size() + by_hand.size()) / 4, layer);
  TileReader reader(offset, atlas, builder, content);
  for (const Node& tile : from_rules) tile.blame([&] { reader.read(tile, true); });
  for (const Node& tile : by_hand) tile.blame([&] { reader.read(tile, false); });
  reader.finish();
}

}  // namespace calque::detail::ldtk
