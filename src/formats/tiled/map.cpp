#include <fmt/core.h>

#include <bitset>
#include <cmath>

#include "core/outline.hpp"
#include "core/parse.hpp"
#include "core/tile_layer_data.hpp"
#include "formats/tiled/color.hpp"
#include "formats/tiled/encoding.hpp"
#include "formats/tiled/grid.hpp"
#include "formats/tiled/library.hpp"

namespace calque::detail::tiled {

namespace {

/// A run of a layer's cells: all of them, or a chunk of an infinite map.
struct Patch {
  Rect area;
  Node data;
};

/// The same tiles, each drawn at the size of a cell.
Tileset filling_cells(Tileset tiles, Size cell) {
  const Point size{cell.width, cell.height};
  for (int id = 0; id < tiles.tile_count(); ++id) {
    Tile tile = tiles.tile(id);
    tile.offset = scaled_offset(tile.offset, tile, size);
    tile.sort_offset = scaled_offset({0, tile.sort_offset}, tile, size).y;
    tile.size = size;
    tiles.set_tile(id, std::move(tile));
  }
  return tiles;
}

class MapReader {
 public:
  MapReader(const Node& root, Library& library)
      : root_(root), library_(library), session_(library.session) {}

  Map read() {
    map_.grid = read_grid(root_);
    map_.infinite = root_["infinite"].flag();
    const auto side = [&](std::string_view name) {
      return (map_.infinite ? root_[name] : root_[name].required()).count();
    };
    size_ = {side("width"), side("height")};
    count_contents(root_, 0);
    library_.measure_images(root_);

    map_.background = read_color(root_["backgroundcolor"]).value_or(map_.background);
    map_.class_name = root_["class"].string();
    map_.properties = library_.properties.of(root_, map_.class_name, Use::map);
    map_.next_object_id = root_["nextobjectid"].whole(0, 0xFFFFFFFF, 1);
    parallax_origin_ = {root_["parallaxoriginx"].pixels(), root_["parallaxoriginy"].pixels()};
    read_tilesets();
    blank_ = map_.blank_plane(map_.grid);
    slant_ = Slant(map_.grid);
    read_layers(root_, -1);

    map_.cell_bounds = map_.infinite ? whole_chunks(used_cells_) : whole(size_);
    map_.bounds = bounds_of(map_.grid, map_.cell_bounds);
    source_.file_values = library_.properties.file_values[root_.file()];
    return builder_.finish(session_, root_, root_.file());
  }

 private:
  void read_tilesets() {
    const std::vector<Node> entries = root_.each("tilesets", "tileset");
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const TiledTileset& tileset = library_.tileset(entries[i]);
      const auto index = static_cast<std::size_t>(index_of(tileset, entries[i]));
      const auto first_gid = static_cast<std::uint32_t>(entries[i]["firstgid"].count(1));
      gids_.add(first_gid, tileset);
      source_.tilesets[index].entry = i;
      source_.tilesets[index].first_gid = first_gid;
      source_.highest_gid = std::max(source_.highest_gid, first_gid);
    }
  }

  /// Its index in the map, which takes it on if it is a template's own.
  int index_of(const TiledTileset& tileset, const Node& where) {
    if (const auto found = indices_.find(&tileset); found != indices_.end()) return found->second;
    const int index = indices_[&tileset] = builder_.add_tileset(tileset.tileset, where);
    source_.tilesets.push_back({.alignment = tileset.alignment, .tiles = tileset.tileset.tiles});
    session_.items.take(1 + tileset.warnings.size(), where);
    for (const Warning& warning : tileset.warnings) builder_.warn(warning);
    if (Tileset& tiles = map_.tilesets.back().tiles; tileset.fills_cell) {
      session_.items.take(static_cast<std::uint64_t>(tiles.tile_count()), where);
      tiles = filling_cells(tiles, map_.grid.cell_size);
    }
    return index;
  }

  std::vector<Patch> patches_of(const Node& layer) const {
    const Node holder = layer.is_xml() ? layer["data"] : layer;
    const GridPoint origin{layer["x"].integer(), layer["y"].integer()};
    std::vector<Patch> patches;
    for (const Node& chunk : holder.each("chunks", "chunk")) {
      patches.push_back({{origin.x + chunk["x"].integer(), origin.y + chunk["y"].integer(),
                          chunk["width"].required().count(), chunk["height"].required().count()},
                         chunk.is_xml() ? chunk : chunk["data"]});
    }
    if (patches.empty() && layer["data"]) {
      patches.push_back({{origin.x, origin.y, layer["width"].count(size_.width),
                          layer["height"].count(size_.height)},
                         layer["data"]});
    }
    return patches;
  }

  /// Goes through the limits on layers, cells and objects before any are made.
  void count_contents(const Node& parent, std::size_t depth) {
    session_.require_nesting(depth, parent);
    for (const Node& layer : layers_in(parent)) {
      session_.items.take(items_for_layer, layer);
      const auto kind = kind_of(layer);
      if (kind == LayerKind::group) count_contents(layer, depth + 1);
      if (kind == LayerKind::objects) count_objects(layer);
      if (kind != LayerKind::tiles) continue;
      for (const Patch& patch : patches_of(layer)) session_.take_cells(patch.area, patch.data);
    }
  }

  /// An object takes far more memory once it is read. What it inherits is counted only then.
  void count_objects(const Node& layer) {
    for (const Node& object : layer.each("objects", "object")) {
      object_items_ += 1 + object["properties"].items().size();
    }
    session_.items.require(object_items_, layer);
  }

  void read_layers(const Node& parent, int parent_index) {
    for (const Node& node : layers_in(parent)) {
      const auto kind = kind_of(node);
      if (!kind && node.is_xml()) continue;
      const int index = node.blame([&] { return read_layer(node, kind, parent_index); });
      if (kind == LayerKind::group) read_layers(node, index);
    }
  }

  int unsupported(const Node& where, std::string_view cause) {
    return builder_.warn({WarningKind::unsupported, where.describe(cause), where.file()});
  }

  int read_layer(const Node& node, std::optional<LayerKind> kind, int parent) {
    MapLayer layer{.kind = kind.value_or(LayerKind::group),
                   .name = node["name"].string(),
                   .class_name = node["class"].string(),
                   .parent = parent,
                   .visible = node["visible"].flag(true),
                   .offset = {node["offsetx"].pixels(), node["offsety"].pixels()},
                   .parallax = {node["parallaxx"].number(1), node["parallaxy"].number(1)},
                   .tint = read_color(node["tintcolor"]).value_or(Color{255, 255, 255}),
                   .opacity = node["opacity"].number(1)};
    layer.properties = library_.properties.of(node, layer.class_name, Use::layer);
    Shared<LayerContent> shared;
    LayerContent& content = shared.edit();
    content.grid = map_.grid;
    content.parallax_origin = parallax_origin_;

    const Node mode = node["mode"];
    if (const auto blend = mode.choice<Blend>(
            {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
             "color-burn", "hard-light", "soft-light", "difference", "exclusion"})) {
      layer.blend = *blend;
    } else if (!mode.text().empty()) {
      content.gap = unsupported(mode, quote(mode.text()) + " is not a blend mode");
    }
    unknown_tile_.reset();
    if (kind == LayerKind::tiles) {
      read_cells(node, content);
    } else if (kind == LayerKind::objects) {
      layer.color = read_color(node["color"]).value_or(layer.color);
      layer.top_down = node["draworder"].text() != "index";
      for (const Node& object : node.each("objects", "object")) {
        builder_.add_object(object.blame([&] { return read_placed(object); }), content.objects,
                            object);
      }
    } else if (kind == LayerKind::image) {
      read_image_layer(node, layer, content);
    } else if (!kind) {
      content.gap =
          unsupported(node["type"], quote(node["type"].text()) + " is not a kind of layer");
    }
    return static_cast<int>(map_.add_layer(layer, shared));
  }

  void read_image_layer(const Node& node, MapLayer& layer, LayerContent& content) {
    const OwnImage own = read_image(node, session_);
    layer.image = own.image.value;
    layer.repeat_x = node["repeatx"].flag();
    layer.repeat_y = node["repeaty"].flag();
    if (!node["offsetx"] && !node["offsety"]) {
      layer.offset = {node["x"].pixels(), node["y"].pixels()};  // before Tiled 0.15
    }
    if (own.image.warning) content.gap = builder_.warn(*own.image.warning);
    session_.image_pixels.take(pattern_pixels(layer), node);
  }

  /// The cell for a tile if it exists, and the index of a warning if it will not show.
  std::pair<std::optional<Cell>, int> resolve(const TileUse& use, const Node& where,
                                              std::optional<GridPoint> at) {
    const int fault = use.tileset != nullptr ? use.tileset->fault(use.id) : ReadTileset::unknown;
    source_.highest_gid = std::max(source_.highest_gid, use.gid);
    std::optional<Cell> cell;
    if (use.tileset != nullptr && use.id < use.tileset->tileset.tiles.tile_count()) {
      const int bits = map_.grid.orientation == Orientation::hexagonal ? 15 : 7;
      cell = Cell(use.id, static_cast<Flip>(static_cast<int>(use.flip) & bits),
                  index_of(*use.tileset, where));
    }
    if (fault == ReadTileset::sound) return {cell, -1};
    if (fault != ReadTileset::unknown) {
      return {cell, builder_.warn(use.tileset->warnings[static_cast<std::size_t>(fault)])};
    }
    // One warning stands for all of a layer's cells, which may be millions.
    if (!at || !unknown_tile_) {
      const std::string place =
          at ? fmt::format(", first used at cell ({}, {})", at->x, at->y) : "";
      unknown_tile_ = builder_.warn(
          {WarningKind::unknown_tile,
           where.describe(fmt::format("no tileset has the tile id {}{}", use.gid, place)),
           where.file()});
    }
    return {std::nullopt, *unknown_tile_};
  }

  void read_cells(const Node& node, LayerContent& content) {
    std::vector<Patch> patches = patches_of(node);
    // In the order of the store's blocks, so that each new one goes at its end.
    std::ranges::stable_sort(patches, {}, [](const Patch& patch) {
      return std::pair(patch.area.y >> 9, patch.area.x >> 9);
    });
    const CellFormat format(node.is_xml() ? node["data"] : node);
    TileLayer& plane = content.planes.emplace_back(blank_);
    for (const auto& [cells, data] : patches) {
      const auto count = static_cast<std::size_t>(area(cells));
      std::vector<std::uint32_t> words = read_gids(data, format, count, session_);
      if (words.empty()) continue;
      const auto width = static_cast<std::size_t>(cells.width);
      words.resize((words.size() + width - 1) / width * width);
      const Rect rows{cells.x, cells.y, cells.width, static_cast<int>(words.size() / width)};
      translate(words, rows, data, content.gaps);
      Access::data(plane).edit().load(rows, words);
    }
    used_cells_ = unite(used_cells_, plane.cell_bounds());
    const Size cell = map_.grid.cell_size;
    if (map_.grid.orientation == Orientation::isometric && (cell.width | cell.height) % 2 != 0) {
      content.planes_offset = odd_isometric_shift(map_.grid, plane.cell_bounds(), margin_of(plane));
    }
  }

  /// How far left of a layer and above it Tiled starts painting, for tiles that leave their cells.
  Point margin_of(const TileLayer& plane) const {
    std::bitset<TileLayer::max_tilesets> used;
    for_each_filled(Access::data(plane)->cells, plane.cell_bounds(), [&](GridPoint, CellWord word) {
      used.set(static_cast<std::size_t>(unpack(word).tileset));
    });
    Point offset;
    int side = 0;
    for (const auto& [tileset, index] : indices_) {
      if (!used[static_cast<std::size_t>(index)]) continue;
      offset = {std::max(offset.x, tileset->offset.x), std::max(offset.y, tileset->offset.y)};
      side = std::max(side, tileset->longest_side);
    }
    return {std::max<Coord>(offset.x + side - map_.grid.cell_size.width, 0), offset.y};
  }

  /// Turns global ids into cell words.
  void translate(std::span<std::uint32_t> words, const Rect& cells, const Node& where,
                 CellStore& gaps) {
    std::size_t next = 0;
    for (int y = cells.y; y < cells.bottom(); ++y) {
      for (int x = cells.x; x < cells.right(); ++x) {
        const std::uint32_t gid = std::exchange(words[next++], 0);
        if ((gid & 0x0FFFFFFF) == 0) continue;
        Known& known = known_[(gid ^ gid >> 20) % known_count];
        if (known.gid != gid || (known.gap >= 0 && known.layer != map_.layers.size())) {
          const auto [cell, gap] = resolve(gids_.find(gid), where, GridPoint{x, y});
          known = {gid, cell ? pack(*cell) : 0, gap, map_.layers.size()};
        }
        words[next - 1] = known.word;
        if (known.gap < 0) continue;
        if (known.word == 0) source_.unknown_gids[static_cast<int>(known.layer)].set({x, y}, gid);
        gaps.set({x, y}, static_cast<CellWord>(known.gap) + 1);
        used_cells_ = unite(used_cells_, Rect{x, y, 1, 1});
      }
    }
  }

  StoredObject read_placed(const Node& node) {
    ObjectSpec spec = library_.object(node, gids_);
    StoredObject stored{{.id = node["id"].text() == "0" ? "" : node["id"].string(),
                         .name = spec.name,
                         .class_name = spec.class_name,
                         .visible = spec.visible,
                         .opacity = spec.opacity}};
    MapObject& object = stored.object;
    Properties of_tile;
    if (spec.tile) {
      std::tie(object.tile, stored.gap) = resolve(*spec.tile, node, {});
      place_tile(spec, object);
    } else {
      object.shape = shape_of(spec, slant_);
      object.text = std::move(spec.text);
      if (object.text) paint(stored, node);
    }
    if (object.tile) {
      const TileInfo& info = map_.tiles_of(*object.tile).tile_info(object.tile->id);
      if (object.class_name.empty()) object.class_name = info.class_name;
      session_.items.take(info.class_name.size() / 64, node);
      const auto& own = spec.tile->tileset->own_properties;
      if (const auto found = own.find(object.tile->id); found != own.end()) of_tile = found->second;
    }
    PropertyReader& properties = library_.properties;
    object.properties = properties.overlay(
        properties.overlay(properties.defaults(object.class_name, Use::object), of_tile, node),
        spec.properties, node);
    object.anchor = slant_(spec.position) - object.shape.box.position();
    if (spec.warning) stored.gap = builder_.warn(*spec.warning);
    return stored;
  }

  void place_tile(const ObjectSpec& spec, MapObject& object) const {
    const TiledTileset* tileset = spec.tile->tileset;
    const Tile tile = object.tile ? tileset->tileset.tiles.tile(object.tile->id) : Tile{};
    const Point own = tile.size.value_or(Point{tile.source.width, tile.source.height});
    const Point size{spec.size.x != 0 ? spec.size.x : own.x,
                     spec.size.y != 0 ? spec.size.y : own.y};
    const GridPoint usual = usual_alignment(map_.grid.orientation);
    const GridPoint halves = tileset != nullptr ? tileset->alignment.value_or(usual) : usual;

    const Point pivot = slant_(spec.position);
    const Point corner = pivot - Point{size.x * (halves.x / 2.0), size.y * (halves.y / 2.0)} +
                         scaled_offset(tile.offset, tile, size);
    Box box = box_around(std::array{corner, corner + size});
    double turn = 0;
    if (object.tile) {
      auto bits = static_cast<int>(object.tile->flip) ^ (size.x < 0 ? 1 : 0) ^ (size.y < 0 ? 2 : 0);
      if (map_.grid.orientation == Orientation::hexagonal) {
        turn = 60 * (bits >> 2);
        bits &= 3;
      } else if (has_flip(object.tile->flip, Flip::diagonal)) {
        box = {box.x, box.bottom() - box.width, box.height, box.width};
      }
      object.tile->flip = static_cast<Flip>(bits);
    }
    object.shape = turned_about({.box = box}, pivot, spec.rotation);
    object.shape.rotation += turn;
  }

  void paint(StoredObject& stored, const Node& where) {
    const Box& box = stored.object.shape.box;
    const Size size{box.width.ceil(), box.height.ceil()};
    session_.image_pixels.take(static_cast<std::uint64_t>(area(whole(size))), where);
    bool over_limit = false;
    try {
      stored.text = paint_text(*stored.object.text, size, [&](std::uint64_t glyph_pixels) {
        over_limit = true;
        session_.image_pixels.take(glyph_pixels, where);
        over_limit = false;
      });
    } catch (const Error& error) {
      if (over_limit) throw;
      stored.gap = unsupported(where, fmt::format("the text is not drawn: {}", error.what()));
    }
  }

  /// What a global id came to, the last time that it was seen.
  struct Known {
    std::uint32_t gid = 0;
    CellWord word = 0;
    int gap = -1;
    std::size_t layer = 0;
  };

  Node root_;
  Library& library_;
  Session& session_;
  MapBuilder builder_{MapFormat::tiled};
  MapData& map_ = builder_.data();
  MapSource& source_ = builder_.source;
  Size size_;
  Point parallax_origin_;
  Slant slant_;
  GidTable gids_;
  std::map<const TiledTileset*, int> indices_;
  static constexpr std::size_t known_count = 4096;
  std::vector<Known> known_{known_count};
  TileLayer blank_;
  std::uint64_t object_items_ = 0;
  Rect used_cells_;
  std::optional<int> unknown_tile_;
};

}  // namespace

Map read_map(const Node& root, Library& library) {
  require_kind(root, "map");
  return root.blame([&] { return MapReader(root, library).read(); });
}

}  // namespace calque::detail::tiled
