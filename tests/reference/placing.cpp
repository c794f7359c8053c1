// Where cells and sprites lie and what they show, worked out from what the game gave.
#include "reference/placing.hpp"

#include <cmath>
#include <tuple>

namespace calque::test {

namespace {

using detail::DrawState;
using detail::Micros;

Box box_of_cell(const Grid& grid, GridPoint at) {
  const auto [width, height] = grid.cell_size;
  const Coord w = width;
  const Coord h = height;
  Box box{w * at.x, h * at.y, w, h};
  if (grid.orientation == Orientation::isometric) {
    box = {w / 2 * at.x - w / 2 * at.y, h / 2 * at.x + h / 2 * at.y, w, h};
  } else if (grid.orientation == Orientation::oblique) {
    box = box.moved({grid.skew.x * at.y, grid.skew.y * at.x});
  } else if (grid.orientation != Orientation::orthogonal) {
    const bool columns =
        grid.stagger == Stagger::odd_columns || grid.stagger == Stagger::even_columns;
    const bool odd = grid.stagger == Stagger::odd_columns || grid.stagger == Stagger::odd_rows;
    const int side = grid.orientation == Orientation::hexagonal ? grid.hex_side : 0;
    const bool shifted = ((columns ? at.x : at.y) % 2 != 0) == odd;
    const int slant_x = (width - (columns ? side : 0)) / 2;
    const int slant_y = (height - (columns ? 0 : side)) / 2;
    box = columns ? Box{Coord(slant_x + side) * at.x,
                        Coord(2 * slant_y) * at.y + (shifted ? slant_y : 0), 2 * slant_x + side,
                        2 * slant_y}
                  : Box{Coord(2 * slant_x) * at.x + (shifted ? slant_x : 0),
                        Coord(slant_y + side) * at.y, 2 * slant_x, 2 * slant_y + side};
  }
  return box.moved(grid.origin);
}

std::tuple<int, int, int> drawing_order(const Grid& grid, GridPoint at) {
  switch (grid.orientation) {
    case Orientation::isometric:
      return {at.x + at.y, 0, at.x};
    case Orientation::staggered:
    case Orientation::hexagonal:
      return {at.y, (box_of_cell(grid, at).y - box_of_cell(grid, {0, at.y}).y).floor(), at.x};
    default:
      const bool up = grid.order == RenderOrder::right_up || grid.order == RenderOrder::left_up;
      const bool left = grid.order == RenderOrder::left_down || grid.order == RenderOrder::left_up;
      return {up ? -at.y : at.y, 0, left ? -at.x : at.x};
  }
}

/// Of steps that each last `seconds`. One gives way only once the time exceeds its length.
template <class Step>
const Step& step_shown(const std::vector<Step>& steps, Micros time, bool loops) {
  const auto length = [](const Step& step) { return std::llround(step.seconds * 1e6); };
  Micros total = 0;
  for (const Step& step : steps) total += length(step);
  if (total == 0) return steps.front();
  if (loops && time > total) time = (time - 1) % total + 1;
  for (const Step& step : steps) {
    if (time <= length(step)) return step;
    time -= length(step);
  }
  return steps.back();
}

/// A tile stands on the bottom-left corner of its cell.
PlacedPicture place_tile(const Tile& tile, Flip flip, const Box& cell, bool hexagonal) {
  const Flip mirrors = static_cast<Flip>(static_cast<int>(flip) & (hexagonal ? 3 : 7));
  Point texels{tile.source.width, tile.source.height};
  Point size = tile.size.value_or(texels);
  if (has_flip(mirrors, Flip::diagonal)) {
    texels = {texels.y, texels.x};
    size = {size.y, size.x};
  }
  Box box{cell.x + tile.offset.x, cell.bottom() + tile.offset.y - size.y, size.x, size.y};
  if (tile.keep_aspect) {
    const Point fitted =
        texels * std::min(size.x.pixels() / texels.x.pixels(), size.y.pixels() / texels.y.pixels());
    box = {box.x + (size.x - fitted.x) / 2, box.y + (size.y - fitted.y) / 2, fitted.x, fitted.y};
  }
  const int degrees =
      (has_flip(flip, Flip::turn_60) ? 60 : 0) + (has_flip(flip, Flip::turn_120) ? 120 : 0);
  return {detail::data_of(tile.image), tile.source, box, mirrors, hexagonal ? degrees * 1.0 : 0};
}

/// Each `operator()` adds the items of one kind of draw.
struct Lister {
  const DrawState& state;
  Micros time;
  std::vector<Item>& items;

  void operator()(const detail::TileSnapshot& layer) const {
    const Grid& grid = layer->grid;
    std::vector<std::pair<std::tuple<int, int, int>, GridPoint>> filled;
    layer->cells.for_each_page([&](GridPoint page_at, const auto& page) {
      constexpr int side = detail::CellPage::side;
      for (int i = 0; i < side * side; ++i) {
        const GridPoint at{page_at.x * side + i % side, page_at.y * side + i / side};
        if (page->words[static_cast<std::size_t>(i)] != 0)
          filled.emplace_back(drawing_order(grid, at), at);
      }
    });
    std::ranges::sort(filled, [](const auto& a, const auto& b) { return a.first < b.first; });

    const bool square =
        grid.orientation == Orientation::orthogonal || grid.orientation == Orientation::oblique;
    for (const auto& [order, at] : filled) {
      const Cell cell = detail::unpack(layer->cells.get(at));
      const detail::TilesetData& tileset = (*layer->tileset_list)[cell.tileset];
      const Tile* own = tileset.find(cell.id);
      const bool animated = own != nullptr && !own->animation.empty();
      const Tile* tile = animated ? tileset.find(step_shown(own->animation, time, true).id) : own;
      if (tile == nullptr || tile->image.empty()) continue;
      const Box box = box_of_cell(grid, at);
      items.push_back(
          {place_tile(*tile, cell.flip, box, grid.orientation == Orientation::hexagonal),
           (square ? box.bottom() : box.center().y) + own->sort_offset, &state});
    }
  }

  Pose pose_of(const detail::SpriteLayerData& layer, std::size_t index) const {
    const detail::SpriteRecord& sprite = layer.record(index);
    if (sprite.picture == detail::PictureSource::sheet) {
      const auto [width, height] = layer.tile_size;
      const Rect tiles = sprite.tiles.rect();
      return {layer.sheet,
              {tiles.x * width, tiles.y * height, tiles.width * width, tiles.height * height}};
    }
    if (sprite.picture != detail::PictureSource::own) return {};
    const auto& [animation, start] = layer.page_of(index).own[index % detail::SpritePage::size];
    std::vector<Pose> poses(animation->poses.begin(), animation->poses.end());
    if (animation->playback == Playback::ping_pong) {
      for (std::size_t i = poses.size() - 1; i > 1; --i) poses.push_back(animation->poses[i - 1]);
    }
    return step_shown(poses, std::llround(static_cast<double>(time - start) * animation->speed),
                      animation->playback != Playback::once);
  }

  void operator()(const detail::SpriteSnapshot& layer) const {
    for (std::size_t i = 0; i < layer->count; ++i) {
      const detail::SpriteRecord& sprite = layer->record(i);
      const Pose pose = pose_of(*layer, i);
      if (sprite.hidden || pose.image.empty()) continue;
      items.push_back({PlacedPicture{detail::data_of(pose.image), pose.source, sprite.location(),
                                     sprite.flip, sprite.degrees, premultiplied(split(sprite.tint)),
                                     premultiplied(split(sprite.flash)),
                                     detail::data_of(layer->extras(i).effect)},
                       sprite.location().bottom() + Coord::from_steps(sprite.sort_offset), &state});
    }
  }

  void operator()(const detail::LonePicture& lone) const {
    const auto& [box, flip, degrees] = lone.placement;
    items.push_back(
        {PlacedPicture{lone.image.get(), lone.source.rect(), box, flip, degrees, split(lone.tint)},
         box.bottom(), &state});
  }

  void operator()(const detail::InnerFrame& inner) const {
    const auto& [box, flip, degrees] = inner.placement;
    const auto [width, height] = inner.frame->size;
    items.push_back({PlacedPicture{inner.frame.get(), {0, 0, width, height}, box, flip, degrees},
                     box.bottom(), &state});
  }

  void operator()(const detail::FilledPath& path) const {
    items.push_back({&path, path.sort_y, &state});
  }
  void operator()(const detail::Mesh& mesh) const { items.push_back({&mesh, mesh.sort_y, &state}); }
};

}  // namespace

std::vector<Item> items_of(const detail::FrameData& frame) {
  const auto depth = [](const Item& item) {
    const detail::Axis& down = item.state->projection.y;
    return item.sort_y.steps() * down.zoom + down.bias;
  };
  std::vector<Item> items;
  std::ptrdiff_t group_start = 0;
  for (const detail::Draw& draw : frame.draws) {
    std::visit(Lister{draw.state, frame.time, items}, draw.content);
    if (!draw.state.sorted) group_start = std::ssize(items);
    std::stable_sort(items.begin() + group_start, items.end(),
                     [&](const Item& a, const Item& b) { return depth(a) < depth(b); });
  }
  return items;
}

}  // namespace calque::test
