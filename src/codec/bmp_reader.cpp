// Reads Windows and OS/2 bitmaps. stb_image does not serve: it has no run-length encoding, takes a
// pixel's unused byte for alpha, and misplaces the palette or the masks of some headers.
#include <algorithm>
#include <array>
#include <bit>

#include "codec/byte_reader.hpp"

namespace calque::detail {

namespace {

/// The bits of a pixel that hold one channel.
class BmpChannel {
 public:
  explicit BmpChannel(std::uint32_t mask = 0)
      : mask_(mask), shift_(std::countl_zero(mask)), bits_(std::popcount(mask)) {}

  bool exists() const { return mask_ != 0; }

  /// A channel of fewer than 8 bits repeats them, so that its largest value becomes 255.
  std::uint8_t read(std::uint32_t pixel) const {
    if (!exists()) return 0;
    std::uint32_t value = (pixel & mask_) << shift_;
    for (int filled = bits_; filled < 8; filled *= 2) value |= value >> filled;
    return static_cast<std::uint8_t>(value >> 24);
  }

 private:
  std::uint32_t mask_;
  int shift_;
  int bits_;
};

class BmpReader {
 public:
  /// Reads up to the palette.
  explicit BmpReader(const ImageFile& file) : file_(file), in_(file, "BMP", file.bytes) {
    in_.skip(10);
    pixels_offset_ = in_.u32();
    header_size_ = in_.u32();
    if (header_size_ != os2_header && header_size_ < 16) in_.reject("its header is broken");
    ByteReader header = in_.part(header_size_ - 4);
    const int width = header_size_ == os2_header ? header.u16() : header.i32();
    const int height = header_size_ == os2_header ? header.u16() : header.i32();
    top_row_first_ = height < 0;
    size_ = file.checked_size(width, std::abs(std::int64_t{height}));
    header.skip(2);
    depth_ = header.u16();
    if (header_size_ >= windows_header) {
      compression_ = header.u32();
      header.skip(12);
      palette_size_ = header.u32();
      header.skip(4);
    }
    check_compression();
    if (depth_ > 8) read_masks(header);
  }

  Size size() const { return size_; }

  Bitmap decode() {
    if (depth_ <= 8) read_palette();
    if (pixels_offset_ > in_.offset()) in_.skip(pixels_offset_ - in_.offset());
    bitmap_ = file_.allocate(size_);
    if (compression_ == runs_of_8_bits || compression_ == runs_of_4_bits) {
      while (y_ < size_.height) read_run();
    } else {
      for (; y_ < size_.height; ++y_) read_row();
    }
    if (compression_ == uncompressed && alpha_.exists()) bitmap_.make_opaque_if_invisible();
    return std::move(bitmap_);
  }

 private:
  enum HeaderSize : std::uint32_t { os2_header = 12, windows_header = 40, os2_long_header = 64 };
  enum Compression : std::uint32_t {
    uncompressed = 0,
    runs_of_8_bits = 1,
    runs_of_4_bits = 2,
    rgb_masks = 3,
    rgba_masks = 6,
  };

  bool has_masks() const { return compression_ == rgb_masks || compression_ == rgba_masks; }

  void check_compression() {
    if (compression_ == runs_of_8_bits) depth_ = 8;
    if (compression_ == runs_of_4_bits) depth_ = 4;
    if (depth_ != 24 && (!std::has_single_bit(depth_) || depth_ > 32)) {
      file_.reject("BMP", fmt::format("{} bits a pixel are not supported", depth_));
    }
    if (compression_ > runs_of_4_bits && !(has_masks() && depth_ > 8)) {
      file_.reject("BMP", fmt::format("compression {} is not supported", compression_));
    }
  }

  /// The masks follow the shortest Windows header, and are part of the longer ones.
  void read_masks(ByteReader& header) {
    std::array<std::uint32_t, 4> masks{};
    if (header_size_ != os2_long_header) {
      for (std::uint32_t& mask : masks) mask = header.bytes_left() >= 4 ? header.u32() : 0;
    }
    if (header_size_ == windows_header && has_masks()) {
      masks = {in_.u32(), in_.u32(), in_.u32(), compression_ == rgba_masks ? in_.u32() : 0};
    }
    if (!has_masks()) {
      // The fourth byte of a pixel is unused, unless the header says that it is alpha.
      const std::uint32_t alpha = depth_ == 32 && masks[3] == 0xFF000000 ? masks[3] : 0;
      masks = depth_ == 16 ? std::array<std::uint32_t, 4>{0x7C00, 0x03E0, 0x001F, 0}
                           : std::array<std::uint32_t, 4>{0xFF0000, 0x00FF00, 0x0000FF, alpha};
    }
    red_ = BmpChannel(masks[0]);
    green_ = BmpChannel(masks[1]);
    blue_ = BmpChannel(masks[2]);
    alpha_ = BmpChannel(masks[3]);
  }

  /// An index past the palette's end is black, as in browsers.
  void read_palette() {
    const std::size_t entry_bytes = header_size_ == os2_header ? 3 : 4;
    std::size_t count = std::size_t{1} << depth_;
    if (palette_size_ > 0) count = std::min<std::size_t>(count, palette_size_);
    if (pixels_offset_ > in_.offset()) {
      count = std::min(count, (pixels_offset_ - in_.offset()) / entry_bytes);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Bytes bgr = in_.take(entry_bytes);
      palette_[i] = {bgr[2], bgr[1], bgr[0]};
    }
  }

  /// Rows are padded to four bytes. Some programs leave out the last row's padding.
  void read_row() {
    const auto width = static_cast<std::size_t>(size_.width);
    const std::size_t row_bytes = (width * depth_ + 7) / 8;
    x_ = 0;
    if (depth_ <= 8) {
      put_indices(in_.take(row_bytes), width);
    } else {
      while (x_ < size_.width) {
        const auto pixel = static_cast<std::uint32_t>(in_.unsigned_of(depth_ / 8));
        put({red_.read(pixel), green_.read(pixel), blue_.read(pixel),
             alpha_.exists() ? alpha_.read(pixel) : std::uint8_t{255}});
      }
    }
    if (y_ + 1 < size_.height) in_.skip((4 - row_bytes % 4) % 4);
  }

  /// Pixels that the runs jump over stay transparent.
  void read_run() {
    enum Escape { end_of_row, end_of_picture, jump };
    const std::size_t count = in_.u8();
    const std::uint8_t value = in_.u8();
    if (count > 0) {
      for (std::size_t i = 0; i < count; ++i) put(palette_[index_in(value, i)]);
    } else if (value == end_of_row) {
      x_ = 0;
      ++y_;
    } else if (value == end_of_picture) {
      y_ = size_.height;
    } else if (value == jump) {
      x_ = std::min(x_ + in_.u8(), size_.width);
      y_ += in_.u8();
    } else {
      // `value` plain pixels follow, padded to two bytes.
      put_indices(in_.take((value * depth_ + 15) / 16 * 2), value);
    }
  }

  /// The index of the pixel at `position` in its row or run. The high bits of a byte come first.
  std::size_t index_in(std::size_t byte, std::size_t position) const {
    return byte >> (8 - depth_ - position * depth_ % 8) & ((1U << depth_) - 1);
  }

  void put_indices(Bytes packed, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) put(palette_[index_in(packed[i * depth_ / 8], i)]);
  }

  void put(Color color) {
    if (x_ < size_.width) bitmap_.set(x_++, top_row_first_ ? y_ : size_.height - 1 - y_, color);
  }

  const ImageFile& file_;
  ByteReader in_;
  Size size_;
  bool top_row_first_ = false;
  std::size_t pixels_offset_ = 0;
  std::uint32_t header_size_ = 0;
  std::uint32_t depth_ = 0;  ///< Bits a pixel.
  std::uint32_t compression_ = uncompressed;
  std::uint32_t palette_size_ = 0;  ///< 0 means as many colours as the depth can tell apart.
  std::array<Color, 256> palette_;
  BmpChannel red_;
  BmpChannel green_;
  BmpChannel blue_;
  BmpChannel alpha_;
  Bitmap bitmap_;
  int x_ = 0;
  int y_ = 0;  ///< Counts rows in the file's order.
};

}  // namespace

constinit const Decoder bmp_decoder{
    [](const ImageFile& file) { return BmpReader(file).size(); },
    [](const ImageFile& file) { return BmpReader(file).decode(); },
};

}  // namespace calque::detail
