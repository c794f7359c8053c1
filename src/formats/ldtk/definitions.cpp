#include "formats/ldtk/definitions.hpp"

#include <fmt/core.h>

#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "formats/ldtk/backup.hpp"

namespace calque::detail::ldtk {

namespace {

/// A tile's custom data is free text. It is all kept as `data`, and each line such as `name=value`
/// or `"name": value` is a property too.
void add_custom_data(Properties& properties, const Node& data, Session& session) {
  const auto bare = [](std::string_view text) {
    constexpr std::string_view wrapping = " \t\r{}\"";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(wrapping)));
    return text.substr(0, text.find_last_not_of(wrapping) + 1);
  };
  std::vector<Properties::Entry> entries(properties.begin(), properties.end());
  const char* separators = trim(data.text()).starts_with('{') ? ",\n" : "\n";
  for (std::string_view rest = data.text(); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of(separators));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (const std::size_t split = line.find_first_of("=:"); split != std::string_view::npos) {
      entries.emplace_back(bare(line.substr(0, split)), std::string(bare(line.substr(split + 1))));
    }
  }
  entries.emplace_back("data", data.string());
  session.items.take(entries.size(), data);
  properties = Properties(std::move(entries));
}

void describe_tiles(const Node& node, Tileset& tiles, Session& session) {
  std::map<int, TileInfo> infos;
  for (const Node& tag : node["enumTags"].items()) {
    const std::string name = tag["enumValueId"].string();
    for (const Node& id : tag["tileIds"].items()) {
      session.items.take(1 + name.size() / 64, id);
      TileInfo& info = infos[id.count()];
      if (info.class_name.empty()) info.class_name = name;
      info.properties.set(name, true);
    }
  }
  for (const Node& entry : node["customData"].items()) {
    add_custom_data(infos[entry["tileId"].count()].properties, entry["data"], session);
  }
  for (auto& [id, info] : infos) {
    if (id < tiles.tile_count()) tiles.set_tile_info(id, std::move(info));
  }
}

/// Where a tile overhangs its sheet, LDtk draws the sheet's last row or column again.
Image with_edges_repeated(const Image& sheet, const Rect& square) {
  std::vector<Pixel> pixels;
  for (int y = square.y; y < square.bottom(); ++y) {
    const Pixel* row = data_of(sheet)->row(std::min(y, sheet.height() - 1));
    for (int x = square.x; x < square.right(); ++x) {
      pixels.push_back(row[std::min(x, sheet.width() - 1)]);
    }
  }
  return Image::from_premultiplied(square.size(), std::move(pixels));
}

/// LDtk counts a tile that the image holds only part of.
void cut_atlas(const Node& node, Atlas& atlas, Session& session) {
  const Image& image = atlas.tileset.image;
  const int pitch = atlas.side + atlas.spacing;
  const auto along = [&](std::string_view cells, std::string_view pixels, int actual) {
    return node[cells].count(
        std::max(0, node[pixels].count(actual) - 2 * atlas.padding + pitch - 1) / pitch);
  };
  atlas.columns = along("__cWid", "pxWid", image.width());
  const std::int64_t count = std::int64_t{atlas.columns} * along("__cHei", "pxHei", image.height());
  if (count > Tileset::max_tiles) {
    node.reject(fmt::format("a tileset holds at most {} tiles", Tileset::max_tiles),
                ErrorCode::limit);
  }
  session.items.take(static_cast<std::uint64_t>(count), node);

  atlas.tileset.tiles = Tileset(Image(), {.tile_size = {atlas.side, atlas.side}});
  const auto start = [&](std::int64_t index) {
    return static_cast<int>(std::min<std::int64_t>(atlas.padding + index * pitch, 1 << 20));
  };
  for (int id = 0; id < count; ++id) {
    const Rect square{start(id % atlas.columns), start(id / atlas.columns), atlas.side, atlas.side};
    const Rect source = intersect(square, whole(image.size()));
    if (source.empty()) {
      atlas.set_tile(id, {.size = Point{atlas.side, atlas.side}}, atlas.other_ids);
    } else if (source == square) {
      atlas.set_tile(id, {image, source}, ReadTileset::sound);
    } else {
      session.image_pixels.take(static_cast<std::uint64_t>(area(square)), node);
      atlas.set_tile(id, {with_edges_repeated(image, square)}, ReadTileset::sound);
    }
  }
}

Atlas read_atlas(const Node& node, const Definitions& definitions) {
  Session& session = definitions.session;
  Atlas atlas;
  atlas.tileset.name = node["identifier"].string();
  atlas.side = static_cast<int>(node["tileGridSize"].required().whole(1, 65535, 0));
  atlas.padding = static_cast<int>(node["padding"].whole(0, 65535, 0));
  atlas.spacing = static_cast<int>(node["spacing"].whole(0, 65535, 0));
  atlas.opaque_tiles = node["cachedPixelData"]["opaqueTiles"].text();
  const Node file = node["relPath"];
  Fetched<Image> image;
  atlas.fileless = file.text().empty();
  if (atlas.fileless) {
    const char* cause = node["embedAtlas"] ? "LDtk's built-in icons are not in any file"
                                           : "the tileset has no image";
    image.warning = {WarningKind::unsupported, node.describe(cause), node.file()};
  } else {
    atlas.tileset.image_file = definitions.path_of(file);
    image = session.image({file, atlas.tileset.image_file});
  }
  atlas.tileset.image = image.value;
  if (image.warning) atlas.other_ids = atlas.add_warning(*image.warning);
  cut_atlas(node, atlas, session);
  describe_tiles(node, atlas.tileset.tiles, session);
  apply_sort_properties(atlas.tileset.tiles, atlas.columns);
  return atlas;
}

Property read_field(const Node& value, std::string_view type, const Definitions& definitions) {
  definitions.session.items.take(1, value);
  if (!value) return {};
  if (type.starts_with("Array<")) {
    std::vector<Property> list;
    for (const Node& item : value.items()) {
      list.push_back(read_field(item, type.substr(6, type.size() - 7), definitions));
    }
    return list;
  }
  if (type == "Int") return value.whole(-(1LL << 53), 1LL << 53, 0);
  if (type == "Float") return value.number();
  if (type == "Bool") return value.flag();
  if (type == "Color") return value.color().value_or(Color{});
  if (type == "FilePath") return FileRef{definitions.path_of(value)};
  if (type == "Point") return GridPoint{value["cx"].integer(), value["cy"].integer()};
  if (type == "EntityRef")
    return ObjectRef{value["entityIid"].string(), value["levelIid"].string()};
  if (type == "Tile") {
    const auto tile = definitions.tile_ref(value);
    return tile ? Property(*tile) : Property();
  }
  const std::size_t dot = type.find('.');  // as in LocalEnum.Item
  const std::string enum_name(dot != std::string_view::npos ? type.substr(dot + 1, 256) : "");
  return Property(value.string()).with_class_name(enum_name);
}

}  // namespace

std::array<Node, 2> pair_of(const Node& node) {
  const std::vector<Node> items = node.required().items();
  if (items.size() != 2) node.reject_value("a pair of numbers");
  return {items[0], items[1]};
}

Definitions::Definitions(const Node& project, std::span<const Node> levels, Session& for_session)
    : root(project), session(for_session), home(original_of(project, session)) {
  const auto measure = [&](const Node& file) {
    if (!file.text().empty()) session.measure({file, path_of(file)});
  };
  for (const Node& node : root["defs"]["tilesets"].items()) measure(node["relPath"]);
  for (const Node& level : levels) measure(level["bgRelPath"]);

  for (const Node& node : root["defs"]["tilesets"].items()) {
    atlas_of_uid[node["uid"].required().text()] = static_cast<int>(atlases.size());
    atlases.push_back(node.blame([&] { return read_atlas(node, *this); }));
  }
  for (const Node& node : root["defs"]["layers"].items()) layers.emplace(node["uid"].text(), node);
}

std::optional<int> Definitions::atlas_index(const Node& uid) const {
  const auto found = atlas_of_uid.find(uid.text());
  return found != atlas_of_uid.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<TileRef> Definitions::tile_ref(const Node& node) const {
  std::vector<Node> sides = node["srcRect"].items();  // before LDtk 1.0
  if (sides.size() != 4) sides = {node["x"], node["y"], node["w"], node["h"]};
  return tile_ref(node["tilesetUid"], sides);
}

std::optional<TileRef> Definitions::tile_ref(const Node& uid,
                                             const std::vector<Node>& sides) const {
  const auto index = atlas_index(uid);
  if (!index || sides.size() != 4) return {};
  return TileRef{*index,
                 {sides[0].integer(), sides[1].integer(), sides[2].count(), sides[3].count()}};
}

Properties Definitions::fields(const Node& owner) const {
  std::vector<Properties::Entry> entries;
  for (const Node& field : owner["fieldInstances"].items()) {
    entries.emplace_back(field["__identifier"].text(),
                         read_field(field["__value"], field["__type"].text(), *this));
  }
  return Properties(std::move(entries));
}

}  // namespace calque::detail::ldtk
