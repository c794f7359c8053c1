// Tiled has two kinds of tileset: a sheet, and a collection with an image for each tile.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <calque/image_file.hpp>
#include <cmath>

#include "core/image_data.hpp"
#include "core/parse.hpp"
#include "core/tileset_data.hpp"
#include "formats/tiled/color.hpp"
#include "formats/tiled/describer.hpp"
#include "formats/tiled/syntax.hpp"

namespace calque::detail::tiled {

namespace {

/// An image as Tiled cuts it.
struct Sheet {
  Image image;
  Size tile;
  int margin = 0;
  int spacing = 0;

  int columns() const { return (image.width() - margin + spacing) / (tile.width + spacing); }
  int count() const {
    return columns() * ((image.height() - margin + spacing) / (tile.height + spacing));
  }
  Rect source_of(int id) const {
    return {margin + id % columns() * (tile.width + spacing),
            margin + id / columns() * (tile.height + spacing), tile.width, tile.height};
  }
  /// Returns -1 if the tile is not cut from this sheet.
  int id_of(const Tile& other) const {
    if (data_of(other.image) != data_of(image)) return -1;
    const int id = (other.source.y - margin) / (tile.height + spacing) * columns() +
                   (other.source.x - margin) / (tile.width + spacing);
    return id >= 0 && source_of(id) == other.source ? id : -1;
  }
};

/// Works out a sheet's margin and spacing from where the first two tiles lie.
std::optional<Sheet> guess_sheet(std::span<const Tile> tiles) {
  if (tiles.empty() || tiles[0].image.empty()) return {};
  const Rect first = tiles[0].source;
  Sheet sheet{tiles[0].image, first.size(), first.x};
  if (tiles.size() > 1 && data_of(tiles[1].image) == data_of(sheet.image)) {
    const Rect second = tiles[1].source;
    sheet.spacing = second.y == first.y ? second.x - first.right() : second.y - first.bottom();
  }
  return first.x == first.y && sheet.spacing >= 0 ? std::optional(sheet) : std::nullopt;
}

/// A new sheet with these tiles in order, which are all of this size.
Sheet packed_sheet(std::span<const Tile> tiles, Size size) {
  const int count = static_cast<int>(tiles.size());
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const Size all{columns * size.width, (count + columns - 1) / columns * size.height};
  std::vector<std::uint8_t> rgba(checked_pixel_count(all) * 4);
  for (int id = 0; const Tile& tile : tiles) {
    for (int y = 0; y < tile.source.height; ++y) {
      const std::ptrdiff_t row = id / columns * size.height + y;
      auto out = rgba.begin() + (row * all.width + std::ptrdiff_t{id % columns} * size.width) * 4;
      for (int x = 0; x < tile.source.width; ++x) {
        const Color color = tile.image.pixel(tile.source.x + x, tile.source.y + y);
        out = std::ranges::copy(std::array{color.r, color.g, color.b, color.a}, out).out;
      }
    }
    ++id;
  }
  return {Image::from_rgba(all, rgba), size};
}

class TilesetDescriber {
 public:
  TilesetDescriber(const MapData& map, std::size_t index, Describer& describer)
      : about_(map.tilesets[index]),
        tiles_(data_of(about_.tiles).tiles),
        describer_(describer),
        saving_(describer.saving()),
        loaded_(saving_.source != nullptr &&
                index < data_of(saving_.source->loaded).tilesets.size()) {}

  DescribedTileset describe(const std::vector<bool>& used) {
    const auto drawn = std::ranges::find_if(tiles_, [](auto& tile) { return !tile.image.empty(); });
    if (!tiles_.empty()) offset_ = (drawn != tiles_.end() ? *drawn : tiles_[0]).offset;
    const bool lacks_image = drawn == tiles_.end() && !about_.image_file.empty();
    const std::optional<Sheet> sheet = choose_sheet(used);
    Size size = sheet ? sheet->tile : about_.tiles.tile_size();
    for (const Tile& tile : tiles_) {
      size = {std::max({size.width, tile.source.width, 1}),
              std::max({size.height, tile.source.height, 1})};
    }
    element_ = Tree::element("tileset", {{"name", about_.name},
                                         {"class", about_.class_name},
                                         {"tilewidth", size.width},
                                         {"tileheight", size.height},
                                         {"spacing", sheet ? sheet->spacing : 0},
                                         {"margin", sheet ? sheet->margin : 0},
                                         {"tilecount", sheet ? sheet->count() : count()},
                                         {"columns", sheet ? sheet->columns() : 0}});
    if (std::ranges::any_of(tiles_, &Tile::keep_aspect)) {
      element_.set("fillmode", "preserve-aspect-fit");
    }
    const Size cell = saving_.map.grid.cell_size;
    fills_cell_ = drawn != tiles_.end() && std::ranges::all_of(tiles_, [&](const Tile& tile) {
                    return tile.image.empty() || tile.size == Point{cell.width, cell.height};
                  });
    if (fills_cell_) element_.set("tilerendersize", "grid");
    if (offset_ != Point{}) {
      element_.add(Tree::element("tileoffset", {{"x", offset_.x}, {"y", offset_.y}}));
    }
    describer_.add_properties(about_.properties, element_);
    add_transforms();
    if (sheet) element_.add(describer_.image(sheet->image, file_of(sheet->image)));
    if (lacks_image) element_.add(describer_.image({}, about_.image_file));
    for (int id = 0; id < count(); ++id) add_tile(id, !sheet && !lacks_image);
    add_wang_sets();
    return {std::move(element_), std::move(ids_)};
  }

 private:
  int count() const { return about_.tiles.tile_count(); }
  int file_id(int id) const {
    return ids_.empty() || id >= count() ? id : ids_[static_cast<std::size_t>(id)];
  }

  std::optional<Sheet> choose_sheet(const std::vector<bool>& used) {
    std::optional<Sheet> sheet = guess_sheet(tiles_);
    if (!sheet) return {};
    // LDtk counts the tiles that overhang a sheet, and Tiled does not, so their ids may differ.
    const bool from_ldtk = loaded_ && saving_.map.format == MapFormat::ldtk;
    bool same_ids = true;
    bool has_used = true;
    std::vector<int> ids;
    for (const Tile& tile : tiles_) {
      const auto id = static_cast<int>(ids.size());
      ids.push_back(sheet->id_of(tile));
      same_ids &= ids.back() == id || (tile.image.empty() && id >= sheet->count());
      has_used &= ids.back() >= 0 || tile.image.empty() || ids.size() > used.size() ||
                  !used[ids.size() - 1];
    }
    if (same_ids) return sheet;
    const auto fits = [&](const Tile& tile) {
      return tile.image.empty() || tile.source.size() == sheet->tile;
    };
    if (!from_ldtk || !std::ranges::all_of(tiles_, fits)) return {};
    if (has_used) {
      ids_ = std::move(ids);
      return sheet;
    }
    lose("has tiles that overhang its image, so it got a new one");
    return packed_sheet(tiles_, sheet->tile);
  }

  /// `MapTileset::image_file`, unless the sheet is another picture by now.
  std::string file_of(const Image& sheet) const {
    if (loaded_ || about_.image_file.empty()) return {};  // the Describer knows the loaded ones
    try {
      return same_pixels(load_image(saving_.locate(about_.image_file)), sheet) ? about_.image_file
                                                                               : "";
    } catch (const Error&) {
      return about_.image_file;  // it may be in an archive
    }
  }

  void lose(std::string_view what) {
    saving_.lose(fmt::format("the tileset {} {}", quote(about_.name), what));
  }

  void add_transforms() {
    const Tileset::Transforms allowed = about_.tiles.transforms();
    if (allowed == Tileset::Transforms()) return;
    element_.add(
        Tree::element("transformations", {{"hflip", allowed.flip_horizontal},
                                          {"vflip", allowed.flip_vertical},
                                          {"rotate", allowed.rotate},
                                          {"preferuntransformed", allowed.prefer_untransformed}}));
  }

  void add_own_image(const Tile& tile, Tree& entry) {
    const Rect& part = tile.source;
    if (part == whole(tile.image.size())) {
      entry.add(describer_.image(tile.image));
    } else if (describer_.has_file(tile.image)) {
      entry.set("x", part.x);
      entry.set("y", part.y);
      entry.set("width", part.width);
      entry.set("height", part.height);
      entry.add(describer_.image(tile.image));
    } else {
      entry.add(describer_.image(packed_sheet({&tile, 1}, part.size()).image));
    }
  }

  void add_tile(int id, bool in_collection) {
    const Tile& tile = about_.tiles.tile(id);
    const TileInfo& info = about_.tiles.tile_info(id);
    if (file_id(id) < 0) return;
    Tree entry = Tree::element("tile", {{"id", file_id(id)}});
    if (!info.class_name.empty()) entry.set("type", info.class_name);
    if (info.probability != 1) entry.set("probability", info.probability);
    Properties properties = info.properties;
    if (tile.sort_offset != 0 && !properties["sort_group"].has_value() &&
        !properties["sort_offset"].has_value()) {
      properties.set("sort_offset", tile.sort_offset.pixels());
    }
    describer_.add_properties(properties, entry);
    if (!tile.image.empty()) {
      if (in_collection) add_own_image(tile, entry);
      if (tile.offset != offset_ || (tile.size && !fills_cell_ &&
                                     *tile.size != Point{tile.source.width, tile.source.height})) {
        lose("has tiles with a size or an offset of their own, which Tiled's do not");
      }
    }
    if (!info.shapes.empty()) entry.add(shapes_of(info));
    if (!tile.animation.empty()) entry.add(animation_of(tile));
    if (entry.children().size() > 1) element_.add(std::move(entry));
  }

  Tree shapes_of(const TileInfo& info) {
    Tree group = Tree::element("objectgroup", {{"draworder", "index"}});
    for (std::size_t i = 0; i < info.shapes.size(); ++i) {
      drop_defaults(group.add(describer_.collision_shape(
          info.shapes[i], i < info.shape_infos.size() ? info.shape_infos[i] : TileInfo::ShapeInfo(),
          static_cast<int>(i) + 1)));
    }
    return group;
  }

  Tree animation_of(const Tile& tile) const {
    Tree frames = Tree::element("animation");
    for (const auto& [id, seconds] : tile.animation) {
      const double length = std::clamp(std::round(seconds * 1000), 1.0, 0x1p29);
      frames.add(Tree::element("frame", {{"tileid", std::max(file_id(id), 0)},
                                         {"duration", seconds >= endless_frame ? 0 : length}}));
    }
    return frames;
  }

  void add_wang_sets() {
    Tree sets = Tree::element("wangsets");
    for (const Tileset::TerrainSet& set : about_.tiles.terrain_sets()) {
      constexpr std::array kinds{"corner", "edge", "mixed"};
      Tree& added =
          sets.add(Tree::element("wangset", {{"name", set.name},
                                             {"class", set.class_name},
                                             {"type", kinds[static_cast<std::size_t>(set.kind)]},
                                             {"tile", -1}}));
      drop_defaults(added);
      describer_.add_properties(set.properties, added);
      for (const int index : set.terrains) {
        const Terrain& terrain = about_.tiles.terrains()[static_cast<std::size_t>(index)];
        Tree& color = added.add(Tree::element("wangcolor", {{"name", terrain.name},
                                                            {"class", terrain.class_name},
                                                            {"color", color_text(terrain.color)},
                                                            {"tile", -1},
                                                            {"probability", terrain.probability}}));
        drop_defaults(color);
        describer_.add_properties(terrain.properties, color);
      }
      add_wang_tiles(set, added);
    }
    if (!sets.children().empty()) element_.add(std::move(sets));
  }

  void add_wang_tiles(const Tileset::TerrainSet& set, Tree& element) const {
    for (const auto& [id, info] : data_of(about_.tiles).infos) {
      for (const std::array<int, 8>& marks : info.terrains) {
        std::array<std::ptrdiff_t, 8> colors{};
        std::ranges::transform(marks, colors.begin(), [&](int terrain) {
          const auto found = std::ranges::find(set.terrains, terrain);
          return found != set.terrains.end() ? found - set.terrains.begin() + 1 : 0;
        });
        if (std::ranges::max(colors) == 0 || file_id(id) < 0) continue;
        element.add(Tree::element(
            "wangtile",
            {{"tileid", file_id(id)}, {"wangid", fmt::to_string(fmt::join(colors, ","))}}));
      }
    }
  }

  const MapTileset& about_;
  std::span<const Tile> tiles_;
  Describer& describer_;
  Saving& saving_;
  bool loaded_;  // as opposed to added by the game
  bool fills_cell_ = false;
  Point offset_;
  Tree element_;
  std::vector<int> ids_;
};

}  // namespace

DescribedTileset describe_tileset(const MapData& map, std::size_t index,
                                  const std::vector<bool>& used, Describer& describer) {
  return TilesetDescriber(map, index, describer).describe(used);
}

}  // namespace calque::detail::tiled
