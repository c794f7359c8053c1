#include <algorithm>

#include "core/coord_limits.hpp"
#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/tileset_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// How many tiles fit along one side. As in Tiled, no margin is needed after the last one.
std::int64_t tiles_along(int sheet, int tile, const TilesetOptions& options) {
  const std::int64_t spare = std::int64_t{sheet} - options.margin - tile;
  return spare < 0 ? 0 : spare / (std::int64_t{tile} + options.spacing) + 1;
}

void require_probability(double probability) {
  if (!(probability >= 0 && probability <= 1e30)) {
    fail(ErrorCode::invalid_argument, "the probability {} is not from 0 to 1e30", probability);
  }
}

std::size_t checked_index(int index, std::size_t count, const char* what) {
  if (static_cast<std::size_t>(index) >= count) {
    fail(ErrorCode::out_of_range, "{0} {1} is outside a tileset of {2} {0}s", what, index, count);
  }
  return static_cast<std::size_t>(index);
}

}  // namespace

Box detail::fitted(Size picture, const Box& box) {
  if (picture.width <= 0 || picture.height <= 0) return box;
  const double scale =
      std::min(box.width.pixels() / picture.width, box.height.pixels() / picture.height);
  const Point size{picture.width * scale, picture.height * scale};
  return {box.x + (box.width - size.x) / 2, box.y + (box.height - size.y) / 2, size.x, size.y};
}

Animation detail::tile_animation(const Tileset& tileset, int id) {
  const Tile& tile = tileset.tile(id);
  std::vector<Pose> poses;
  for (const TileStep& step : tile.animation) {
    const Tile* shown = data_of(tileset).find(step.id);
    poses.push_back(shown != nullptr ? Pose{shown->image, shown->source, step.seconds}
                                     : Pose{.seconds = step.seconds});
  }
  if (poses.empty()) poses.push_back({tile.image, tile.source});
  return Animation(std::move(poses));
}

Tileset::Tileset() : data_(Shared<TilesetData>::make()) {}

Tileset::Tileset(const Image& sheet, const TilesetOptions& options) : Tileset() {
  const Size size = options.tile_size;
  if (size.width <= 0 || size.height <= 0 || options.margin < 0 || options.spacing < 0) {
    fail(ErrorCode::invalid_argument,
         "a sheet cannot be cut into tiles of {} x {} with margin {} and spacing {}", size.width,
         size.height, options.margin, options.spacing);
  }
  require_within(options.offset, layer_bits, "a tile's offset");
  const std::int64_t columns = tiles_along(sheet.width(), size.width, options);
  const std::int64_t count = columns * tiles_along(sheet.height(), size.height, options);
  if (count > max_tiles) {
    fail(ErrorCode::limit, "the sheet holds {} tiles, and a tileset at most {}", count, max_tiles);
  }

  const auto start = [&](std::int64_t index, std::int64_t side) {
    return static_cast<int>(options.margin + index * (side + options.spacing));
  };
  TilesetData& data = data_.edit();
  data.tile_size = size;
  data.tiles.reserve(static_cast<std::size_t>(count));
  for (std::int64_t id = 0; id < count; ++id) {
    const Rect source{start(id % columns, size.width), start(id / columns, size.height), size.width,
                      size.height};
    data.tiles.push_back({.image = sheet, .source = source, .offset = options.offset});
  }
}

int Tileset::tile_count() const { return static_cast<int>(data_->tiles.size()); }

Size Tileset::tile_size() const { return data_->tile_size; }

const Tile& Tileset::tile(int id) const {
  const Tile* found = data_->find(id);
  if (found == nullptr) {
    fail(ErrorCode::out_of_range, "tile {} is outside a tileset of {} tiles", id, tile_count());
  }
  return *found;
}

void Tileset::set_tile(int id, Tile tile) {
  if (id < 0 || id >= max_tiles) {
    fail(ErrorCode::out_of_range, "the tile id {} is not from 0 to {}", id, max_tiles - 1);
  }
  tile.source = checked_source(tile.image, tile.source);
  require_within(tile.offset, layer_bits, "a tile's offset");
  require_within({0, tile.sort_offset}, layer_bits, "a tile's sort offset");
  if (tile.size) require_extent(*tile.size, "a tile's size");
  Timeline timeline;
  for (const TileStep& step : tile.animation) timeline.append(step.seconds);

  TilesetData& data = data_.edit();
  if (data.tile_size == Size{}) data.tile_size = tile.source.size();
  if (tile.animation.empty()) {
    data.timelines.erase(id);
  } else {
    data.timelines[id] = std::move(timeline);
  }
  const auto index = static_cast<std::size_t>(id);
  data.tiles.resize(std::max(data.tiles.size(), index + 1));
  data.tiles[index] = std::move(tile);
}

const TileInfo& Tileset::tile_info(int id) const {
  static const TileInfo none;
  tile(id);  // throws unless it exists
  const auto found = data_->infos.find(id);
  return found != data_->infos.end() ? found->second : none;
}

void Tileset::set_tile_info(int id, TileInfo info) {
  tile(id);
  require_probability(info.probability);
  for (const auto& marks : info.terrains) {
    for (const int mark : marks) {
      if (mark != -1) checked_index(mark, terrains().size(), "terrain");
    }
  }
  data_.edit().infos[id] = std::move(info);
}

std::span<const Terrain> Tileset::terrains() const { return data_->terrains; }

int Tileset::add_terrain(Terrain terrain) {
  require_probability(terrain.probability);
  TilesetData& data = data_.edit();
  std::vector<TerrainSet>& sets = data.terrain_sets;
  const auto found = std::ranges::find(sets.rbegin(), sets.rend(), terrain.set, &TerrainSet::name);
  TerrainSet& set = found != sets.rend() ? *found : sets.emplace_back(TerrainSet{terrain.set});
  set.terrains.push_back(static_cast<int>(data.terrains.size()));
  data.terrains.push_back(std::move(terrain));
  return set.terrains.back();
}

void Tileset::set_terrain(int index, Terrain terrain) {
  const std::size_t slot = checked_index(index, terrains().size(), "terrain");
  require_probability(terrain.probability);
  terrain.set = terrains()[slot].set;
  data_.edit().terrains[slot] = std::move(terrain);
}

std::span<const Tileset::TerrainSet> Tileset::terrain_sets() const { return data_->terrain_sets; }

int Tileset::add_terrain_set(TerrainSet set) {
  set.terrains.clear();
  data_.edit().terrain_sets.push_back(std::move(set));
  return static_cast<int>(terrain_sets().size()) - 1;
}

void Tileset::set_terrain_set(int index, TerrainSet set) {
  const std::size_t slot = checked_index(index, terrain_sets().size(), "terrain set");
  TilesetData& data = data_.edit();
  set.terrains = data.terrain_sets[slot].terrains;
  for (const int terrain : set.terrains)
    data.terrains[static_cast<std::size_t>(terrain)].set = set.name;
  data.terrain_sets[slot] = std::move(set);
}

Tileset::Transforms Tileset::transforms() const { return data_->transforms; }

void Tileset::set_transforms(Transforms transforms) { data_.edit().transforms = transforms; }

Animation Tileset::animation(const std::vector<int>& ids, double seconds, Playback playback) const {
  std::vector<Pose> poses;
  poses.reserve(ids.size());
  for (const int id : ids) poses.push_back({tile(id).image, tile(id).source, seconds});
  return Animation(std::move(poses), playback);
}

}  // namespace calque
