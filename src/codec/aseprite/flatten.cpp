#include <zlib.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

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
      canvas.set(x, y, blend(canvas.at(x, y), top, mode));
    }
  }
}

/// Returns whether each layer is drawn: the visible ones, or those that the options name.
std::vector<bool> shown_layers(const Document& document, const ImageFile& file) {
  const std::vector<Layer>& layers = document.layers;
  const bool everything = file.options.layers.empty();
  std::vector<bool> shown = sheets::find_layers(layers, file.options.layers, file.name);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const bool in_shown_group = layers[i].parent ? shown[*layers[i].parent] : everything;
    if (in_shown_group && layers[i].visible) shown[i] = true;
  }
  // A group around a named layer is drawn too, but without its other layers.
  for (std::size_t i = layers.size(); i-- > 0;) {
    if (shown[i] && layers[i].parent) shown[*layers[i].parent] = true;
  }
  return shown;
}

class Flattener {
 public:
  Flattener(const Document& document, const ImageFile& file)
      : document_(document), file_(file), shown_(shown_layers(document, file)) {
    // A z-index counts layers as Aseprite's renderer meets them: not those inside a hidden group,
    // and, where groups blend as one, only the shown layers of the same group.
    std::map<int, int> layers_met;  // By canvas.
    for (int i = 0; i < std::ssize(document.layers); ++i) {
      const Layer& layer = layer_at(i);
      const bool met = document.groups_blend ? is_shown(i) : !layer.parent || shown_[*layer.parent];
      positions_.push_back(met ? layers_met[canvas_of(i)]++ : 0);
      if (is_shown(i) && layer.is_group && document.groups_blend) groups_.push_back(i);
      has_background_ |= is_shown(i) && layer.background;
    }
  }

  /// With linked cels and tiles, a small file can describe a huge number of pixels, so all of it is
  /// counted first.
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
    for (const SpriteFrame& frame : document_.frames) {
      for (std::size_t i = 0; i < groups_.size(); ++i) charge(static_cast<double>(canvas));
      for (const auto& [layer, cel] : frame.cels) {
        if (!is_drawn(layer)) continue;
        charge(static_cast<double>(area(cel.area) + (cel.tile_bits.bytes > 0 ? canvas : 0)));
      }
    }
  }

  Bitmap flatten_frame(const SpriteFrame& frame) {
    palette_ = &document_.palettes[frame.palette];
    steps_.clear();
    for (const int group : groups_) steps_[canvas_of(group)].push_back({group, nullptr});
    for (const auto& [layer, cel] : frame.cels) {
      if (is_drawn(layer)) steps_[canvas_of(layer)].push_back({layer, &cel});
    }
    return flatten_canvas(sprite_canvas);
  }

 private:
  /// A canvas is named by the index of the group that it flattens, or by this.
  static constexpr int sprite_canvas = -1;

  /// One thing to paint: a cel or, if `cel` is null, a whole group.
  struct Step {
    int layer;
    const Cel* cel;
  };

  const Layer& layer_at(int index) const {
    return document_.layers[static_cast<std::size_t>(index)];
  }
  bool is_shown(int layer) const { return shown_[static_cast<std::size_t>(layer)]; }
  bool is_drawn(int layer) const { return is_shown(layer) && !layer_at(layer).reference; }

  int canvas_of(int layer) const {
    const std::optional<std::size_t> parent = layer_at(layer).parent;
    return document_.groups_blend && parent ? static_cast<int>(*parent) : sprite_canvas;
  }

  /// The background layer comes first, whatever the z-indices say.
  std::tuple<bool, int, int> paint_order(const Step& step) const {
    const int z_index = step.cel != nullptr ? step.cel->z_index : 0;
    return {!layer_at(step.layer).background,
            positions_[static_cast<std::size_t>(step.layer)] + z_index, z_index};
  }

  Bitmap flatten_canvas(int owner) {
    Bitmap canvas = file_.allocate(document_.size);
    if (owner == sprite_canvas && has_background_ && document_.bytes_per_pixel == 1) {
      // With a background layer, the transparent index shows as its colour.
      paint(canvas, whole(canvas.size), BlendMode::normal, 255,
            [&](int, int) { return (*palette_)[document_.transparent_index]; });
    }
    std::vector<Step>& steps = steps_[owner];
    std::ranges::sort(steps, {}, [&](const Step& step) { return paint_order(step); });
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
          [&](int x, int y) { return color_of(pixels, index_in(cel.area.size(), x, y)); });
  }

  void paint_tiles(const Bitmap& canvas, const Layer& layer, const Cel& cel) {
    const auto found = document_.tilesets.find(layer.tileset);
    if (found == document_.tilesets.end() || found->second.data.empty()) {
      file_.reject("Aseprite", "a tilemap's tileset is not in this file");
    }
    const Tiles& tiles = found->second;
    if (whole(tiles.tile_size).empty()) return;
    const auto tile_area = static_cast<std::size_t>(area(whole(tiles.tile_size)));
    std::vector<std::uint8_t>& pixels = tile_pixels_[layer.tileset];
    if (pixels.empty()) {
      pixels =
          inflated(tiles.data, std::uint64_t{tile_area} * tiles.count * document_.bytes_per_pixel);
    }

    const TileBits& bits = cel.tile_bits;
    const std::vector<std::uint8_t> entries = unpack(cel, bits.bytes);
    const Size tile = tiles.tile_size;
    const auto color_at = [&](int x, int y) {
      const std::size_t at =
          index_in(cel.area.size(), x / tile.width, y / tile.height) * bits.bytes;
      std::uint32_t entry = 0;
      for (std::size_t i = 0; i < bits.bytes; ++i) entry |= std::uint32_t{entries[at + i]} << 8 * i;
      const std::uint32_t id = bits.id != 0 ? (entry & bits.id) >> std::countr_zero(bits.id) : 0;
      int u = (entry & bits.flip_x) != 0 ? tile.width - 1 - x % tile.width : x % tile.width;
      int v = (entry & bits.flip_y) != 0 ? tile.height - 1 - y % tile.height : y % tile.height;
      if ((entry & bits.flip_diagonal) != 0) std::swap(u, v);
      const bool empty = id >= tiles.count || (id == 0 && tiles.zero_is_empty);
      if (empty || u >= tile.width || v >= tile.height) return Color{0, 0, 0, 0};
      return color_of(pixels, id * tile_area + index_in(tile, u, v));
    };
    const auto extent = [](int count, int side) {
      return static_cast<int>(std::min<std::int64_t>(std::int64_t{count} * side, 1 << 20));
    };
    paint(canvas,
          {cel.area.x, cel.area.y, extent(cel.area.width, tile.width),
           extent(cel.area.height, tile.height)},
          layer.blend, mul(layer.opacity, cel.opacity), color_at);
  }

  Color color_of(Bytes pixels, std::size_t index) const {
    const std::uint8_t* pixel = &pixels[index * document_.bytes_per_pixel];
    if (document_.bytes_per_pixel == 4) return {pixel[0], pixel[1], pixel[2], pixel[3]};
    if (document_.bytes_per_pixel == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
    if (*pixel == document_.transparent_index) return {0, 0, 0, 0};
    return (*palette_)[*pixel];
  }

  std::vector<std::uint8_t> unpack(const Cel& cel, std::size_t bytes_each) const {
    const std::uint64_t size = static_cast<std::uint64_t>(area(cel.area)) * bytes_each;
    if (cel.compressed) return inflated(cel.data, size);
    if (cel.data.size() < size) file_.reject("Aseprite", "a cel has too few pixels");
    return {cel.data.data(), cel.data.data() + size};
  }

  std::vector<std::uint8_t> inflated(Bytes packed, std::uint64_t size) const {
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (size / best_deflate_ratio <= packed.size()) {
      // Where size_t or zlib's sizes have 32 bits.
      if (size > std::vector<std::uint8_t>().max_size() || !std::in_range<uLong>(size)) {
        file_.out_of_memory(document_.size);
      }
      std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size));
      auto written = static_cast<uLongf>(size);
      const int status =
          uncompress(bytes.data(), &written, packed.data(), static_cast<uLong>(packed.size()));
      if (status != Z_DATA_ERROR && written == size) return bytes;
    }
    file_.reject("Aseprite", "its compressed pixels are broken");
  }

  const Document& document_;
  const ImageFile& file_;
  std::vector<bool> shown_;     ///< By layer.
  std::vector<int> positions_;  ///< By layer: the place in the stack that a z-index adds to.
  std::vector<int> groups_;     ///< Those that are painted on a canvas of their own.
  bool has_background_ = false;
  std::map<std::uint32_t, std::vector<std::uint8_t>> tile_pixels_;
  const ColorTable* palette_ = nullptr;
  std::map<int, std::vector<Step>> steps_;  ///< By canvas.
};

}  // namespace

std::vector<Bitmap> flatten(const Document& document, const ImageFile& file) {
  Flattener flattener(document, file);
  flattener.require_within_limits();
  std::vector<Bitmap> frames;
  frames.reserve(document.frames.size());
  for (const SpriteFrame& frame : document.frames) frames.push_back(flattener.flatten_frame(frame));
  return frames;
}

}  // namespace calque::detail::aseprite
