#include <png.h>

#include <cstdio>
#include <cstring>
#include <new>

#include "codec/decoders.hpp"

namespace calque::detail {

namespace {

/// libpng reports errors by longjmp, which runs no destructors. So everything that has one is a
/// member, and not a variable of the functions that a jump leaves.
class PngReader {
 public:
  explicit PngReader(const ImageFile& file) : file_(file), rest_(file.bytes) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Size read_size() {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) file_.reject("PNG", cause_);
    read_header();
    return file_.checked_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
  }

  Bitmap decode() {
    bitmap_ = file_.allocate(read_size());
    if (setjmp(png_jmpbuf(png_)) != 0) file_.reject("PNG", cause_);
    read_rows();
    return std::move(bitmap_);
  }

 private:
  void read_header() {
    png_set_read_fn(png_, this, on_read);
    // Skip every chunk that holds no pixels: a bad profile or a huge comment is then harmless.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png_, info_);
  }

  void read_rows() {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    if (png_get_rowbytes(png_, info_) != bitmap_.row_bytes()) png_error(png_, "unknown layout");
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < bitmap_.size.height; ++y) png_read_row(png_, bitmap_.row(y), nullptr);
    }
  }

  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    Bytes& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, ends_early);
    std::memcpy(into, rest.data(), count);
    rest = rest.subspan(count);
  }

  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    auto& reader = *static_cast<PngReader*>(png_get_error_ptr(png));
    std::snprintf(reader.cause_, sizeof reader.cause_, "%s", message);
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  const ImageFile& file_;
  Bytes rest_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  Bitmap bitmap_;
  char cause_[256] = {};
};

}  // namespace

constinit const Decoder png_decoder{
    [](const ImageFile& file) { return PngReader(file).read_size(); },
    [](const ImageFile& file) { return PngReader(file).decode(); },
};

}  // namespace calque::detail
