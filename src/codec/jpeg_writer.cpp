#include <array>
#include <bit>
#include <exception>

#include "codec/encoders.hpp"
#include "codec/jpeg_errors.hpp"
#include "core/fail.hpp"

namespace calque::detail {

namespace {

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

void encode_jpeg(const Strips& picture, OutputFile& file) { JpegWriter(picture, file).write(); }

}  // namespace calque::detail
