#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "codec/aseprite/blend.hpp"
#include "codec/byte_reader.hpp"
#include "codec/sheets/layer_names.hpp"
#include "codec/sheets/tags.hpp"

// What an Aseprite file holds. Pixels, slices and user data stay as views of the file's bytes until
// they are needed. A `user_data` is the body of a chunk, or empty if there was none.
namespace calque::detail::aseprite {

/// The colours of an indexed sprite. An index past the last colour is transparent.
using ColorTable = std::array<Color, 256>;

struct Layer : sheets::LayerName {
  bool is_group = false;
  bool visible = true;     ///< Its own flag, whatever the groups around it say.
  bool reference = false;  ///< A picture to trace from, which is never exported.
  bool background = false;
  BlendMode blend = BlendMode::normal;
  std::uint8_t opacity = 255;
  std::uint32_t tileset = 0;
  Bytes user_data;
};

/// The meaning of the bits of a tilemap's entry.
struct TileBits {
  std::size_t bytes = 0;  ///< 0 for a cel of pixels.
  std::uint32_t id = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t flip_diagonal = 0;
};

/// What one layer shows in one frame.
struct Cel {
  Rect area;  ///< A tilemap's size is in tiles.
  std::uint8_t opacity = 255;
  int z_index = 0;
  bool compressed = true;
  TileBits tile_bits;
  Bytes data;
  Bytes user_data;
};

struct Tiles {
  Size tile_size;
  std::uint32_t count = 0;
  bool zero_is_empty = true;
  Bytes data;  ///< One tile under another. Empty when they are in another file.
};

struct SpriteFrame {
  int milliseconds = 0;
  std::size_t palette = 0;  ///< An index into `Document::palettes`.
  std::map<int, Cel> cels;  ///< By layer.
};

struct SliceChunk {
  Bytes body;
  Bytes user_data;
};

struct Document {
  Size size;
  std::size_t bytes_per_pixel = 4;  ///< 1 is indexed, and 2 is grey with alpha.
  std::uint8_t transparent_index = 0;
  bool groups_blend = false;  ///< Each group is flattened first, and then blended as one layer.
  std::vector<Layer> layers;  ///< From the bottom up. A group comes before what it holds.
  std::vector<SpriteFrame> frames;
  std::vector<ColorTable> palettes;
  std::map<std::uint32_t, Tiles> tilesets;
  std::vector<sheets::Tag> tags;
  std::vector<Bytes> tag_user_data;  ///< One for each tag.
  std::vector<SliceChunk> slices;
  Bytes user_data;
};

bool has_signature(const ImageFile& file);

/// Reads no more than `max_frames` frames.
Document parse(const ImageFile& file, int max_frames);

/// Reads a string that starts with its length.
std::string read_string(ByteReader& in);

/// Returns every frame that was read, with the layers that the file's options choose merged.
std::vector<Bitmap> flatten(const Document& document, const ImageFile& file);

}  // namespace calque::detail::aseprite
