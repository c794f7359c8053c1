#include "plain_map.hpp"

#include <map>
#include <tuple>

namespace bench {

using namespace calque;

namespace {

template <class Pick>
Image remap(const Image& image, Size size, Pick pick) {
  std::vector<std::uint32_t> words;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto [u, v] = pick(x, y);
      words.push_back(image.premultiplied()[static_cast<std::size_t>(v * image.width() + u)]);
    }
  }
  return Image::from_premultiplied(size, words);
}

Image cut(const Image& sheet, const Rect& source, Flip flip) {
  const bool swapped = has_flip(flip, Flip::diagonal);
  const Size size = swapped ? Size{source.height, source.width} : source.size();
  return remap(sheet, size, [&](int x, int y) {
    if (has_flip(flip, Flip::horizontal)) x = size.width - 1 - x;
    if (has_flip(flip, Flip::vertical)) y = size.height - 1 - y;
    return std::pair(source.x + (swapped ? y : x), source.y + (swapped ? x : y));
  });
}

Alpha alpha_of(const Image& image) {
  Alpha found = Alpha::opaque;
  for (const std::uint32_t word : image.premultiplied()) {
    if (word >> 24 != 255) found = std::max(found, word == 0 ? Alpha::cut_out : Alpha::translucent);
  }
  return found;
}

}  // namespace

Image stretched(const Image& image, Size size) {
  return remap(image, size, [&](int x, int y) {
    return std::pair(((2 * x + 1) * image.width() - 1) / (2 * size.width),
                     ((2 * y + 1) * image.height() - 1) / (2 * size.height));
  });
}

PlainMap::PlainMap(const Scene& scene) {
  add_tile({}, 0, 0);
  for (const SceneLayer& layer : scene.layers) layers_.push_back(flatten(layer));
  first_sprite_ = tiles_.size();
  for (int x = 0; x < scene.crowd.sheet.width(); x += Crowd::side) {
    add_tile(cut(scene.crowd.sheet, {x, 0, Crowd::side, Crowd::side}, Flip::none), 0, 0);
  }
}

void PlainMap::add_tile(const Image& image, int x, int y) {
  tiles_.push_back({image, alpha_of(image)});
  extents_.push_back({x, y, image.width(), image.height()});
}

PlainMap::Layer PlainMap::flatten(const SceneLayer& source) {
  const Rect bounds = source.tiles.cell_bounds();
  Layer layer{source.tiles.grid(), {bounds.right(), bounds.bottom()}, source.parallax, 0, {}};
  const auto [cell_width, cell_height] = layer.grid.cell_size;
  std::map<std::tuple<int, int, Flip>, std::uint16_t> known;
  const auto index_of = [&](const Cell& cell) {
    const auto [entry, is_new] = known.try_emplace({cell.tileset, cell.id, cell.flip},
                                                   static_cast<std::uint16_t>(tiles_.size()));
    if (is_new) {
      const Tileset& tileset = source.tiles.tileset(cell.tileset);
      const std::vector<TileStep>& steps = tileset.tile(cell.id).animation;
      const Tile& tile = tileset.tile(steps.empty() ? cell.id : steps.front().id);
      const Image image = cut(tile.image, tile.source, cell.flip);
      const int x = tile.offset.x.round();
      const int y = tile.offset.y.round() + cell_height - image.height();
      add_tile(image, x, y);
      layer.overhang = std::max({layer.overhang, -x, -y, x + image.width() - cell_width,
                                 y + image.height() - cell_height});
    }
    return entry->second;
  };
  for (int y = 0; y < layer.cells.height; ++y) {
    for (int x = 0; x < layer.cells.width; ++x) {
      const std::optional<Cell> cell = source.tiles.cell({x, y});
      layer.indices.push_back(cell ? index_of(*cell) : std::uint16_t{0});
    }
  }
  return layer;
}

}  // namespace bench
