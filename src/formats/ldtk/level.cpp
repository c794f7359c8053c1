#include <cmath>

#include "formats/ldtk/definitions.hpp"

namespace calque::detail::ldtk {

namespace {

class LevelReader {
 public:
  LevelReader(const Node& level, const Definitions& definitions)
      : level_(level), definitions_(definitions), session_(definitions.session) {}

  Map read(std::size_t index) {
    size_ = {level_["pxWid"].required().count(), level_["pxHei"].required().count()};
    map_.bounds = {0, 0, size_.width, size_.height};
    map_.background = level_["__bgColor"]
                          .or_else(level_["bgColor"])
                          .or_else(definitions_.root["defaultLevelBgColor"])
                          .color()
                          .value_or(map_.background);
    map_.properties = definitions_.fields(level_);
    for (const Atlas& atlas : definitions_.atlases) {
      builder_.add_tileset(atlas.tileset, level_);
      if (!atlas.fileless && !atlas.warnings.empty()) builder_.warn(atlas.warnings[0]);
    }

    std::vector<Node> layers = level_["layerInstances"].items();
    std::ranges::reverse(layers);
    map_.grid = main_grid(layers);
    map_.cell_bounds = cells_of(map_.grid);
    std::uint64_t entity_count = 0;
    for (const Node& layer : layers) {
      session_.items.take(items_for_layer, layer);
      entity_count += layer["entityInstances"].items().size();
      session_.items.require(entity_count, layer);
      if (layer["__type"].text() == "Entities") continue;
      session_.take_cells(unite(cells_of(grid_of(layer)), int_grid_area(layer)), layer);
    }
    if (const Node file = level_["bgRelPath"]; !file.text().empty()) read_background(file);
    for (const Node& layer : layers) layer.blame([&] { read_layer(layer); });
    builder_.source.level = index;
    if (level_.source() != definitions_.root.source()) builder_.source.level_file = level_.source();
    return builder_.finish(session_, definitions_.root, definitions_.home);
  }

 private:
  static Grid grid_with(const Node& size) {
    const auto side = static_cast<int>(size.whole(1, 65535, 16));
    return {.cell_size = {side, side}};
  }
  static Grid grid_of(const Node& layer) { return grid_with(layer["__gridSize"].required()); }
  static Rect int_grid_area(const Node& layer) {
    return {0, 0, layer["__cWid"].count(), layer["__cHei"].count()};
  }

  /// That of the lowest IntGrid layer, which is what a game's logic runs on, or else of tiles.
  Grid main_grid(std::span<const Node> layers) const {
    for (const std::string_view type : {"IntGrid", "Tiles", "AutoLayer"}) {
      for (const Node& layer : layers) {
        if (layer["__type"].text() == type) return grid_of(layer);
      }
    }
    return grid_with(definitions_.root["defaultGridSize"]);
  }

  Rect cells_of(const Grid& grid) const {
    const int side = grid.cell_size.width;
    return {0, 0, (size_.width + side - 1) / side, (size_.height + side - 1) / side};
  }

  void read_background(const Node& file) {
    const auto [image, warning] = session_.image({file, definitions_.path_of(file)});
    MapLayer layer{.kind = LayerKind::image, .name = "__background", .image = image};
    Shared<LayerContent> shared;
    LayerContent& content = shared.edit();
    content.grid = map_.grid;
    content.clipped = true;
    if (warning) {
      content.gap = builder_.warn(*warning);
    } else if (level_["bgPos"].text() == "Repeat") {
      layer.repeat_x = layer.repeat_y = true;
      layer.offset = {std::round(level_["bgPivotX"].number() * (size_.width - image.width())),
                      std::round(level_["bgPivotY"].number() * (size_.height - image.height()))};
      session_.image_pixels.take(pattern_pixels(layer), file);
    } else if (const Node place = level_["__bgPos"]) {
      place_background(place, layer);
    }
    map_.add_layer(layer, shared);
  }

  void place_background(const Node& place, MapLayer& layer) {
    const auto [x, y] = pair_of(place["topLeftPx"]);
    const auto [scale_x, scale_y] = pair_of(place["scale"]);
    const std::vector<Node> sides = place["cropRect"].items();
    if (sides.size() != 4) place["cropRect"].reject_value("four numbers");
    std::array<double, 4> crop{};
    for (std::size_t i = 0; i < 4; ++i) crop[i] = std::clamp(sides[i].number(), 0.0, 65535.0);
    layer.offset = {x.pixels(), y.pixels()};
    const Point size{crop[2] * scale_x.number(), crop[3] * scale_y.number()};
    layer.size = size;
    if (crop ==
        std::array<double, 4>{0, 0, 1.0 * layer.image.width(), 1.0 * layer.image.height()}) {
      return;
    }
    // Past the size of a screen, the renderer does the enlarging.
    const auto side = [](Coord drawn, double own) {
      return static_cast<int>(std::lround(drawn <= 2048 ? std::max(drawn.pixels(), 0.0) : own));
    };
    const Size pixels{side(size.x, crop[2]), side(size.y, crop[3])};
    session_.image_pixels.take(static_cast<std::uint64_t>(area(whole(pixels))), place);
    layer.image = whole(pixels).empty() ? Image() : resampled(layer.image, crop, pixels);
  }

  void read_layer(const Node& node) {
    const auto found = definitions_.layers.find(node["layerDefUid"].text());
    const Node definition = found != definitions_.layers.end() ? found->second : node["definition"];
    const bool entities = node["__type"].text() == "Entities";
    const Parallax parallax{1 - definition["parallaxFactorX"].number(),
                            1 - definition["parallaxFactorY"].number()};
    MapLayer layer{.kind = entities ? LayerKind::objects : LayerKind::tiles,
                   .name = node["__identifier"].string(),
                   .visible = node["visible"].flag(true),
                   .offset = {node["__pxTotalOffsetX"].pixels(), node["__pxTotalOffsetY"].pixels()},
                   .parallax = parallax,
                   .opacity = node["__opacity"].number(1)};
    std::vector<Properties::Entry> tags;
    for (const Node& tag : definition["uiFilterTags"].items()) tags.emplace_back(tag.text(), true);
    session_.items.take(tags.size(), node);
    layer.properties = Properties(std::move(tags));

    Shared<LayerContent> shared;
    LayerContent& content = shared.edit();
    content.grid = grid_of(node);
    if (definition["parallaxScaling"].flag()) {
      layer.parallax_scale = std::max(parallax.x, 0.01);
    } else {
      content.parallax_origin = map_.bounds.center();
    }
    if (entities) {
      for (const Node& entity : node["entityInstances"].items()) {
        builder_.add_object({entity.blame([&] { return read_entity(entity); })}, content.objects,
                            entity);
      }
    } else {
      const auto [blank, is_new] = blanks_.try_emplace(content.grid.cell_size.width);
      if (is_new) blank->second = map_.blank_plane(content.grid);
      content.planes.push_back(blank->second);
      if (node["__type"].text() == "IntGrid") read_int_grid(node, definition, layer, content);
      read_tiles(node, definition, layer.offset, definitions_, builder_, content);
    }
    map_.add_layer(layer, shared);
  }

  void read_int_grid(const Node& node, const Node& definition, MapLayer& layer,
                     LayerContent& content) {
    std::map<std::string_view, std::string_view> groups;
    for (const Node& group : definition["intGridValuesGroups"].items()) {
      groups[group["uid"].text()] = group["identifier"].text();
    }
    for (const Node& value : definition["intGridValues"].items()) {
      const IntGridValue& added = layer.int_values.emplace_back(
          IntGridValue{value["value"].integer(static_cast<int>(layer.int_values.size()) + 1),
                       value["identifier"].string(), std::string(groups[value["groupUid"].text()]),
                       value["color"].color().value_or(Color{})});
      session_.items.take(1 + (added.name.size() + added.group.size()) / 64, node);
    }

    const Rect cells = int_grid_area(node);
    const Node csv = node["intGridCsv"];
    if (csv.kind() == NodeKind::csv) {
      content.int_values.load(cells, read_csv(csv, static_cast<std::size_t>(area(cells))));
      return;
    }
    if (!csv.items().empty()) csv.items()[0].reject_value("an IntGrid value");
    for (const Node& entry : node["intGrid"].items()) {  // before LDtk 0.8, and counted from 0
      const auto index = entry["coordId"].required().whole(0, area(cells) - 1, 0);
      content.int_values.set(
          {static_cast<int>(index % cells.width), static_cast<int>(index / cells.width)},
          static_cast<CellWord>(entry["v"].count() + 1));
    }
  }

  MapObject read_entity(const Node& node) const {
    const auto [x, y] = pair_of(node["px"]);
    const Point size{node["width"].count(), node["height"].count()};
    Point anchor;
    if (node["__pivot"]) {
      const auto [across, down] = pair_of(node["__pivot"]);
      anchor = {size.x * across.number(), size.y * down.number()};
    }
    MapObject object{
        .id = node["iid"].string(),
        .name = node["__identifier"].string(),
        .class_name = node["__identifier"].string(),
        .shape = {.box = {x.pixels() - anchor.x, y.pixels() - anchor.y, size.x, size.y}},
        .anchor = anchor,
        .icon = definitions_.tile_ref(node["__tile"]),
        .properties = definitions_.fields(node)};
    for (const Node& tag : node["__tags"].items()) object.tags.push_back(tag.string());
    session_.items.take(1 + object.tags.size(), node);
    return object;
  }

  Node level_;
  const Definitions& definitions_;
  Session& session_;
  MapBuilder builder_{MapFormat::ldtk};
  MapData& map_ = builder_.data();
  Size size_;
  std::map<int, TileLayer> blanks_;  // by the size of their cells
};

}  // namespace

Map read_level(const Node& level, std::size_t index, const Definitions& definitions) {
  return level.blame([&] { return LevelReader(level, definitions).read(index); });
}

}  // namespace calque::detail::ldtk
