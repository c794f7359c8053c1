#include <zlib.h>

#include <algorithm>
#include <cstring>

#include "codec/aseprite/document.hpp"
#include "core/fail.hpp"
#include "core/pixel.hpp"
#include "core/rects.hpp"

namespace calque::detail::aseprite {

namespace {

std::size_t index_in(Size size, int x, int y) {
  return static_cast<std::size_t>(std::int64_t{y} * size.width + x);
}

/// Blends `color_at(x, y)`, whose origin is the area's corner, into that area of the canvas.
template <class ColorAt>
void paint(const Bitmap& canvas, const Rect& area, BlendMode mode, std::uint32_t opacity,
           ColorAt color_at) {
  const Rect part = intersect(area, whole(canvas.size));
  for (int y = part.y; y < part.bottom(); ++y) {
    for (int x = part.x; x < part.right(); ++x) {
      Color top = color_at(x - area.x, y - area.y);
      top.a = static_cast<std::uint8_t>(mul(top.a, opacity));
      const Color result = blend(canvas.at(x, y), top, mode);
      std::memcpy(canvas.row(y) + x * 4, &result, 4);
    }
  }
}

class Flattener {
 public:
  Flattener(const Document& document, const Encoded& file) : document_(document), file_(file) {
    for (std::size_t i = 0; i < document.layers.size(); ++i) {
      const Layer& layer = document.layers[i];
      if (layer.shown && layer.own_canvas) groups_.push_back(static_cast<int>(i));
    }
  }

  /// Links and tiles let a small file ask for endless work, so all of it is counted first.
  void require_within_limits() const {
    const std::int64_t limit = file_.options.max_pixels;
    const std::int64_t canvas = area(whole(document_.size));
    if (canvas * std::ssize(document_.frames) > limit) {
      fail(ErrorCode::limit, "{}: {} frames of {} x {} pixels are over the limit of {} pixels",
           file_.name, document_.frames.size(), document_.size.width, document_.size.height, limit);
    }
    double work = 0;
    const auto charge = [&](double pixels) {
      constexpr double overhead = 64;
      work += pixels + overhead;
      if (work <= 2 * std::max(static_cast<double>(limit), 0x1p20)) return;
      fail(ErrorCode::limit, "{}: its layers hold over twice the limit of {} pixels", file_.name,
           limit);
    };
    for (const auto& [id, tiles] : document_.tilesets) {
      charge(static_cast<double>(area(whole(tiles.tile_size))) * tiles.count);
    }
    for (const Moment& frame : document_.frames) {
      for (std::size_t i = 0; i < groups_.size(); ++i) charge(static_cast<double>(canvas));
      for (const auto& [layer, cel] : frame.cels) {
        if (!layer_at(layer).shown) continue;
        charge(static_cast<double>(area(cel.area) + (cel.tile_bits.bytes > 0 ? canvas : 0)));
      }
    }
  }

  Bitmap flatten_frame(const Moment& frame) {
    palette_ = &document_.palettes[frame.palette];
    steps_.clear();
    for (const int group : groups_) steps_[layer_at(group).canvas].push_back({group, nullptr});
    for (const auto& [layer, cel] : frame.cels) {
      if (layer_at(layer).shown) steps_[layer_at(layer).canvas].push_back({layer, &cel});
    }
    return flatten_canvas(-1);
  }

 private:
  /// A cel, or with none a group that has its own canvas.
  struct Step {
    int layer;
    const Cel* cel;

    std::pair<int, int> order() const {
      const int z_index = cel ? cel->z_index : 0;
      return {layer + z_index, z_index};
    }
  };

  const Layer& layer_at(int index) const {
    return document_.layers[static_cast<std::size_t>(index)];
  }

  Bitmap flatten_canvas(int owner) {
    Bitmap canvas = file_.allocate(document_.size.width, document_.size.height);
    std::vector<Step>& steps = steps_[owner];
    std::sort(steps.begin(), steps.end(),
              [](const Step& a, const Step& b) { return a.order() < b.order(); });
    for (const auto& [index, cel] : steps) {
      const Layer& layer = layer_at(index);
      if (cel == nullptr) {
        const Bitmap group = flatten_canvas(index);
        paint(canvas, whole(group.size), layer.blend, layer.opacity,
              [&](int x, int y) { return group.at(x, y); });
      } else if (!cel->area.empty()) {
        cel->tile_bits.bytes > 0 ? paint_tiles(canvas, layer, *cel)
                                 : paint_pixels(canvas, layer, *cel);
      }
    }
    return canvas;
  }

  void paint_pixels(const Bitmap& canvas, const Layer& layer, const Cel& cel) const {
    const std::vector<std::uint8_t> pixels = unpack(cel, document_.bytes_per_pixel);
    paint(canvas, cel.area, layer.blend, mul(layer.opacity, cel.opacity),
          [&](int x, int y) { return color_of(pixels, index_in(cel.area.size(), x, y), layer); });
  }

  void paint_tiles(const Bitmap& canvas, const Layer& layer, const Cel& cel) {
    const auto found = document_.tilesets.find(layer.tileset);
    if (found == document_.tilesets.end() || found->second.data.empty()) {
      file_.reject("Aseprite", "a tilemap's tileset is not in this file");
    }
    const Tiles& tiles = found->second;
    const auto tile_area = static_cast<std::size_t>(area(whole(tiles.tile_size)));
    std::vector<std::uint8_t>& pixels = tile_pixels_[layer.tileset];
    if (pixels.empty())
      pixels = inflated(tiles.data, tile_area * tiles.count * document_.bytes_per_pixel);

    const TileBits& bits = cel.tile_bits;
    const std::vector<std::uint8_t> entries = unpack(cel, bits.bytes);
    const Size tile = tiles.tile_size;
    const auto color_at = [&](int x, int y) {
      const std::size_t at =
          index_in(cel.area.size(), x / tile.width, y / tile.height) * bits.bytes;
      std::uint32_t entry = 0;
      for (std::size_t i = 0; i < bits.bytes; ++i) entry |= std::uint32_t{entries[at + i]} << 8 * i;
      const std::uint32_t id = entry & bits.id;
      int u = (entry & bits.flip_x) != 0 ? tile.width - 1 - x % tile.width : x % tile.width;
      int v = (entry & bits.flip_y) != 0 ? tile.height - 1 - y % tile.height : y % tile.height;
      if ((entry & bits.flip_diagonal) != 0) std::swap(u, v);
      const bool empty = id >= tiles.count || (id == 0 && tiles.zero_is_empty);
      if (empty || u >= tile.width || v >= tile.height) return Color{0, 0, 0, 0};
      return color_of(pixels, id * tile_area + index_in(tile, u, v), layer);
    };
    const auto extent = [](int count, int side) {
      return static_cast<int>(std::min<std::int64_t>(std::int64_t{count} * side, 1 << 20));
    };
    paint(canvas,
          {cel.area.x, cel.area.y, extent(cel.area.width, tile.width),
           extent(cel.area.height, tile.height)},
          layer.blend, mul(layer.opacity, cel.opacity), color_at);
  }

  Color color_of(Bytes pixels, std::size_t index, const Layer& layer) const {
    const std::uint8_t* pixel = &pixels[index * document_.bytes_per_pixel];
    if (document_.bytes_per_pixel == 4) return {pixel[0], pixel[1], pixel[2], pixel[3]};
    if (document_.bytes_per_pixel == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
    if (*pixel == document_.transparent_index && !layer.background) return {0, 0, 0, 0};
    return (*palette_)[*pixel];
  }

  std::vector<std::uint8_t> unpack(const Cel& cel, std::size_t bytes_each) const {
    const std::size_t size = static_cast<std::size_t>(area(cel.area)) * bytes_each;
    if (cel.compressed) return inflated(cel.data, size);
    if (cel.data.size() < size) file_.reject("Aseprite", "a cel has too few pixels");
    return {cel.data.data(), cel.data.data() + size};
  }

  std::vector<std::uint8_t> inflated(Bytes packed, std::size_t size) const {
    constexpr std::size_t best_deflate_ratio = 1032;
    if (size / best_deflate_ratio <= packed.size()) {
      std::vector<std::uint8_t> bytes(size);
      uLongf written = size;
      const int status = uncompress(bytes.data(), &written, packed.data(), packed.size());
      if (status != Z_DATA_ERROR && written == size) return bytes;
    }
    file_.reject("Aseprite", "its compressed pixels are broken");
  }

  const Document& document_;
  const Encoded& file_;
  std::vector<int> groups_;
  std::map<std::uint32_t, std::vector<std::uint8_t>> tile_pixels_;
  const Palette* palette_ = nullptr;
  std::map<int, std::vector<Step>> steps_;  ///< By the group whose canvas they paint.
};

}  // namespace

std::vector<Bitmap> flatten(const Document& document, const Encoded& file) {
  Flattener flattener(document, file);
  flattener.require_within_limits();
  std::vector<Bitmap> frames;
  frames.reserve(document.frames.size());
  for (const Moment& frame : document.frames) frames.push_back(flattener.flatten_frame(frame));
  return frames;
}

}  // namespace calque::detail::aseprite
