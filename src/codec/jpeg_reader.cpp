#include "codec/decoders.hpp"
#include "codec/jpeg_errors.hpp"
#include "core/pixel.hpp"

namespace calque::detail {

namespace {

/// Adobe's programs, which make nearly all CMYK files, store 255 for no ink.
void inks_to_rgba(std::span<std::uint8_t> bytes) {
  for (std::size_t i = 0; i < bytes.size(); i += 4) {
    for (std::size_t c = i; c < i + 3; ++c) {
      bytes[c] = static_cast<std::uint8_t>(mul(bytes[c], bytes[i + 3]));
    }
    bytes[i + 3] = 255;
  }
}

class JpegReader {
 public:
  explicit JpegReader(const ImageFile& file) : file_(file) { codec_.err = &errors_; }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&codec_); }

  Size read_size() {
    if (setjmp(errors_.landing) != 0) file_.reject("JPEG", errors_.cause);
    jpeg_create_decompress(&codec_);
    jpeg_mem_src(&codec_, file_.bytes.data(), static_cast<unsigned long>(file_.bytes.size()));
    jpeg_read_header(&codec_, TRUE);
    return file_.checked_size(codec_.image_width, codec_.image_height);
  }

  Bitmap decode() {
    bitmap_ = file_.allocate(read_size());
    if (setjmp(errors_.landing) != 0) {
      if (errors_.msg_code == JERR_OUT_OF_MEMORY) file_.out_of_memory(bitmap_.size);
      file_.reject("JPEG", errors_.cause);
    }
    if (codec_.out_color_space != JCS_CMYK) codec_.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&codec_);
    while (codec_.output_scanline < codec_.output_height) {
      JSAMPROW row = bitmap_.row(static_cast<int>(codec_.output_scanline));
      jpeg_read_scanlines(&codec_, &row, 1);
    }
    if (codec_.out_color_space == JCS_CMYK) inks_to_rgba(bitmap_.all());
    return std::move(bitmap_);
  }

 private:
  const ImageFile& file_;
  JpegErrors errors_;
  jpeg_decompress_struct codec_{};
  Bitmap bitmap_;
};

}  // namespace

constinit const Decoder jpeg_decoder{
    [](const ImageFile& file) { return JpegReader(file).read_size(); },
    [](const ImageFile& file) { return JpegReader(file).decode(); },
};

}  // namespace calque::detail
