// Reads the first frame of a GIF. stb_image does not serve: it paints the canvas around a small
// frame, and refuses files that go on with a full LZW table, as optimised ones do.
#include <algorithm>
#include <vector>

#include "codec/byte_reader.hpp"
#include "core/rects.hpp"

namespace calque::detail {

namespace {

/// Expands GIF's LZW codes into palette indices.
class LzwDecoder {
 public:
  LzwDecoder(Bytes codes, int index_bits) : codes_(codes), index_bits_(index_bits) { clear(); }

  /// Stops once it has `count` indices, or at the end of the codes. Returns nothing if a code is
  /// not in the table.
  std::optional<std::vector<std::uint8_t>> decode(std::size_t count) {
    while (output_.size() < count) {
      const std::optional<std::size_t> code = next_code();
      if (!code || *code == clear_code() + 1) break;
      if (*code == clear_code()) {
        clear();
      } else if (!expand(*code)) {
        return std::nullopt;
      }
    }
    return std::move(output_);
  }

 private:
  /// Every string of the table has been written before, so the table points into the output.
  struct Run {
    std::size_t start = 0;
    std::size_t length = 0;
  };
  static constexpr int max_code_bits = 12;

  std::size_t clear_code() const { return std::size_t{1} << index_bits_; }

  void clear() {
    table_.assign(clear_code() + 2, {});
    code_bits_ = index_bits_ + 1;
    previous_ = {};
  }

  std::optional<std::size_t> next_code() {
    for (; bit_count_ < code_bits_; bit_count_ += 8) {
      if (codes_.empty()) return std::nullopt;
      bits_ |= std::uint32_t{codes_.front()} << bit_count_;
      codes_ = codes_.subspan(1);
    }
    const std::uint32_t code = bits_ & ((1U << code_bits_) - 1);
    bits_ >>= code_bits_;
    bit_count_ -= code_bits_;
    return code;
  }

  bool expand(std::size_t code) {
    // The new entry is the last string and the first index of this one, which follows it.
    if (previous_.length > 0 && table_.size() < 1U << max_code_bits) {
      table_.push_back({previous_.start, previous_.length + 1});
    }
    if (code >= table_.size()) return false;
    const std::size_t start = output_.size();
    if (code < clear_code()) output_.push_back(static_cast<std::uint8_t>(code));
    const Run run = table_[code];
    for (std::size_t i = 0; i < run.length; ++i) output_.push_back(output_[run.start + i]);
    previous_ = {start, output_.size() - start};
    if (table_.size() >= 1U << code_bits_ && code_bits_ < max_code_bits) ++code_bits_;
    return true;
  }

  Bytes codes_;
  int index_bits_;
  int code_bits_ = 0;
  std::uint32_t bits_ = 0;
  int bit_count_ = 0;
  std::vector<Run> table_;
  Run previous_;
  std::vector<std::uint8_t> output_;
};

class GifReader {
 public:
  /// Reads up to the first frame's pixels.
  explicit GifReader(const ImageFile& file) : file_(file), in_(file, "GIF", file.bytes) {
    in_.skip(6);
    const Size screen{in_.u16(), in_.u16()};
    const int screen_flags = in_.u8();
    in_.skip(2);  // The background colour, which viewers ignore, and the pixels' aspect ratio.
    read_palette(screen_flags);
    find_frame();

    frame_ = {in_.u16(), in_.u16(), in_.u16(), in_.u16()};
    const int frame_flags = in_.u8();
    interlaced_ = (frame_flags & 0x40) != 0;
    read_palette(frame_flags);
    // As in browsers, a canvas that is too small for the first frame grows.
    size_ = file.checked_size(std::max(screen.width, frame_.right()),
                              std::max(screen.height, frame_.bottom()));
  }

  Size size() const { return size_; }

  /// Whatever the frame does not cover stays transparent.
  Bitmap decode() {
    Bitmap bitmap = file_.allocate(size_);
    const std::vector<std::uint8_t> indices = read_indices();
    auto next = indices.begin();
    const auto paint_rows = [&](int first, int step) {
      for (int y = frame_.y + first; y < frame_.bottom(); y += step) {
        for (int x = frame_.x; x < frame_.right() && next != indices.end(); ++x) {
          bitmap.set(x, y, color_of(*next++));
        }
      }
    };
    if (interlaced_) {
      paint_rows(0, 8);
      paint_rows(4, 8);
      paint_rows(2, 4);
      paint_rows(1, 2);
    } else {
      paint_rows(0, 1);
    }
    return bitmap;
  }

 private:
  void read_palette(int flags) {
    if ((flags & 0x80) != 0) palette_ = in_.take(3U * (2U << (flags & 7)));
  }

  /// GIF cuts its data into blocks of up to 255 bytes, and ends them with an empty one.
  std::vector<std::uint8_t> read_blocks() {
    std::vector<std::uint8_t> data;
    for (Bytes block = in_.take(in_.u8()); !block.empty(); block = in_.take(in_.u8())) {
      data.insert(data.end(), block.begin(), block.end());
    }
    return data;
  }

  void find_frame() {
    enum Marker { padding = 0, extension = 0x21, frame = 0x2C, trailer = 0x3B };
    constexpr int graphic_control = 0xF9;
    for (int marker = in_.u8(); marker != frame; marker = in_.u8()) {
      if (marker == padding) continue;
      if (marker != extension) in_.reject(marker == trailer ? "it has no frames" : "it is broken");
      const int label = in_.u8();
      const std::vector<std::uint8_t> data = read_blocks();
      if (label == graphic_control && data.size() >= 4) {
        transparent_index_ = (data[0] & 1) != 0 ? data[3] : -1;
      }
    }
  }

  std::vector<std::uint8_t> read_indices() {
    if (palette_.empty()) in_.reject("it has no palette");
    const int index_bits = in_.u8();
    if (index_bits < 1 || index_bits > 11) in_.reject("the size of its codes is impossible");
    const std::vector<std::uint8_t> codes = read_blocks();
    auto indices = LzwDecoder(codes, index_bits).decode(static_cast<std::size_t>(area(frame_)));
    if (!indices) in_.reject("its compressed pixels are broken");
    return std::move(*indices);
  }

  Color color_of(std::uint8_t index) const {
    const std::size_t red = std::size_t{3} * index;
    if (index == transparent_index_ || red >= palette_.size()) return {0, 0, 0, 0};
    return {palette_[red], palette_[red + 1], palette_[red + 2]};
  }

  const ImageFile& file_;
  ByteReader in_;
  Size size_;
  Rect frame_;
  Bytes palette_;
  int transparent_index_ = -1;
  bool interlaced_ = false;
};

}  // namespace

constinit const Decoder gif_decoder{
    [](const ImageFile& file) { return GifReader(file).size(); },
    [](const ImageFile& file) { return GifReader(file).decode(); },
};

}  // namespace calque::detail
