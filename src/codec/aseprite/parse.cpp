#include <algorithm>

#include "codec/aseprite/document.hpp"
#include "core/fail.hpp"

namespace calque::detail::aseprite {

namespace {

constexpr std::size_t max_group_depth = 64;

/// Reads little-endian fields from a part of the file.
class Fields {
 public:
  Fields(const Encoded& file, Bytes bytes) : file_(file), rest_(bytes) {}

  Bytes take(std::size_t count) {
    if (count > rest_.size()) {
      const bool at_file_end = rest_.data() + rest_.size() == std::to_address(file_.bytes.end());
      reject(at_file_end ? ends_early : "a chunk is shorter than its content");
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  Bytes rest() { return take(rest_.size()); }

  std::uint8_t byte() { return take(1)[0]; }
  std::uint16_t word() {
    const Bytes bytes = take(2);
    return static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8);
  }
  int signed_word() { return static_cast<std::int16_t>(word()); }
  std::uint32_t dword() {
    const std::uint32_t low = word();
    return low | std::uint32_t{word()} << 16;
  }
  std::string text() {
    const Bytes bytes = take(word());
    return {bytes.begin(), bytes.end()};
  }
  /// A frame or a chunk: it starts with its size, which counts itself.
  Fields block() {
    const std::uint32_t size = dword();
    if (size < 6) reject("a chunk's size is too small");
    return {file_, take(size - 4)};
  }

  [[noreturn]] void reject(std::string_view cause) const {
    file_.reject("Aseprite",
                 fmt::format("at byte {}, {}", rest_.data() - file_.bytes.data(), cause));
  }

 private:
  const Encoded& file_;
  Bytes rest_;
};

class Parser {
 public:
  explicit Parser(const Encoded& file) : file_(file) {}

  Document run(int max_frames) {
    Fields fields(file_, file_.bytes);
    const int frames = read_header({file_, fields.take(128)});
    document_.palettes.emplace_back();
    for (int i = 0; i < std::min(frames, max_frames); ++i) read_frame(fields.block());
    return std::move(document_);
  }

 private:
  int read_header(Fields header) {
    header.take(4);
    if (header.word() != 0xA5E0) header.reject("the signature is wrong");
    const int frames = header.word();
    if (frames == 0) header.reject("it has no frames");
    const int width = header.word();
    document_.size = file_.checked_size(width, header.word());
    const std::size_t depth = header.word();
    if (depth != 8 && depth != 16 && depth != 32) header.reject("the colour depth is unknown");
    document_.bytes_per_pixel = depth / 8;
    const std::uint32_t flags = header.dword();
    layers_have_opacity_ = (flags & 1) != 0;
    groups_blend_ = (flags & 2) != 0;
    default_milliseconds_ = header.word();
    header.take(8);
    document_.transparent_index = header.byte();
    return frames;
  }

  void read_frame(Fields frame) {
    if (frame.word() != 0xF1FA) frame.reject("a frame's signature is wrong");
    const std::uint32_t old_count = frame.word();
    const int milliseconds = frame.word();
    frame.take(2);
    const std::uint32_t count = frame.dword();
    document_.frames.push_back({milliseconds > 0 ? milliseconds : default_milliseconds_,
                                document_.palettes.size() - 1,
                                {}});
    for (std::uint32_t left = count > 0 ? count : old_count; left > 0; --left) {
      read_chunk(frame.block());
    }
  }

  void read_chunk(Fields chunk) {
    switch (chunk.word()) {
      case 0x0004:
        return read_old_palette(chunk, 255);
      case 0x0011:
        return read_old_palette(chunk, 63);
      case 0x2004:
        return read_layer(chunk);
      case 0x2005:
        return read_cel(chunk);
      case 0x2018:
        return read_tags(chunk);
      case 0x2019:
        return read_palette(chunk);
      case 0x2023:
        return read_tileset(chunk);
      default:
        return;  // The others do not change the picture.
    }
  }

  /// This frame's palette, which starts as a copy of the last one's.
  Palette& edit_palette() {
    std::vector<Moment>& frames = document_.frames;
    if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
      document_.palettes.push_back(document_.palettes.back());
      ++frames.back().palette;
    }
    return document_.palettes.back();
  }

  void read_old_palette(Fields& chunk, int full) {
    if (has_new_palette_) return;
    Palette& palette = edit_palette();
    const auto channel = [&] { return static_cast<std::uint8_t>(chunk.byte() * 255 / full); };
    std::size_t index = 0;
    for (int packets = chunk.word(); packets > 0; --packets) {
      index += chunk.byte();
      const int count = chunk.byte();
      for (int left = count > 0 ? count : 256; left > 0 && index < palette.size(); --left) {
        palette[index++] = {channel(), channel(), channel()};
      }
    }
  }

  void read_palette(Fields& chunk) {
    has_new_palette_ = true;
    Palette& palette = edit_palette();
    chunk.take(4);
    const std::size_t first = chunk.dword();
    const std::size_t last = chunk.dword();
    chunk.take(8);
    for (std::size_t index = first; index <= last && index < palette.size(); ++index) {
      const bool named = (chunk.word() & 1) != 0;
      palette[index] = {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
      if (named) chunk.text();
    }
  }

  void read_layer(Fields& chunk) {
    enum Flags { visible = 1, background = 8, reference = 64 };
    enum Kind { group = 1, tilemap = 2 };
    const int flags = chunk.word();
    const int kind = chunk.word();
    const std::size_t depth = chunk.word();
    if (depth > max_group_depth) chunk.reject("groups are nested more than 64 deep");
    chunk.take(4);
    const int blend = chunk.word();
    if (blend > static_cast<int>(BlendMode::divide)) chunk.reject("a blend mode is unknown");
    const std::uint8_t opacity = chunk.byte();
    chunk.take(3);
    chunk.text();

    Layer layer;
    layer.shown = (flags & (visible | reference)) == visible;
    layer.background = (flags & background) != 0;
    layer.own_canvas = kind == group && groups_blend_;
    if (!layer.background) {
      layer.blend = static_cast<BlendMode>(blend);
      layer.opacity = layers_have_opacity_ ? opacity : 255;
    }
    if (kind == tilemap) layer.tileset = chunk.dword();

    open_groups_.resize(std::min(depth, open_groups_.size()));
    if (!open_groups_.empty()) {
      const Layer& parent = document_.layers[open_groups_.back()];
      layer.shown = layer.shown && parent.shown;
      layer.canvas = parent.own_canvas ? static_cast<int>(open_groups_.back()) : parent.canvas;
    }
    if (kind == group) open_groups_.push_back(document_.layers.size());
    document_.layers.push_back(layer);
  }

  void read_cel(Fields& chunk) {
    enum Kind { raw, linked, compressed, tilemap };
    const std::uint16_t layer = chunk.word();
    if (layer >= document_.layers.size()) chunk.reject("a cel's layer does not exist");
    const int x = chunk.signed_word();
    const int y = chunk.signed_word();
    const std::uint8_t opacity = chunk.byte();
    const int kind = chunk.word();
    if (kind > tilemap) chunk.reject("a cel's type is unknown");
    const int z_index = chunk.signed_word();
    chunk.take(5);

    Cel cel;
    if (kind == linked) {
      const std::size_t frame = chunk.word();
      if (frame >= document_.frames.size() || !document_.frames[frame].cels.contains(layer)) {
        chunk.reject("a cel is linked to one that does not exist");
      }
      cel = document_.frames[frame].cels[layer];
    } else {
      cel.area = {0, 0, chunk.word(), chunk.word()};
      if (kind == tilemap) cel.tile_bits = read_tile_bits(chunk);
      cel.compressed = kind != raw;
      cel.data = chunk.rest();
    }
    cel.area.x = x;
    cel.area.y = y;
    cel.opacity = opacity;
    cel.z_index = z_index;
    document_.frames.back().cels[layer] = cel;
  }

  static TileBits read_tile_bits(Fields& chunk) {
    const std::size_t bits = chunk.word();
    if (bits != 8 && bits != 16 && bits != 32) chunk.reject("a tilemap's depth is unknown");
    const TileBits result{bits / 8, chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
    chunk.take(10);
    return result;
  }

  void read_tileset(Fields& chunk) {
    enum Flags { external = 1, embedded = 2, zero_is_empty = 4 };
    Tiles& tiles = document_.tilesets[chunk.dword()];
    const std::uint32_t flags = chunk.dword();
    tiles.count = chunk.dword();
    tiles.tile_size = {chunk.word(), chunk.word()};
    tiles.zero_is_empty = (flags & zero_is_empty) != 0;
    chunk.take(16);
    chunk.text();
    if ((flags & external) != 0) chunk.take(8);
    if ((flags & embedded) != 0) tiles.data = chunk.take(chunk.dword());
  }

  void read_tags(Fields& chunk) {
    const int count = chunk.word();
    chunk.take(8);
    for (int i = 0; i < count; ++i) {
      Tag& tag = document_.tags.emplace_back();
      tag.first = chunk.word();
      tag.last = chunk.word();
      const int direction = chunk.byte();
      tag.reverse = (direction & 1) != 0;
      tag.ping_pong = (direction & 2) != 0;
      tag.passes = chunk.word();
      chunk.take(10);
      tag.name = chunk.text();
    }
  }

  const Encoded& file_;
  Document document_;
  std::vector<std::size_t> open_groups_;
  int default_milliseconds_ = 0;
  bool layers_have_opacity_ = false;
  bool groups_blend_ = false;
  bool has_new_palette_ = false;
};

}  // namespace

Document parse(const Encoded& file, int max_frames) { return Parser(file).run(max_frames); }

}  // namespace calque::detail::aseprite
