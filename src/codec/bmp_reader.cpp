// stb_image reads every kind of BMP but the run-length encoded ones.
#include <algorithm>
#include <cstring>

#include "codec/decoders.hpp"

namespace calque::detail {

namespace {

enum BmpField : std::size_t {
  pixels_at = 10,
  info_size = 14,
  bmp_width = 18,
  bmp_height = 22,
  compression = 30
};
enum BmpCompression : std::uint32_t { runs_of_8_bits = 1, runs_of_4_bits = 2 };

class BmpRuns {
 public:
  explicit BmpRuns(const Encoded& file) : file_(file) {}

  std::uint32_t field(std::size_t at) const {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value |= std::uint32_t{byte(at + i)} << 8 * i;
    return value;
  }

  Bitmap decode() {
    bitmap_ = file_.allocate(static_cast<std::int32_t>(field(bmp_width)),
                             static_cast<std::int32_t>(field(bmp_height)));
    palette_at_ = info_size + field(info_size);
    nibbles_ = field(compression) == runs_of_4_bits;
    next_ = field(pixels_at);
    while (y_ < bitmap_.size.height) read_command();
    return std::move(bitmap_);
  }

 private:
  std::uint8_t byte(std::size_t at) const {
    if (at >= file_.bytes.size()) file_.reject("BMP", ends_early);
    return file_.bytes[at];
  }

  void read_command() {
    enum Escape { end_of_row, end_of_picture, jump };
    const std::size_t count = byte(next_++);
    const std::uint8_t value = byte(next_++);
    if (count > 0) {
      for (std::size_t i = 0; i < count; ++i) put(value, i);
    } else if (value == end_of_row) {
      x_ = 0;
      ++y_;
    } else if (value == end_of_picture) {
      y_ = bitmap_.size.height;
    } else if (value == jump) {
      x_ = std::min(x_ + byte(next_++), bitmap_.size.width);
      y_ += byte(next_++);
    } else {
      const std::size_t per_byte = nibbles_ ? 2 : 1;
      for (std::size_t i = 0; i < value; ++i) put(byte(next_ + i / per_byte), i);
      next_ += (value + 2 * per_byte - 1) / (2 * per_byte) * 2;
    }
  }

  /// The pixel at `position` in a run. Rows go from the bottom up.
  void put(std::uint8_t packed, std::size_t position) {
    if (x_ >= bitmap_.size.width) return;
    const std::size_t nibble = position % 2 == 0 ? packed >> 4 : packed & 15;
    const std::size_t bgr = palette_at_ + 4 * (nibbles_ ? nibble : packed);
    const Color color{byte(bgr + 2), byte(bgr + 1), byte(bgr)};
    std::memcpy(bitmap_.row(bitmap_.size.height - 1 - y_) + 4 * x_++, &color, 4);
  }

  const Encoded& file_;
  Bitmap bitmap_;
  std::size_t palette_at_ = 0;
  std::size_t next_ = 0;
  bool nibbles_ = false;
  int x_ = 0;
  int y_ = 0;
};

}  // namespace

Bitmap decode_bmp(const Encoded& file) {
  BmpRuns runs(file);
  const std::uint32_t kind = runs.field(info_size) >= 40 ? runs.field(compression) : 0;
  return kind == runs_of_8_bits || kind == runs_of_4_bits ? runs.decode()
                                                          : decode_with_stb(file, "BMP");
}

}  // namespace calque::detail
