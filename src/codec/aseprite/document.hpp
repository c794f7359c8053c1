#pragma once

#include <array>
#include <map>
#include <vector>

#include "codec/aseprite/blend.hpp"
#include "codec/decoders.hpp"

// What an Aseprite file holds. Pixels stay compressed, as views of the file's bytes.
namespace calque::detail::aseprite {

using Palette = std::array<Color, 256>;

struct Layer {
  bool shown = true;  ///< It and every group around it are visible, and it is no reference layer.
  bool background = false;
  bool own_canvas = false;  ///< A group that is flattened first, and then blended as one.
  int canvas = -1;          ///< The nearest such group around it, if any.
  BlendMode blend = BlendMode::normal;
  std::uint8_t opacity = 255;
  std::uint32_t tileset = 0;
};

/// The meaning of the bits of a tilemap's entry.
struct TileBits {
  std::size_t bytes = 0;  ///< 0 for a cel of pixels.
  std::uint32_t id = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t flip_diagonal = 0;
};

struct Cel {
  Rect area;  ///< A tilemap's size is in tiles.
  std::uint8_t opacity = 255;
  int z_index = 0;
  bool compressed = true;
  TileBits tile_bits;
  Bytes data;
};

struct Tiles {
  Size tile_size;
  std::uint32_t count = 0;
  bool zero_is_empty = true;
  Bytes data;  ///< One tile under another. Empty when they are in another file.
};

struct Moment {
  int milliseconds = 0;
  std::size_t palette = 0;
  std::map<int, Cel> cels;  ///< By layer.
};

struct Tag {
  std::string name;
  int first = 0;
  int last = 0;
  bool reverse = false;
  bool ping_pong = false;
  int passes = 0;  ///< 0 is for ever.
};

struct Document {
  Size size;
  std::size_t bytes_per_pixel = 4;  ///< 1 is indexed, and 2 is grey with alpha.
  std::uint8_t transparent_index = 0;
  std::vector<Layer> layers;
  std::vector<Moment> frames;
  std::vector<Palette> palettes;
  std::map<std::uint32_t, Tiles> tilesets;
  std::vector<Tag> tags;
};

/// Reads no more than `max_frames` frames.
Document parse(const Encoded& file, int max_frames);

/// Every frame that was read, with its layers merged.
std::vector<Bitmap> flatten(const Document& document, const Encoded& file);

}  // namespace calque::detail::aseprite
