#include <algorithm>
#include <cmath>

#include "core/coord_limits.hpp"
#include "core/parse.hpp"
#include "core/pixel.hpp"
#include "core/tile_layer_data.hpp"
#include "map/extent.hpp"
#include "map/map_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// Small images are repeated ahead of time, or a sky of one pixel would take a draw for each.
Size pattern_size(const MapLayer& layer) {
  constexpr int least_side = 256;
  const Size size = layer.image.size();
  if (layer.image.empty() || layer.size) return size;
  const auto copies = [](bool repeats, int side) { return repeats ? least_side / side + 1 : 1; };
  const Size wanted{size.width * copies(layer.repeat_x, size.width),
                    size.height * copies(layer.repeat_y, size.height)};
  return area(whole(wanted)) <= 1 << 21 ? wanted : size;
}

Image pattern_of(const MapLayer& layer) {
  const Size size = layer.image.size();
  const Size wanted = pattern_size(layer);
  if (wanted == size) return layer.image;

  const std::span<const Pixel> source = layer.image.premultiplied();
  std::vector<Pixel> pixels;
  pixels.reserve(static_cast<std::size_t>(area(whole(wanted))));
  for (int y = 0; y < wanted.height; ++y) {
    const auto row = source.begin() + std::ptrdiff_t{y % size.height} * size.width;
    for (int x = 0; x < wanted.width; x += size.width) {
      pixels.insert(pixels.end(), row, row + size.width);
    }
  }
  return Image::from_premultiplied(wanted, std::move(pixels));
}

}  // namespace

void detail::require_drawable(const MapLayer& layer) {
  const auto sane = [](double value) { return std::abs(value) <= 1e6; };
  if (std::isnan(layer.opacity) || !sane(layer.parallax.x) || !sane(layer.parallax.y) ||
      !sane(layer.parallax_scale) || layer.parallax_scale <= 0) {
    fail(ErrorCode::invalid_argument, "a layer's opacity or parallax is NaN or out of all range");
  }
  require_within(layer.offset, world_bits, "a layer's offset");
  if (layer.size) require_extent(*layer.size, "an image layer's size");
}

void detail::require_paintable(const Rect& cells) {
  constexpr std::int64_t most = 1 << 26;
  if (area(cells) > most) {
    fail(ErrorCode::limit, "{} x {} cells are more than the {} that one call may paint",
         cells.width, cells.height, most);
  }
}

bool detail::has_path(const MapData& map, int layer, std::string_view path) {
  const MapLayer& found = map.layers[static_cast<std::size_t>(layer)];
  if (!path.ends_with(found.name)) return false;
  path.remove_suffix(found.name.size());
  return path.empty() || (path.ends_with('/') && found.parent >= 0 &&
                          has_path(map, found.parent, path.substr(0, path.size() - 1)));
}

std::uint64_t detail::pattern_pixels(const MapLayer& layer) {
  const Size size = pattern_size(layer);
  return size != layer.image.size() ? static_cast<std::uint64_t>(area(whole(size))) : 0;
}

std::optional<bool> detail::flag_of(const Properties& properties, std::string_view name) {
  const Property& property = properties[name];
  if (property.type() == PropertyType::boolean) return property.as_bool();
  return property.has_value() ? parse_bool(property.to_string()) : std::nullopt;
}

std::optional<Coord> detail::pixels_of(const Properties& properties, std::string_view name) {
  const auto number = parse_number(properties[name].to_string());
  return number && std::abs(*number) < 0x1p20 ? std::optional<Coord>(*number) : std::nullopt;
}

Inherited MapData::inherited(std::size_t layer) const {
  const MapLayer& own = layers[layer];
  const Inherited group =
      own.parent >= 0 ? inherited(static_cast<std::size_t>(own.parent)) : Inherited{};
  const auto times = [&](std::uint8_t Color::* channel) {
    return static_cast<std::uint8_t>(mul(own.tint.*channel, group.tint.*channel));
  };
  return {own.visible && group.visible,
          own.offset + group.offset,
          {own.parallax.x * group.parallax.x, own.parallax.y * group.parallax.y},
          {times(&Color::r), times(&Color::g), times(&Color::b), times(&Color::a)},
          std::clamp(own.opacity, 0.0, 1.0) * group.opacity};
}

std::optional<bool> MapData::layer_flag(std::size_t layer, std::string_view property,
                                        std::span<const std::string> names) const {
  const MapLayer& own = layers[layer];
  for (const std::string& name : names) {
    if (name.empty()) continue;
    if (name == own.class_name || has_path(*this, static_cast<int>(layer), name)) return true;
  }
  const auto flag = property.empty() ? std::nullopt : flag_of(own.properties, property);
  if (flag || own.parent < 0) return flag;
  return layer_flag(static_cast<std::size_t>(own.parent), property, names);
}

Grid MapData::grid_of(std::size_t layer) const {
  Grid moved = contents[layer]->grid;
  moved.origin += inherited(layer).offset;
  return moved;
}

std::size_t MapData::end_of(std::size_t layer) const {
  std::size_t end = layer + 1;
  while (end < layers.size() && std::cmp_greater_equal(layers[end].parent, layer)) ++end;
  return end;
}

Rect MapData::paintable_cells(std::size_t layer) const {
  if (contents[layer]->ldtk) return whole(contents[layer]->ldtk->cells);
  constexpr int most = 1 << 29;
  return infinite ? Rect{-most, -most, 2 * most, 2 * most} : cell_bounds;
}

const MapTileset& MapData::tileset(int index) const {
  if (index < 0 || index >= std::ssize(tilesets)) {
    fail(ErrorCode::out_of_range, "tileset {} is outside a map of {} tilesets", index,
         tilesets.size());
  }
  return tilesets[static_cast<std::size_t>(index)];
}

void MapData::cells_changed(std::size_t layer, const Rect& cells) {
  extent.forget();
  solids.cells_changed(*this, layer, cells);
  if (infinite && format == MapFormat::none && !cells.empty() && !encloses(cell_bounds, cells)) {
    cell_bounds = whole_chunks(unite(cell_bounds, cells));
    bounds = bounds_of(grid, cell_bounds);
  }
}

void MapData::object_changed(std::size_t layer, const std::string& id) {
  extent.forget();
  solids.object_changed(*this, layer, id);
}

void MapData::layer_settings_changed() {
  extent.forget();
  solids.layer_settings_changed(*this);
}

void MapData::tilesets_changed() {
  extent.forget();
  solids.tilesets_changed(*this);
}

void MapData::layers_changed() {
  extent.forget();
  solids.clear();
}

TileLayer MapData::blank_plane(const Grid& layer_grid) const {
  TileLayer plane(layer_grid);
  for (const MapTileset& tileset : tilesets) plane.add_tileset(tileset.tiles);
  return plane;
}

std::size_t MapData::add_layer(const MapLayer& layer, Shared<LayerContent> content) {
  require_drawable(layer);
  content.edit().pattern = pattern_of(layer);
  content.edit().objects.set_top_down(layer.top_down);
  layers.push_back(layer);
  contents.push_back(content);
  require_within(grid_of(layers.size() - 1).origin, world_bits, "a layer's total offset");
  return layers.size() - 1;
}

void MapData::choose_art(TintArt& tint_art) {
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const bool tinted = format != MapFormat::ldtk && inherited(layer).tint != Color{255, 255, 255};
    if (tinted == contents[layer]->tinted) continue;
    if (tilesets_for_tint.empty()) {
      tilesets_for_tint = tilesets;
      for (MapTileset& tileset : tilesets_for_tint) tileset.tiles = tint_art.of(tileset.tiles);
    }
    LayerContent& content = contents[layer].edit();
    content.tinted = tinted;
    content.pattern = tinted ? tint_art.of(content.pattern) : pattern_of(layers[layer]);
    content.objects.forget_sprites();
    content.loose.forget_sprites();
    for (TileLayer& plane : content.planes) {
      // Only colours change, so the layer need not measure its tiles again.
      std::ranges::transform(art_of(content),
                             Access::data(plane).edit().tileset_list.edit().tilesets.begin(),
                             &MapTileset::tiles);
    }
  }
}

Map::Map() : data_(Shared<MapData>::make()) {}

MapFormat Map::format() const { return data_->format; }

Grid Map::grid(LayerId layer) const {
  const auto index = index_of(layer);
  return index ? data_->grid_of(*index) : data_->grid;
}

Rect Map::cell_bounds() const { return data_->cell_bounds; }
Box Map::bounds() const { return data_->bounds; }
bool Map::infinite() const { return data_->infinite; }
Color Map::background() const { return data_->background; }
const std::string& Map::class_name() const { return data_->class_name; }
const Properties& Map::properties() const { return data_->properties; }
std::span<const MapTileset> Map::tilesets() const { return data_->tilesets; }
std::span<const MapLayer> Map::layers() const { return data_->layers; }

void Map::set_background(Color color) { data_.edit().background = color; }
void Map::set_class_name(std::string name) { data_.edit().class_name = std::move(name); }

void Map::set_properties(const Properties& properties) {
  MapData& data = data_.edit();
  data.properties = properties;
  data.choose_rules();
}

std::optional<int> Map::find_layer(std::string_view name) const {
  for (int layer = 0; layer < std::ssize(layers()); ++layer) {
    if (has_path(*data_, layer, name)) return layer;
  }
  return {};
}

std::optional<std::size_t> Map::index_of(LayerId layer) const {
  if (layer.by_ == LayerId::By::nothing) return {};
  if (layer.by_ == LayerId::By::name) {
    if (const auto found = find_layer(layer.name_)) return static_cast<std::size_t>(*found);
    fail(ErrorCode::out_of_range, "the map has no layer named {}{}", quote(layer.name_),
         suggest_name(layer.name_, layer_names(*data_)));
  }
  if (layer.index_ < 0 || layer.index_ >= std::ssize(layers())) {
    fail(ErrorCode::out_of_range, "layer {} is outside a map of {} layers", layer.index_,
         layers().size());
  }
  return static_cast<std::size_t>(layer.index_);
}

std::size_t Map::index_of_one(LayerId layer, std::optional<LayerKind> kind) const {
  const auto index = index_of(layer);
  if (!index) fail(ErrorCode::invalid_argument, "this call needs the name or index of a layer");
  if (const MapLayer& found = data_->layers[*index]; kind && found.kind != kind) {
    fail(ErrorCode::invalid_argument, "the layer {} does not hold {}", quote(found.name),
         kind == LayerKind::tiles ? "cells" : "objects");
  }
  return *index;
}

const MapLayer& Map::layer(LayerId layer) const { return data_->layers[index_of_one(layer)]; }

void Map::set_layer(LayerId layer, const MapLayer& settings) {
  const std::size_t index = index_of_one(layer);
  const MapLayer old = data_->layers[index];
  if (settings.kind != old.kind || settings.parent != old.parent) {
    fail(ErrorCode::invalid_argument, "the layer {} cannot change its kind or its group",
         quote(old.name));
  }
  require_drawable(settings);
  MapData& data = data_.edit();
  data.layers[index] = settings;
  if (settings.top_down != old.top_down)
    data.contents[index].edit().objects.set_top_down(settings.top_down);
  TintArt tint_art;
  const bool new_image = Access::data(settings.image) != Access::data(old.image);
  if (new_image || settings.size != old.size || settings.repeat_x != old.repeat_x ||
      settings.repeat_y != old.repeat_y) {
    LayerContent& content = data.contents[index].edit();
    content.pattern = pattern_of(settings);
    if (content.tinted) content.pattern = tint_art.of(content.pattern);
    if (new_image) content.gap = -1;
  }
  if (settings.tint != old.tint) data.choose_art(tint_art);
  data.layer_settings_changed();
}

void Map::set_layer_visible(LayerId layer, bool visible) {
  const std::size_t index = index_of_one(layer);
  data_.edit().layers[index].visible = visible;
}

}  // namespace calque
