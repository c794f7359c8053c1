// libjpeg reports errors by longjmp. So everything with a destructor is a member, and the frames
// that a jump leaves hold nothing.
#include <array>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <exception>

// clang-format off: jerror.h needs jpeglib.h.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "codec/decoders.hpp"
#include "codec/encoders.hpp"
#include "core/fail.hpp"

namespace calque::detail {

namespace {

struct JpegErrors : jpeg_error_mgr {
  JpegErrors() {
    jpeg_std_error(this);
    error_exit = on_error;
    emit_message = on_message;
  }

  [[noreturn]] static void on_error(j_common_ptr codec) {
    auto& errors = *static_cast<JpegErrors*>(codec->err);
    errors.format_message(codec, errors.cause);
    std::longjmp(errors.landing, 1);
  }

  /// libjpeg only warns of missing pixels, and paints them grey.
  static void on_message(j_common_ptr codec, int /*level*/) {
    const int code = codec->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) on_error(codec);
  }

  std::jmp_buf landing;
  char cause[JMSG_LENGTH_MAX] = {};
};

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
  explicit JpegReader(const Encoded& file) : file_(file) { codec_.err = &errors_; }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&codec_); }

  Bitmap read() {
    if (setjmp(errors_.landing) != 0) file_.reject("JPEG", errors_.cause);
    jpeg_create_decompress(&codec_);
    jpeg_mem_src(&codec_, file_.bytes.data(), file_.bytes.size());
    jpeg_read_header(&codec_, TRUE);
    bitmap_ = file_.allocate(codec_.image_width, codec_.image_height);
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
  const Encoded& file_;
  JpegErrors errors_;
  jpeg_decompress_struct codec_{};
  Bitmap bitmap_;
};

class JpegWriter : jpeg_destination_mgr {
 public:
  JpegWriter(const Strips& picture, OutputFile& file)
      : jpeg_destination_mgr{nullptr, 0, on_start, on_full, [](j_compress_ptr) {}},
        picture_(picture),
        file_(file) {
    codec_.err = &errors_;
  }
  JpegWriter(const JpegWriter&) = delete;
  JpegWriter& operator=(const JpegWriter&) = delete;
  ~JpegWriter() { jpeg_destroy_compress(&codec_); }

  void write() {
    if (setjmp(errors_.landing) != 0) {
      if (write_failure_) std::rethrow_exception(write_failure_);
      fail(ErrorCode::io, "{}: cannot be written: {}", file_.name(), errors_.cause);
    }
    start();
    write_rows();
    jpeg_finish_compress(&codec_);
    file_.write(Bytes(buffer_).first(buffer_.size() - free_in_buffer));
  }

 private:
  void start() {
    jpeg_create_compress(&codec_);
    codec_.dest = this;
    codec_.image_width = static_cast<JDIMENSION>(picture_.size.width);
    codec_.image_height = static_cast<JDIMENSION>(picture_.size.height);
    codec_.input_components = 4;
    codec_.in_color_space = std::endian::native == std::endian::big ? JCS_EXT_XRGB : JCS_EXT_BGRX;
    jpeg_set_defaults(&codec_);
    jpeg_set_quality(&codec_, 90, TRUE);
    // Colour at full resolution: halving it smears pixel art.
    codec_.comp_info[0].h_samp_factor = codec_.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&codec_, TRUE);
  }

  void write_rows() {
    for (int y = 0; y < picture_.size.height; y += picture_.rows_per_strip()) {
      picture_.fetch(y, words_);
      for (std::size_t i = 0; i < words_.size(); i += codec_.image_width) {
        auto* row = reinterpret_cast<JSAMPROW>(&words_[i]);
        jpeg_write_scanlines(&codec_, &row, 1);
      }
    }
  }

  static void on_start(j_compress_ptr codec) {
    auto& writer = *static_cast<JpegWriter*>(codec->dest);
    writer.next_output_byte = writer.buffer_.data();
    writer.free_in_buffer = writer.buffer_.size();
  }

  static boolean on_full(j_compress_ptr codec) {
    auto& writer = *static_cast<JpegWriter*>(codec->dest);
    try {
      writer.file_.write(writer.buffer_);
    } catch (...) {
      writer.write_failure_ = std::current_exception();
    }
    if (writer.write_failure_) std::longjmp(writer.errors_.landing, 1);
    on_start(codec);
    return TRUE;
  }

  const Strips& picture_;
  OutputFile& file_;
  JpegErrors errors_;
  jpeg_compress_struct codec_{};
  std::vector<Pixel> words_;
  std::array<std::uint8_t, 1 << 14> buffer_{};
  std::exception_ptr write_failure_;
};

}  // namespace

Bitmap decode_jpeg(const Encoded& file) { return JpegReader(file).read(); }

void encode_jpeg(const Strips& picture, OutputFile& file) { JpegWriter(picture, file).write(); }

}  // namespace calque::detail
