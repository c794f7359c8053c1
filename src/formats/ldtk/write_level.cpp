#include <fmt/format.h>

#include <cmath>

#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "core/tileset_data.hpp"
#include "formats/ldtk/writer.hpp"
#include "map/tile_stacks.hpp"

namespace calque::detail::ldtk {

namespace {

/// A UUID that depends only on the text, so that saving twice gives the same file.
std::string uuid_from(std::string_view text) {
  std::array<std::uint64_t, 2> halves{0xCBF29CE484222325, 0x9E3779B97F4A7C15};
  for (std::uint64_t& half : halves) {
    for (const char c : text) {
      half = (half ^ static_cast<std::uint8_t>(c)) * 0xFF51AFD7ED558CCD;
      half ^= half >> 33;
    }
  }
  const std::string hex = fmt::format("{:016x}{:016x}", halves[0], halves[1]);
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

/// Whether two layers agree in all that LDtk defines for the whole project.
bool same_definition(const MapLayer& a, const MapLayer& b) {
  const auto essence = [](const MapLayer& layer) {
    return std::tuple(layer.name, layer.class_name, layer.parallax.x, layer.parallax.y,
                      layer.parallax_scale, layer.tint, layer.blend, layer.properties,
                      layer.int_values.size(), data_of(layer.image), layer.size, layer.repeat_x,
                      layer.repeat_y);
  };
  return essence(a) == essence(b);
}

/// Where the tiles of a tileset lie in its sheet.
class SheetLayout {
 public:
  SheetLayout(const Tree& definition, int image_width)
      : padding_(whole_in(definition["padding"], 0)),
        pitch_(whole_in(definition["tileGridSize"], 1) + whole_in(definition["spacing"], 0)) {
    const std::int64_t width = whole_in(definition["pxWid"], image_width) - 2 * padding_;
    columns_ =
        std::max<std::int64_t>(whole_in(definition["__cWid"], (width + pitch_ - 1) / pitch_), 1);
  }

  std::string source_of(int id) const {
    return fmt::format("{},{}", padding_ + id % columns_ * pitch_,
                       padding_ + id / columns_ * pitch_);
  }

 private:
  static std::int64_t whole_in(const Tree& value, std::int64_t fallback) {
    return static_cast<std::int64_t>(
        std::clamp(value.number(static_cast<double>(fallback)), 0.0, 0x1p29));
  }

  std::int64_t padding_;
  std::int64_t pitch_;
  std::int64_t columns_ = 1;
};

class LevelWriter {
 public:
  LevelWriter(Tree& level, const Tree& project, Saving& saving)
      : level_(level),
        saving_(saving),
        map_(saving.map),
        loaded_(data_of(saving.source->loaded)),
        context_{saving, project, level["iid"].text()} {}

  void write() {
    match_layers();
    name_entities();
    if (resized()) {
      level_.set("pxWid", map_.bounds.width.ceil());
      level_.set("pxHei", map_.bounds.height.ceil());
    }
    if (const Color color = map_.background; color != loaded_.background) {
      const std::string text = fmt::format("#{:02X}{:02X}{:02X}", color.r, color.g, color.b);
      level_.set("__bgColor", text);
      level_.set("bgColor", text);
      if (color.a != 255) saving_.lose("a level's background is always opaque");
    }
    if (!map_.class_name.empty()) saving_.lose("a level has no class");
    write_fields(level_, context_.project["defs"]["levelFields"], loaded_.properties,
                 map_.properties, context_);
    report_tilesets();
    for (std::size_t i = 0; i < loaded_.layers.size(); ++i) write_layer(i);
  }

 private:
  bool resized() const { return map_.bounds != loaded_.bounds; }
  void lose(const MapLayer& layer, std::string_view what) {
    saving_.lose(fmt::format("the layer {} {}", quote(layer.name), what));
  }

  /// Returns null for the background image, and if the level's layers are in another file.
  Tree* instance_of(std::size_t loaded_layer) {
    Tree* list = level_.find("layerInstances");
    const std::size_t from_top = loaded_.layers.size() - 1 - loaded_layer;
    return list != nullptr && from_top < list->children().size() ? &list->children()[from_top]
                                                                 : nullptr;
  }

  void match_layers() {
    index_now_.resize(loaded_.layers.size());
    int below = -1;
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
      const int index = map_.contents[i]->source_layer;
      if (index < 0) {
        lose(map_.layers[i], "is left out, as the project does not define it");
        continue;
      }
      index_now_[static_cast<std::size_t>(index)] = i;
      if (std::exchange(below, index) > index) saving_.lose("layers keep the project's order");
    }
  }

  void name_entities() {
    std::set<std::string> known;
    for (const Shared<LayerContent>& content : loaded_.contents) {
      content->objects.for_each({}, [&](const StoredObject& old) { known.insert(old.object.id); });
    }
    for (std::size_t i = 0; i < loaded_.layers.size(); ++i) {
      const Tree* instance = instance_of(i);
      if (!index_now_[i]) continue;
      map_.contents[*index_now_[i]]->objects.for_each({}, [&](const StoredObject& stored) {
        const std::string& id = stored.object.id;
        if (instance != nullptr) context_.layer_iids[id] = (*instance)["iid"].text();
        if (loaded_.contents[i]->objects.find(id) != nullptr) return;
        std::string iid = uuid_from(context_.level_iid + id);
        while (!known.insert(iid).second) iid = uuid_from(iid);
        context_.new_iids[id] = iid;
      });
    }
  }

  void report_tilesets() {
    for (std::size_t i = 0; i < map_.tilesets.size(); ++i) {
      const MapTileset& now = map_.tilesets[i];
      if (i < loaded_.tilesets.size() && now.properties == loaded_.tilesets[i].properties &&
          &data_of(now.tiles) == &data_of(loaded_.tilesets[i].tiles)) {
        continue;
      }
      saving_.lose(
          fmt::format("the tileset {} was added or edited, but the project's tilesets stay "
                      "as they are",
                      quote(now.name)));
    }
  }

  void write_layer(std::size_t index) {
    const MapLayer& old = loaded_.layers[index];
    const LayerContent& was = *loaded_.contents[index];
    const std::optional<std::size_t> now = index_now_[index];
    const MapLayer& settings = now ? map_.layers[*now] : old;
    if (!now) lose(old, "was removed, but the project defines it");
    if (!same_definition(old, settings) ||
        (old.kind == LayerKind::image &&
         std::tie(old.offset, old.opacity, old.visible) !=
             std::tie(settings.offset, settings.opacity, settings.visible))) {
      lose(old, "keeps the settings that the project gives it");
    }
    Tree* instance = instance_of(index);
    if (instance == nullptr) return;

    LayerContent emptied;
    emptied.grid = was.grid;
    emptied.ldtk = was.ldtk;
    const LayerContent& content = now ? *map_.contents[*now] : emptied;
    write_settings(*instance, old, settings);
    const Size cells = resized() ? resize_layer(*instance, content) : Size{};
    if (old.kind == LayerKind::objects) {
      const Point in_world{level_["worldX"].number(), level_["worldY"].number()};
      write_entities(*instance, was.objects, content.objects, in_world, context_);
    } else if (content.ldtk && was.ldtk) {
      if (resized()) emptied.ldtk->cells = cells;
      if (content.ldtk->seed != was.ldtk->seed) instance->set("seed", content.ldtk->seed);
      if (resized() || !same_cells(was.int_values, content.int_values)) {
        write_int_grid(*instance, old, content.int_values, content.ldtk->cells);
      }
      if (resized() || !same_tiles(was, content))
        write_tiles(*instance, old, content, *content.ldtk);
    }
  }

  void write_settings(Tree& instance, const MapLayer& old, const MapLayer& now) {
    if (now.visible != old.visible) instance.set("visible", now.visible);
    if (now.opacity != old.opacity) {
      instance.set("__opacity", now.opacity);
      lose(old, "has its new opacity only until LDtk saves the project");
    }
    const auto shift = [&](const char* name, Coord by) {
      if (by != 0) instance.set(name, instance[name].number() + by.round());
    };
    const Point by = now.offset - old.offset;
    shift("pxOffsetX", by.x);
    shift("pxOffsetY", by.y);
    shift("__pxTotalOffsetX", by.x);
    shift("__pxTotalOffsetY", by.y);
    if (by != Point{by.x.round(), by.y.round()})
      lose(old, "has its offset rounded to whole pixels");
  }

  /// Returns the layer's new size in cells.
  Size resize_layer(Tree& instance, const LayerContent& content) const {
    const auto covering = [&](Coord pixels, const char* offset) {
      const double cells =
          (pixels.pixels() - instance[offset].number()) / content.grid.cell_size.width;
      return static_cast<int>(std::clamp(std::ceil(cells), 0.0, 0x1p29));
    };
    const Size cells = content.ldtk && !content.planes.empty()
                           ? content.ldtk->cells
                           : Size{covering(map_.bounds.width, "pxOffsetX"),
                                  covering(map_.bounds.height, "pxOffsetY")};
    instance.set("__cWid", cells.width);
    instance.set("__cHei", cells.height);
    return cells;
  }

  void write_int_grid(Tree& instance, const MapLayer& layer, const CellStore& values, Size size) {
    const Rect cells = instance["__type"].text() == "IntGrid" ? whole(size) : Rect{};
    if (has_cells_outside(values, cells)) lose(layer, "has IntGrid values where it can hold none");
    if (cells.empty()) return;
    require_listable(cells, saving_);
    constexpr int per_line = 35;  // as LDtk has them
    instance.set("intGridCsv", Tree::packed_array(encode_csv(words_in(values, cells), per_line)));
    if (instance["intGrid"]) instance.set("intGrid", Tree::array());  // before LDtk 0.8
  }

  void write_tiles(Tree& instance, const MapLayer& layer, const LayerContent& content,
                   const LdtkLayer& ldtk) {
    const std::vector<PlacedTile> tiles = placed_tiles(content);
    if (ldtk.tileset < 0) {
      if (!tiles.empty()) lose(layer, "has no tileset, and so lost its tiles");
      return;
    }
    const auto tileset = static_cast<std::size_t>(ldtk.tileset);
    const SheetLayout sheet(context_.project["defs"]["tilesets"].children()[tileset],
                            loaded_.tilesets[tileset].image.width());
    const bool by_hand = instance["__type"].text() == "Tiles";
    std::string text;
    for (const PlacedTile& tile : tiles) {
      if (tile.cell.tileset != ldtk.tileset || tile.cell.flip >= Flip::diagonal) {
        lose(layer, "lost the tiles that are turned, or from another tileset than its own");
        continue;
      }
      if (by_hand ? tile.offset != GridPoint{} || tile.alpha != 1 : tile.rule < 0) {
        lose(layer,
             "has tiles that LDtk would not place, and keeps only until it saves the project");
      }
      const GridPoint px = px_of(content, tile);
      const std::int64_t cell = std::int64_t{tile.origin.y} * ldtk.cells.width + tile.origin.x;
      text += fmt::format(
          R"({}{{ "px": [{},{}], "src": [{}], "f": {}, "t": {}, "d": [{}{}], "a": {} }})",
          text.empty() ? "" : ",\n", px.x, px.y, sheet.source_of(tile.cell.id),
          static_cast<int>(tile.cell.flip), tile.cell.id,
          by_hand ? "" : fmt::format("{},", tile.rule), cell, Tree(opacity_of(tile)).text());
    }
    instance.set(by_hand ? "gridTiles" : "autoLayerTiles", Tree::packed_array(std::move(text)));
    const char* other = by_hand ? "autoLayerTiles" : "gridTiles";
    if (instance[other]) instance.set(other, Tree::array());
  }

  Tree& level_;
  Saving& saving_;
  const MapData& map_;
  const MapData& loaded_;
  LevelContext context_;
  std::vector<std::optional<std::size_t>> index_now_;  // of each layer that was loaded
};

}  // namespace

void write_level(Tree& level, const Tree& project, Saving& saving) {
  LevelWriter(level, project, saving).write();
}

}  // namespace calque::detail::ldtk
