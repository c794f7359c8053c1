#include <algorithm>

#include "codec/aseprite/document.hpp"

namespace calque::detail::aseprite {

namespace {

constexpr std::size_t max_group_depth = 64;

/// Takes a frame or a chunk, which starts with a size that counts itself.
ByteReader take_block(ByteReader& in) {
  const std::uint32_t size = in.u32();
  if (size < 6) in.reject("a chunk's size is too small");
  return in.part(size - 4);
}

Bytes take_rest(ByteReader& in) { return in.take(in.bytes_left()); }

class Parser {
 public:
  explicit Parser(const ImageFile& file) : file_(file), in_(file, "Aseprite", file.bytes) {}

  Size read_size() {
    read_header();
    return document_.size;
  }

  Document run(int max_frames) {
    const int frames = std::min(read_header(), max_frames);
    for (int i = 0; i < frames; ++i) read_frame(take_block(in_));
    return std::move(document_);
  }

 private:
  /// Returns the number of frames.
  int read_header() {
    ByteReader header = in_.part(128);
    header.skip(4);
    if (header.u16() != 0xA5E0) header.reject("the signature is wrong");
    const int frames = header.u16();
    if (frames == 0) header.reject("it has no frames");
    const int width = header.u16();
    document_.size = file_.checked_size(width, header.u16());
    const std::size_t depth = header.u16();
    if (depth != 8 && depth != 16 && depth != 32) header.reject("the colour depth is unknown");
    document_.bytes_per_pixel = depth / 8;
    const std::uint32_t flags = header.u32();
    layers_have_opacity_ = (flags & 1) != 0;
    document_.groups_blend = (flags & 2) != 0;
    default_milliseconds_ = header.u16();
    header.skip(8);
    document_.transparent_index = header.u8();
    header.skip(3);
    const std::size_t colors = header.u16();
    document_.palettes.emplace_back();
    resize_palette(colors > 0 ? colors : 256);
    return frames;
  }

  void read_frame(ByteReader frame) {
    if (frame.u16() != 0xF1FA) frame.reject("a frame's signature is wrong");
    const std::uint32_t old_count = frame.u16();
    const int milliseconds = frame.u16();
    frame.skip(2);
    const std::uint32_t count = frame.u32();
    document_.frames.push_back({milliseconds > 0 ? milliseconds : default_milliseconds_,
                                document_.palettes.size() - 1,
                                {}});
    awaiting_user_data_ = {&document_.user_data, document_.frames.size() == 1 ? 1U : 0U};
    for (std::uint32_t left = count > 0 ? count : old_count; left > 0; --left) {
      read_chunk(take_block(frame));
    }
  }

  void read_chunk(ByteReader chunk) {
    switch (chunk.u16()) {
      case 0x0004:
        return read_old_palette(chunk, 8);
      case 0x0011:
        return read_old_palette(chunk, 6);
      case 0x2004:
        return read_layer(chunk);
      case 0x2005:
        return read_cel(chunk);
      case 0x2018:
        return read_tags(chunk);
      case 0x2019:
        return read_palette(chunk);
      case 0x2020:
        return read_user_data(chunk);
      case 0x2022:
        return read_slice(chunk);
      case 0x2023:
        return read_tileset(chunk);
      default:
        return;  // The others hold nothing that a game needs.
    }
  }

  /// Returns this frame's palette, which starts as a copy of the last one's.
  ColorTable& edit_palette() {
    std::vector<SpriteFrame>& frames = document_.frames;
    if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
      document_.palettes.push_back(document_.palettes.back());
      ++frames.back().palette;
    }
    return document_.palettes.back();
  }

  /// As in Aseprite, new colours start black.
  void resize_palette(std::size_t size) {
    ColorTable& palette = edit_palette();
    for (std::size_t i = std::min(size, palette_size_); i < palette.size(); ++i) {
      palette[i] = i < size ? Color{0, 0, 0} : Color{0, 0, 0, 0};
    }
    palette_size_ = size;
  }

  void read_old_palette(ByteReader& chunk, int channel_bits) {
    if (has_new_palette_) return;
    ColorTable& palette = edit_palette();
    const auto channel = [&] {
      const int high_bits = chunk.u8() << (8 - channel_bits);
      return static_cast<std::uint8_t>(high_bits | high_bits >> channel_bits);
    };
    std::size_t index = 0;
    for (int packets = chunk.u16(); packets > 0; --packets) {
      index += chunk.u8();
      const int count = chunk.u8();
      for (int left = count > 0 ? count : 256; left > 0 && index < palette.size(); --left) {
        palette[index++] = {channel(), channel(), channel()};
      }
    }
  }

  void read_palette(ByteReader& chunk) {
    has_new_palette_ = true;
    ColorTable& palette = edit_palette();
    if (const std::size_t size = chunk.u32(); size > 0) resize_palette(size);
    const std::size_t first = chunk.u32();
    const std::size_t last = chunk.u32();
    chunk.skip(8);
    for (std::size_t index = first; index <= last && index < palette.size(); ++index) {
      const bool named = (chunk.u16() & 1) != 0;
      palette[index] = {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()};
      if (named) read_string(chunk);
    }
  }

  void read_layer(ByteReader& chunk) {
    enum Flags { visible = 1, background = 8, reference = 64 };
    enum Kind { group = 1, tilemap = 2 };
    const int flags = chunk.u16();
    const int kind = chunk.u16();
    const std::size_t depth = chunk.u16();
    if (depth > max_group_depth) chunk.reject("groups are nested more than 64 deep");
    chunk.skip(4);
    const int blend = chunk.u16();
    if (blend > static_cast<int>(BlendMode::divide)) chunk.reject("a blend mode is unknown");
    const std::uint8_t opacity = chunk.u8();
    chunk.skip(3);

    Layer& layer = document_.layers.emplace_back();
    layer.name = read_string(chunk);
    layer.is_group = kind == group;
    layer.visible = (flags & visible) != 0;
    layer.reference = (flags & reference) != 0;
    layer.background = (flags & background) != 0;
    if (!layer.background) {
      // Aseprite exports the hue, saturation, colour and luminosity modes of a grey sprite as
      // normal.
      const auto mode = static_cast<BlendMode>(blend);
      if (document_.bytes_per_pixel != 2 || !mixes_channels_together(mode)) layer.blend = mode;
      layer.opacity = layers_have_opacity_ ? opacity : 255;
    }
    if (kind == tilemap) layer.tileset = chunk.u32();

    open_groups_.resize(std::min(depth, open_groups_.size()));
    if (!open_groups_.empty()) layer.parent = open_groups_.back();
    if (layer.is_group) open_groups_.push_back(document_.layers.size() - 1);
    awaiting_user_data_ = {&layer.user_data, 1};
  }

  void read_cel(ByteReader& chunk) {
    enum Kind { raw, linked, compressed, tilemap };
    const std::uint16_t layer = chunk.u16();
    if (layer >= document_.layers.size()) chunk.reject("a cel's layer does not exist");
    const int x = chunk.i16();
    const int y = chunk.i16();
    const std::uint8_t opacity = chunk.u8();
    const int kind = chunk.u16();
    if (kind > tilemap) chunk.reject("a cel's type is unknown");
    const int z_index = chunk.i16();
    chunk.skip(5);

    Cel cel;
    if (kind == linked) {
      const std::size_t frame = chunk.u16();
      if (frame >= document_.frames.size() || !document_.frames[frame].cels.contains(layer)) {
        chunk.reject("a cel is linked to one that does not exist");
      }
      cel = document_.frames[frame].cels[layer];
    } else {
      cel.area = {0, 0, chunk.u16(), chunk.u16()};
      if (kind == tilemap) cel.tile_bits = read_tile_bits(chunk);
      cel.compressed = kind != raw;
      cel.data = take_rest(chunk);
    }
    cel.area.x = x;
    cel.area.y = y;
    cel.opacity = opacity;
    cel.z_index = z_index;
    Cel& stored = document_.frames.back().cels[layer] = cel;
    awaiting_user_data_ = {&stored.user_data, 1};
  }

  static TileBits read_tile_bits(ByteReader& chunk) {
    const std::size_t bits = chunk.u16();
    if (bits != 8 && bits != 16 && bits != 32) chunk.reject("a tilemap's depth is unknown");
    const TileBits result{bits / 8, chunk.u32(), chunk.u32(), chunk.u32(), chunk.u32()};
    chunk.skip(10);
    return result;
  }

  void read_tileset(ByteReader& chunk) {
    enum Flags { external = 1, embedded = 2, zero_is_empty = 4 };
    Tiles& tiles = document_.tilesets[chunk.u32()];
    const std::uint32_t flags = chunk.u32();
    tiles.count = chunk.u32();
    tiles.tile_size = {chunk.u16(), chunk.u16()};
    tiles.zero_is_empty = (flags & zero_is_empty) != 0;
    chunk.skip(16);
    read_string(chunk);
    if ((flags & external) != 0) chunk.skip(8);
    if ((flags & embedded) != 0) tiles.data = chunk.take(chunk.u32());
    awaiting_user_data_ = {};  // What follows is that of the tileset and its tiles.
  }

  void read_tags(ByteReader& chunk) {
    enum Direction { forward, reverse, ping_pong, ping_pong_reverse };
    const std::size_t count = chunk.u16();
    chunk.skip(8);
    for (std::size_t i = 0; i < count; ++i) {
      sheets::Tag& tag = document_.tags.emplace_back();
      tag.first = chunk.u16();
      tag.last = chunk.u16();
      const int direction = chunk.u8();
      tag.reverse = direction == reverse || direction == ping_pong_reverse;
      tag.ping_pong = direction == ping_pong || direction == ping_pong_reverse;
      tag.passes = chunk.u16();
      chunk.skip(10);
      tag.name = read_string(chunk);
    }
    document_.tag_user_data.resize(document_.tags.size());
    awaiting_user_data_ = std::span(document_.tag_user_data).last(count);
  }

  void read_slice(ByteReader& chunk) {
    document_.slices.push_back({take_rest(chunk), {}});
    awaiting_user_data_ = {&document_.slices.back().user_data, 1};
  }

  void read_user_data(ByteReader& chunk) {
    if (awaiting_user_data_.empty()) return;
    awaiting_user_data_.front() = take_rest(chunk);
    awaiting_user_data_ = awaiting_user_data_.subspan(1);
  }

  const ImageFile& file_;
  ByteReader in_;
  Document document_;
  std::vector<std::size_t> open_groups_;
  /// User data belongs to the chunk before it. After the tags comes one chunk for each tag.
  std::span<Bytes> awaiting_user_data_;
  std::size_t palette_size_ = 0;
  int default_milliseconds_ = 0;
  bool layers_have_opacity_ = false;
  bool has_new_palette_ = false;
};

}  // namespace

bool has_signature(const ImageFile& file) {
  // The first bytes are the file's size, which may spell a BMP's signature. So look at a frame's
  // too.
  return file.has(4, "\xE0\xA5") && (!file.has(0, "BM") || file.has(132, "\xFA\xF1"));
}

Document parse(const ImageFile& file, int max_frames) { return Parser(file).run(max_frames); }

std::string read_string(ByteReader& in) {
  const Bytes bytes = in.take(in.u16());
  return {bytes.begin(), bytes.end()};
}

}  // namespace calque::detail::aseprite

constinit const calque::detail::Decoder calque::detail::aseprite_decoder{
    [](const ImageFile& file) { return aseprite::Parser(file).read_size(); },
    [](const ImageFile& file) {
      return std::move(aseprite::flatten(aseprite::parse(file, 1), file).front());
    },
};
