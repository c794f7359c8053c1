#include <algorithm>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/reach.hpp"
#include "core/tileset_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// How many tiles fit along one side. As in Tiled, no margin is needed after the last one.
std::int64_t tiles_along(int sheet, int tile, const TilesetOptions& options) {
  const std::int64_t spare = std::int64_t{sheet} - options.margin - tile;
  return spare < 0 ? 0 : spare / (std::int64_t{tile} + options.spacing) + 1;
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
  require_within(options.offset, near_reach, "a tile's offset");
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
  require_within(tile.offset, near_reach, "a tile's offset");
  require_within({0, tile.sort_offset}, near_reach, "a tile's sort offset");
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
  for (const auto& marks : info.terrains) {
    for (const int mark : marks) {
      if (mark >= -1 && mark < std::ssize(terrains())) continue;
      fail(ErrorCode::out_of_range, "terrain {} is outside a tileset of {} terrains", mark,
           terrains().size());
    }
  }
  data_.edit().infos[id] = std::move(info);
}

std::span<const Terrain> Tileset::terrains() const { return data_->terrains; }

int Tileset::add_terrain(Terrain terrain) {
  data_.edit().terrains.push_back(std::move(terrain));
  return static_cast<int>(terrains().size()) - 1;
}

Animation Tileset::animation(const std::vector<int>& ids, double seconds, Playback playback) const {
  std::vector<Pose> poses;
  poses.reserve(ids.size());
  for (const int id : ids) poses.push_back({tile(id).image, tile(id).source, seconds});
  return Animation(std::move(poses), playback);
}

}  // namespace calque
