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

Animation Tileset::animation(const std::vector<int>& ids, double seconds, Playback playback) const {
  std::vector<Pose> poses;
  poses.reserve(ids.size());
  for (const int id : ids) poses.push_back({tile(id).image, tile(id).source, seconds});
  return Animation(std::move(poses), playback);
}

}  // namespace calque
