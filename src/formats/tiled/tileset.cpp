#include <fmt/core.h>

#include "core/parse.hpp"
#include "core/tileset_data.hpp"
#include "formats/tiled/encoding.hpp"
#include "formats/tiled/library.hpp"

namespace calque::detail::tiled {

namespace {

int checked_id(double id, const Node& where) {
  if (id < 0) where.reject("this is not a tile's id");
  if (id >= Tileset::max_tiles) {
    where.reject(fmt::format("a tileset's ids are below {}", Tileset::max_tiles), ErrorCode::limit);
  }
  return static_cast<int>(id);
}

Point size_of(const Tile& tile) {
  return tile.size.value_or(Point{tile.source.width, tile.source.height});
}

struct AnimationFrame {
  int id = 0;
  double seconds = 0;
  Node where;
};

class TilesetReader {
 public:
  TilesetReader(const Node& node, Library& library)
      : node_(node), library_(library), session_(library.session) {}

  TiledTileset read() {
    MapTileset& about = result_.tileset;
    about.name = node_["name"].string();
    about.class_name = node_["class"].string();
    about.properties = library_.properties.of(node_, about.class_name, Use::tileset);
    result_.offset = {node_["tileoffset"]["x"].pixels(), node_["tileoffset"]["y"].pixels()};
    result_.longest_side = std::max(node_["tilewidth"].count(), node_["tileheight"].count());
    result_.fills_cell = node_["tilerendersize"].text() == "grid";
    if (const auto place = node_["objectalignment"].choice<int>(alignment_words)) {
      result_.alignment = GridPoint{*place % 3, *place / 3};
    }

    const OwnImage sheet = read_image(node_, session_);
    if (sheet.exists()) cut_sheet(sheet);
    const auto entries = tile_entries(node_);
    for (const auto& [id, entry] : entries) add_tile(id, entry, !sheet.exists());
    for (const auto& [id, entry] : entries)
      entry.blame([&, id = id, &entry = entry] { describe_tile(id, entry); });
    read_old_properties();
    read_terrains(node_, library_, tiles());
    apply_sort_properties(tiles(), columns_);
    if (node_["fillmode"].text() == "preserve-aspect-fit") keep_aspects();
    for (const auto& [id, entry] : entries) animate(id, entry);
    return std::move(result_);
  }

 private:
  Tileset& tiles() { return result_.tileset.tiles; }

  void cut_sheet(const OwnImage& sheet) {
    const TilesetOptions options{
        {node_["tilewidth"].required().count(), node_["tileheight"].required().count()},
        node_["margin"].count(),
        node_["spacing"].count(),
        result_.offset};
    const Size size = sheet.image.warning ? sheet.declared_size : sheet.image.value.size();
    const auto along = [&](int side, int tile) {
      return std::max(
          0, (side - options.margin + options.spacing) / std::max(tile + options.spacing, 1));
    };
    columns_ = along(size.width, options.tile_size.width);
    const std::int64_t count =
        std::int64_t{columns_} * along(size.height, options.tile_size.height);
    tiles() = Tileset(Image(), options);  // checks the options
    if (count > 0) checked_id(static_cast<double>(count - 1), node_);
    session_.items.take(static_cast<std::uint64_t>(count), node_);

    result_.tileset.image_file = sheet.file;
    result_.tileset.image = sheet.image.value;
    if (!sheet.image.warning) {
      tiles() = Tileset(sheet.image.value, options);
      result_.faults.assign(static_cast<std::size_t>(count), ReadTileset::sound);
      return;
    }
    // The tiles are there all the same, for their cells, properties and shapes.
    result_.other_ids = result_.add_warning(*sheet.image.warning);
    for (int id = 0; id < count; ++id)
      result_.set_tile(id, blank(options.tile_size), result_.other_ids);
  }

  Tile blank(Size size) const {
    return {.offset = result_.offset, .size = Point{size.width, size.height}};
  }

  /// Makes sure that the id exists, and gives it its image in a collection.
  void add_tile(int id, const Node& entry, bool in_collection) {
    session_.items.take(static_cast<std::uint64_t>(std::max(id + 1 - tiles().tile_count(), 1)),
                        entry);
    if (!in_collection) {
      if (id >= tiles().tile_count())
        result_.set_tile(id, blank(tiles().tile_size()), result_.other_ids);
      return;
    }
    const OwnImage own = read_image(entry, session_);
    const Size size = own.image.value.empty() ? own.declared_size : own.image.value.size();
    Rect source{entry["x"].integer(), entry["y"].integer(), entry["width"].count(),
                entry["height"].count()};
    if (source.empty()) source = whole(size);
    if (own.image.warning) {
      result_.set_tile(id, blank(source.size()), result_.add_warning(*own.image.warning));
    } else if (const Rect shown = intersect(source, whole(own.image.value.size())); shown.empty()) {
      result_.set_tile(id, blank(source.size()), ReadTileset::unknown);
    } else {
      // Of a rectangle that its image no longer fills, the rest stays where it was.
      const Point moved{shown.x - source.x, shown.bottom() - source.bottom()};
      result_.set_tile(id, {own.image.value, shown, result_.offset + moved}, ReadTileset::sound);
    }
  }

  void describe_tile(int id, const Node& entry) {
    TileInfo info{.class_name = class_of(entry)};
    // Before Tiled 1.1, the group of a tile's shapes could have properties. They are the tile's.
    PropertyReader& properties = library_.properties;
    const Properties own =
        properties.overlay(properties.own(entry["objectgroup"]), properties.own(entry), entry);
    if (!own.empty()) result_.own_properties[id] = own;
    info.properties =
        properties.overlay(properties.defaults(info.class_name, Use::tile), own, entry);
    const Slant slant = collision_slant(id);
    for (const Node& object : entry["objectgroup"].each("objects", "object")) {
      const ObjectSpec spec = library_.object(object, {});
      info.shapes.push_back(shape_of(spec, slant));
      info.shape_infos.push_back(
          {spec.name, spec.class_name,
           properties.overlay(properties.defaults(spec.class_name, Use::object), spec.properties,
                              object)});
    }
    if (!info.class_name.empty() || !info.properties.empty() || !info.shapes.empty()) {
      tiles().set_tile_info(id, std::move(info));
    }
  }

  /// An isometric tileset's shapes are drawn on one cell of its grid, at the foot of the image.
  Slant collision_slant(int id) {
    if (grid_["orientation"].text() != "isometric") return {};
    const Size cell{grid_["width"].count(), grid_["height"].count()};
    if (cell.width == 0 || cell.height == 0) return {};
    return Slant({.cell_size = cell,
                  .orientation = Orientation::isometric,
                  .origin = {0, size_of(tiles().tile(id)).y - cell.height}});
  }

  /// JSON before Tiled 1.2 kept the tiles' properties in a list of their own.
  void read_old_properties() {
    std::map<std::string_view, Node> types;
    for (const Node& tile : node_["tilepropertytypes"].items()) types.emplace(tile.name(), tile);
    for (const Node& list : node_["tileproperties"].items()) {
      const int id = checked_id(parse_number(list.name()).value_or(-1), list);
      if (id >= tiles().tile_count()) continue;
      const auto found = types.find(list.name());
      TileInfo info = tiles().tile_info(id);
      info.properties = result_.own_properties[id] = library_.properties.read(
          list, found != types.end() ? found->second : node_["no types"], 0);
      tiles().set_tile_info(id, std::move(info));
    }
  }

  void keep_aspects() {
    for (Tile& tile : Access::data(tiles()).edit().tiles) tile.keep_aspect = true;
  }

  std::vector<AnimationFrame> frames_of(int id, const Node& entry) {
    std::vector<AnimationFrame> frames;
    for (const Node& frame : entry["animation"].items()) {
      frames.push_back({frame["tileid"].count(), frame["duration"].count() / 1000.0, frame});
    }
    if (!frames.empty() || !entry.is_xml()) return frames;
    // Tiled also reads the properties with which The Mana World animated its tiles.
    const Properties& properties = tiles().tile_info(id).properties;
    const auto number = [&](std::string_view name) {
      return parse_integer(properties[fmt::format("{}{}", name, frames.size())].to_string());
    };
    while (number("animation-frame") && number("animation-delay")) {
      const auto whole = [&](std::string_view name) {
        return static_cast<int>(std::clamp<std::int64_t>(*number(name), 0, 1 << 29));
      };
      frames.push_back({whole("animation-frame"), whole("animation-delay") / 100.0, entry});
    }
    return frames;
  }

  void animate(int id, const Node& entry) {
    Tile tile = tiles().tile(id);
    int fault = result_.fault(id);
    for (const auto& [shown, seconds, frame] : frames_of(id, entry)) {
      session_.items.take(1, frame);
      int own_fault = result_.fault(shown);
      if (own_fault == ReadTileset::unknown) {
        own_fault = result_.add_warning(
            {WarningKind::unknown_tile,
             frame.describe(fmt::format("the tileset has no tile with the id {}", shown)),
             node_.file()});
      }
      if (fault == ReadTileset::sound) fault = own_fault;
      tile.animation.push_back(
          {own_fault == ReadTileset::sound ? sized_like(tile, shown, frame) : shown,
           seconds > 0 ? seconds : endless_frame});
      if (seconds == 0) break;
    }
    if (!tile.animation.empty()) result_.set_tile(id, std::move(tile), fault);
  }

  /// Tiled stretches every frame to the size of the animated tile. A frame of another size gets a
  /// stretched copy, under an id that the file cannot use.
  int sized_like(const Tile& animated, int id, const Node& where) {
    const Point size = size_of(animated);
    if (result_.fills_cell || size == size_of(tiles().tile(id))) return id;
    Tile copy = tiles().tile(id);
    copy.size = size;
    copy.animation.clear();
    const int spare = checked_id(tiles().tile_count(), where);
    result_.set_tile(spare, std::move(copy), ReadTileset::unknown);
    return spare;
  }

  Node node_;
  Node grid_ = node_["grid"];
  Library& library_;
  Session& session_;
  TiledTileset result_;
  int columns_ = 0;
};

}  // namespace

std::vector<std::pair<int, Node>> tile_entries(const Node& tileset) {
  // JSON before Tiled 1.2 has them in an object, by id.
  const bool keyed = tileset["tiles"].kind() == NodeKind::object;
  std::vector<std::pair<int, Node>> entries;
  for (const Node& entry : tileset.each("tiles", "tile")) {
    const double id = keyed ? parse_number(entry.name()).value_or(-1) : entry["id"].count();
    entries.emplace_back(checked_id(id, entry), entry);
  }
  return entries;
}

TiledTileset read_tileset(const Node& node, Library& library) {
  return node.blame([&] { return TilesetReader(node, library).read(); });
}

}  // namespace calque::detail::tiled
