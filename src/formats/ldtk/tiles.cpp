#include <fmt/core.h>

#include <cmath>

#include "core/tileset_data.hpp"
#include "formats/ldtk/definitions.hpp"

namespace calque::detail::ldtk {

namespace {

/// Stacks a layer's tiles in TileLayers, which draw fastest, as far as that keeps the picture. The
/// rest become sprites over those.
class TileStacker {
 public:
  TileStacker(const Node& definition, const Atlas& atlas, Point offset, MapBuilder& builder,
              LayerContent& content)
      : atlas_(atlas),
        builder_(builder),
        content_(content),
        blank_(content.planes[0]),
        level_(builder.data().bounds.moved(-offset)),
        level_cells_(cells_near(content.grid, level_)),
        cell_side_(content.grid.cell_size.width),
        pivot_{definition["tilePivotX"].number(), definition["tilePivotY"].number()} {
    content.planes_offset = {start(pivot_[0], false),
                             start(pivot_[1], false) - (cell_side_ - atlas.side)};
  }

  void add(const Node& node, int tileset) {
    const auto [x, y] = pair_of(node["px"]);
    const Point position{x.integer(), y.integer()};
    const auto flips = static_cast<Flip>(node["f"].count() & 3);
    const Box box{position.x + start(pivot_[0], has_flip(flips, Flip::horizontal)),
                  position.y + start(pivot_[1], has_flip(flips, Flip::vertical)), atlas_.side,
                  atlas_.side};
    if (!box.overlaps(level_)) return;
    content_.clipped |= unite(box, level_) != level_;

    const GridPoint at = content_.grid.cell_at(position + Point{cell_side_, cell_side_} / 2);
    const std::int64_t id = id_of(node);
    if (const int fault = atlas_.fault(id); fault != ReadTileset::sound) {
      content_.gaps.set(at, static_cast<CellWord>(warn(fault, node)) + 1);
      if (fault == ReadTileset::unknown || id < 0 || id >= tiles().tile_count()) return;
    }
    const Cell cell(id, flips, tileset);
    const double alpha = std::clamp(node["a"].number(1), 0.0, 1.0);
    const Point in_plane = content_.grid.cell_box(at).position() + content_.planes_offset +
                           Point{0, cell_side_ - atlas_.side};
    const bool fits =
        alpha == 1 && atlas_.side <= cell_side_ && box.position() == in_plane &&
        (flips == Flip::none || tiles().tile(cell.id).source.size() == tiles().tile_size());
    if (!fits || covered_.get(at) != 0 || !stack(at, cell)) add_loose(at, cell, box, alpha);
  }

 private:
  static constexpr std::size_t max_planes = 8;

  const Tileset& tiles() const { return atlas_.tileset.tiles; }

  /// From a tile's position to its near edge. A flip mirrors it about the cell's far edge.
  Coord start(double pivot, bool flipped) const {
    return flipped ? (1 + pivot) * cell_side_ - (1 - pivot) * atlas_.side
                   : pivot * (cell_side_ - atlas_.side);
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

  bool stack(GridPoint at, const Cell& cell) {
    for (std::size_t i = 0; i < max_planes; ++i) {
      if (i == content_.planes.size()) content_.planes.push_back(blank_);
      if (content_.planes[i].cell(at)) continue;
      content_.planes[i].set_cell(at, cell);
      return true;
    }
    return false;
  }

  void add_loose(GridPoint at, const Cell& cell, const Box& box, double alpha) {
    const Tile& tile = tiles().tile(cell.id);
    const auto [found, is_new] = looks_.try_emplace(cell.id);
    if (is_new) found->second = tile_animation(tiles(), cell.id);
    // A tile at the image's edge may be only part of a square.
    const Point size{tile.source.width, tile.source.height};
    SpriteLayer& sprites = content_.loose_sprites;
    const SpriteId sprite = sprites.add_sprite(
        {has_flip(cell.flip, Flip::horizontal) ? box.right() - size.x : box.x,
         has_flip(cell.flip, Flip::vertical) ? box.bottom() - size.y : box.y, size.x, size.y});
    sprites.set_sprite_animation(sprite, found->second);
    sprites.set_sprite_flip(sprite, cell.flip);
    sprites.set_sprite_tint(sprite,
                            {255, 255, 255, static_cast<std::uint8_t>(std::lround(alpha * 255))});
    sprites.set_sprite_sort_offset(sprite, tile.sort_offset);
    content_.loose.emplace(at, LooseTile{cell, sprite.index()});

    // Whatever comes later and lies over it must be loose too.
    if (atlas_.side > cell_side_) return;
    const Coord step = Coord::from_steps(1);
    const Rect under =
        intersect(level_cells_,
                  cells_near(content_.grid, {box.x, box.y, box.width - step, box.height - step}));
    covered_.set(at, 1);
    for (int y = under.y; y < under.bottom(); ++y) {
      for (int x = under.x; x < under.right(); ++x) covered_.set({x, y}, 1);
    }
  }

  const Atlas& atlas_;
  MapBuilder& builder_;
  LayerContent& content_;
  TileLayer blank_;
  Box level_;  // without the layer's offset
  Rect level_cells_;
  int cell_side_;
  std::array<double, 2> pivot_;
  CellStore covered_;
  std::map<int, Animation> looks_;
  std::optional<int> unknown_tile_;
};

}  // namespace

void read_tiles(const Node& layer, const Node& definition, Point offset,
                const Definitions& definitions, MapBuilder& builder, LayerContent& content) {
  std::vector<Node> tiles = layer["autoLayerTiles"].items();
  for (const Node& tile : layer["gridTiles"].items()) tiles.push_back(tile);
  if (tiles.empty()) return;
  definitions.session.items.take(tiles.size() / 4, layer);

  const Node uid = layer["__tilesetDefUid"]
                       .or_else(layer["overrideTilesetUid"])
                       .or_else(definition["tilesetDefUid"])
                       .or_else(definition["autoTilesetDefUid"]);
  const auto index = definitions.atlas_index(uid);
  if (!index) {
    content.gap = builder.warn({WarningKind::unknown_tile,
                                layer.describe("the layer has tiles, but no tileset that exists"),
                                layer.file()});
    return;
  }
  TileStacker stacker(definition, definitions.atlases[static_cast<std::size_t>(*index)], offset,
                      builder, content);
  for (const Node& tile : tiles) tile.blame([&] { stacker.add(tile, *index); });
}

}  // namespace calque::detail::ldtk
