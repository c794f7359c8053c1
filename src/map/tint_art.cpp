#include "map/tint_art.hpp"

#include <algorithm>

#include "core/image_data.hpp"

namespace calque::detail {

namespace {

Pixel over_white(Pixel pixel) {
  const std::uint32_t alpha = alpha_of(pixel);
  const Pixel on_white = (pixel + (255 - alpha) * 0x010101) | 0xFF000000;
  return modulate(on_white, alpha * 0x01010101);
}

}  // namespace

Image TintArt::of(const Image& image) {
  if (image.empty()) return image;
  const auto [found, is_new] = images_.try_emplace(data_of(image)->serial, image);
  const std::span<const Pixel> source = image.premultiplied();
  if (is_new && std::ranges::any_of(source, [](Pixel p) { return alpha_of(p) % 255 != 0; })) {
    std::vector<Pixel> pixels(source.size());
    std::ranges::transform(source, pixels.begin(), over_white);
    found->second = Image::from_premultiplied(image.size(), std::move(pixels));
  }
  return found->second;
}

Tileset TintArt::of(const Tileset& tiles) {
  const auto [found, is_new] = tilesets_.try_emplace(&data_of(tiles), Made{tiles, tiles});
  Tileset& made = found->second.tiles;
  for (int id = 0; is_new && id < tiles.tile_count(); ++id) {
    const Image image = of(tiles.tile(id).image);
    if (data_of(image) == data_of(tiles.tile(id).image)) continue;
    Access::data(made).edit().tiles[static_cast<std::size_t>(id)].image = image;
  }
  return made;
}

}  // namespace calque::detail
