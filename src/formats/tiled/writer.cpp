#include "formats/tiled/writer.hpp"

#include <fmt/format.h>

#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "core/tile_layer_data.hpp"
#include "formats/tiled/encoding.hpp"
#include "formats/tiled/syntax.hpp"
#include "formats/tiled/write_cells.hpp"
#include "formats/tiled/write_objects.hpp"

namespace calque::detail::tiled {

namespace {

/// The elements and members of Tiled's own that may hold a path, at any depth. What is unknown is
/// left alone, whatever names it uses inside.
constexpr std::string_view path_holders =
    "tileset tilesets tile tiles image layer layers objectgroup imagelayer group object objects "
    "properties property item value tileproperties editorsettings export terraintypes terrain "
    "terrains wangsets wangset wangcolor colors";

/// Rewrites every path in the source to work from the new folder. `members` tells that the children
/// of `part` are a user's properties in JSON, which may have any name.
void move_references(Tree& part, const Saving& saving, bool members = false) {
  const bool file_property = !members && part["type"].text() == "file";
  if (file_property && part.is_element() && !part["value"]) saving.move_reference(&part);
  for (Tree& child : part.children()) {
    const std::string& name = child.name();
    if (!child.is_scalar()) {
      if (!members && !name.empty() && part.name() != "tiles" && !is_among(name, path_holders)) {
        continue;
      }
      const bool keyed = child.kind() == NodeKind::object;
      move_references(child, saving,
                      keyed && (members || is_among(name, "value properties tileproperties")));
    } else if (names_file(child, saving) || (file_property && name == "value") ||
               (!members && is_among(name, "source image template target"))) {
      saving.move_reference(&child);
    }
  }
}

/// Returns the name of the new file.
std::string add_image_file(std::string_view base64, std::string_view format, Saving& saving) {
  const std::vector<std::uint8_t> bytes = decode_base64(base64);
  return saving.add_image({bytes.begin(), bytes.end()},
                          is_among(format, "jpg jpeg bmp gif webp tga") ? format : "png");
}

/// Puts the images that a save has added into files of their own. Tiled reads no image that its
/// JSON holds, and version 1.8 no sheet that a TMX file holds.
void move_images_out(Tree& part, Saving& saving) {
  constexpr std::string_view start = "data:image/";
  for (Tree& child : part.children()) {
    const std::string_view url = child.text();
    if (child.name() != "image") {
      if (child.name().empty() ||
          is_among(child.name(), "tilesets tiles layers tileset tile group imagelayer")) {
        move_images_out(child, saving);
      }
    } else if (child.is_new() && url.starts_with(start)) {
      child.set_text(add_image_file(url.substr(url.find(',') + 1),
                                    url.substr(start.size(), url.find(';') - start.size()),
                                    saving));
    } else if (const Tree& data = child["data"]; data.is_element() && data.is_new()) {
      Tree file = add_image_file(data.text(), child["format"].text(), saving);
      child.erase("format");
      child.set_text("");
      child.children().insert(child.children().begin(), std::move(file).named("source"));
    }
  }
}

bool same_settings(const MapLayer& a, const MapLayer& b) {
  const auto essence = [](const MapLayer& layer) {
    return std::tuple(layer.name, layer.class_name, layer.visible, layer.offset, layer.parallax.x,
                      layer.parallax.y, layer.parallax_scale, layer.tint, layer.opacity,
                      layer.blend, layer.properties, layer.color, layer.top_down,
                      data_of(layer.image), layer.size, layer.repeat_x, layer.repeat_y);
  };
  return essence(a) == essence(b);
}

class MapWriter {
 public:
  MapWriter(Saving& saving, Syntax syntax)
      : saving_(saving),
        map_(saving.map),
        source_(map_.format == MapFormat::tiled ? saving.source : nullptr),
        syntax_(syntax),
        describer_(saving, syntax),
        tilesets_(source_, describer_) {}

  void write() {
    Tree root = source_ != nullptr ? edited_source() : new_map();
    take_layers(root);
    next_layer_id_ = std::max(next_layer_id_, id_in(root["nextlayerid"]));
    const std::int64_t first_new_id = next_layer_id_;
    std::size_t next = 0;
    refill_list(root, "layers", write_layers(next, -1));
    tilesets_.write(root);
    if (source_ == nullptr || next_layer_id_ != first_new_id) {
      root.set("nextlayerid", next_layer_id_);
    }
    if (source_ == nullptr || describer_.next_object_id() != loaded().next_object_id) {
      root.set("nextobjectid", describer_.next_object_id());
    }
    if (saving_.to_disk()) move_images_out(root, saving_);
    saving_.add_file(saving_.path(), root, same_syntax_ ? source_->file.get() : nullptr);
  }

 private:
  const MapData& loaded() const { return data_of(source_->loaded); }
  static std::int64_t id_in(const Tree& attribute) {
    return static_cast<std::int64_t>(std::clamp(attribute.number(), 0.0, 0x1p30));
  }

  Tree edited_source() {
    Tree root = Tree::read(saving_.parse(*source_->file));
    if (saving_.moves()) move_references(root, saving_);
    same_syntax_ = root.is_element() == (syntax_ == Syntax::xml);
    if (!same_syntax_) root = root.is_element() ? to_json(root, saving_) : to_xml(root, saving_);
    describer_.update(root, describer_.map(loaded()), describer_.map(map_));
    return root;
  }

  Tree new_map() {
    Tree root = describer_.map(map_);
    root.children().insert(root.children().begin(), Tree("1.10").named("version"));
    // Tiled has one origin for all layers.
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
      const auto [x, y] = map_.layers[i].parallax;
      if (x == 1 && y == 1) continue;
      root.set("parallaxoriginx", map_.contents[i]->parallax_origin.x);
      root.set("parallaxoriginy", map_.contents[i]->parallax_origin.y);
    }
    return describer_.create(std::move(root));
  }

  /// Takes the file's layers out of their groups, in the order that they were loaded in.
  void take_layers(Tree& parent) {
    for (Tree& layer : take_list(parent, "layers", layer_elements)) {
      const std::size_t index = parts_.size();
      parts_.emplace_back();
      next_layer_id_ = std::max(next_layer_id_, id_in(layer["id"]) + 1);
      if (loaded().layers[index].kind == LayerKind::tiles) usual_encoding_ = encoding_of(layer);
      if ((layer.is_element() ? layer.name() : layer["type"].text()) == "group") take_layers(layer);
      parts_[index] = std::move(layer);
    }
  }

  /// The layers of one group, which start at `next`.
  std::vector<Tree> write_layers(std::size_t& next, int group) {
    std::vector<Tree> layers;
    while (next < map_.layers.size() && map_.layers[next].parent == group) {
      const std::size_t index = next++;
      const MapLayer& settings = map_.layers[index];
      const LayerContent& content = *map_.contents[index];
      if (settings.kind == LayerKind::tiles) {
        write_tile_layer(settings, content, layers);
        continue;
      }
      Tree layer = part_for(settings, content);
      if (settings.kind == LayerKind::group) {
        refill_list(layer, "layers", write_layers(next, static_cast<int>(index)));
      } else if (settings.kind == LayerKind::objects) {
        write_objects(layer, as_loaded(content).objects, content.objects, tilesets_, describer_);
      }
      layers.push_back(std::move(layer));
    }
    return layers;
  }

  bool is_loaded(const LayerContent& content) const {
    return source_ != nullptr && content.source_layer >= 0;
  }
  const LayerContent& as_loaded(const LayerContent& content) const {
    return is_loaded(content) ? *loaded().contents[static_cast<std::size_t>(content.source_layer)]
                              : nothing_;
  }

  Tree new_layer(const MapLayer& settings) {
    Tree element = describer_.layer(settings);
    element.children().insert(element.children().begin(), Tree(next_layer_id_++).named("id"));
    return describer_.create(std::move(element));
  }

  /// The layer in the file with its new settings, or a new one.
  Tree part_for(const MapLayer& settings, const LayerContent& content) {
    if (!is_loaded(content)) return new_layer(settings);
    const auto index = static_cast<std::size_t>(content.source_layer);
    Tree part = std::move(parts_[index]);
    MapLayer old = loaded().layers[index];
    if (same_settings(old, settings)) return part;
    if (old.class_name != settings.class_name) {  // it inherits other properties now
      old.properties = {};
      part.erase("properties");
    }
    Tree before = describer_.layer(old);
    if (settings.kind == LayerKind::image && old.offset != settings.offset) {
      // Before Tiled 0.15, these two held the offset.
      for (const char* name : {"x", "y"}) {
        if (part[name].number() != 0) part.set(name, 0);
      }
      for (const char* name : {"offsetx", "offsety"}) before.set(name, "");
    }
    describer_.update(part, before, describer_.layer(settings));
    return part;
  }

  CellStore gids_of(const TileLayer& plane) {
    CellStore gids;
    for_each_filled(Access::data(plane)->cells, all_cells, [&](GridPoint at, CellWord word) {
      gids.set(at, tilesets_.gid(unpack(word)));
    });
    return gids;
  }

  /// A cell whose tile no tileset has keeps its id, until the game sets that cell.
  void keep_unknown_gids(const MapLayer& settings, const LayerContent& content, CellStore& gids) {
    const CellStore* unknown = nullptr;
    if (is_loaded(content) && source_->unknown_gids.contains(content.source_layer)) {
      unknown = &source_->unknown_gids.at(content.source_layer);
    }
    for_each_filled(content.gaps, all_cells, [&](GridPoint at, CellWord /*warning*/) {
      if (gids.get(at) != 0) return;
      gids.set(at, unknown != nullptr ? unknown->get(at) : 0);
      if (gids.get(at) == 0) lose(settings, "lost the tiles that no tileset has");
    });
  }

  /// What Tiled's one tile a cell cannot hold goes into more layers, just above.
  void write_tile_layer(MapLayer settings, const LayerContent& content, std::vector<Tree>& layers) {
    const MapLayer own = settings;
    const bool on_grid = content.grid.cell_size == map_.grid.cell_size;
    if (content.ldtk) settings.offset += content.planes_offset;
    if (content.int_values.page_count() > 0) lose(own, "lost its IntGrid values");
    if (content.ldtk && content.ldtk->rules) lose(own, "keeps its tiles, and lost its rules");
    if (content.clipped) lose(own, "is no longer cut off at the edge of the map");

    for (std::size_t i = 0; on_grid && i < content.planes.size(); ++i) {
      const CellStore& cells = Access::data(content.planes[i])->cells;
      if (i > 0 && cells.page_count() == 0) continue;
      if (i > 0) settings.name = fmt::format("{} {}", own.name, i + 1);
      if (i > 0) lose(own, "stacks tiles, and became several layers");
      const bool existed = i == 0 && is_loaded(content);
      Tree& layer =
          layers.emplace_back(existed ? part_for(settings, content) : new_layer(settings));
      if (existed && is_unchanged(content)) continue;
      CellStore gids = gids_of(content.planes[i]);
      if (i == 0) keep_unknown_gids(own, content, gids);
      write_cells(layer, gids, existed ? encoding_of(layer) : usual_encoding_, saving_);
    }

    std::vector<Tree> objects = tiles_as_objects(content, !on_grid, tilesets_, describer_);
    if (on_grid && objects.empty()) return;
    if (!objects.empty()) {
      lose(own, on_grid ? "has tiles that are translucent or off the grid, which became objects"
                        : "has cells of its own size, so its tiles became objects");
    }
    settings = own;
    settings.kind = LayerKind::objects;
    settings.top_down = false;
    if (on_grid) settings.name += " objects";
    refill_list(layers.emplace_back(new_layer(settings)), "objects", std::move(objects));
  }

  /// Whether the cells that the file has for a layer are still right.
  bool is_unchanged(const LayerContent& content) const {
    const LayerContent& old = as_loaded(content);
    return !tilesets_.renumbered() && map_.cell_bounds == loaded().cell_bounds &&
           same_cells(old.gaps, content.gaps) &&
           same_cells(Access::data(old.planes[0])->cells, Access::data(content.planes[0])->cells);
  }

  void lose(const MapLayer& layer, std::string_view what) {
    saving_.lose(fmt::format("the layer {} {}", quote(layer.name), what));
  }

  Saving& saving_;
  const MapData& map_;
  const MapSource* source_;  // null unless the map is from Tiled
  Syntax syntax_;
  bool same_syntax_ = false;
  Describer describer_;
  TilesetList tilesets_;
  std::vector<Tree> parts_;  // the file's layers, by the index that they were loaded at
  const LayerContent nothing_ = {};
  CellEncoding usual_encoding_;
  std::int64_t next_layer_id_ = 1;
};

}  // namespace

void write_map(Saving& saving, Syntax syntax) { MapWriter(saving, syntax).write(); }

}  // namespace calque::detail::tiled
