#pragma once

#include <calque/image_file.hpp>
#include <cstdlib>

#include "codec/files.hpp"

namespace calque::detail {

/// Rows of R, G, B, A bytes with straight alpha, in memory from `malloc`.
struct Bitmap {
  struct Free {
    void operator()(std::uint8_t* bytes) const { std::free(bytes); }
  };

  Size size;
  std::unique_ptr<std::uint8_t, Free> bytes;

  std::size_t row_bytes() const { return static_cast<std::size_t>(size.width) * 4; }
  std::uint8_t* row(int y) const { return bytes.get() + row_bytes() * static_cast<std::size_t>(y); }
  Color at(int x, int y) const {
    const std::uint8_t* rgba = row(y) + x * 4;
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
  }
  std::span<std::uint8_t> all() const { return {row(0), row(size.height)}; }
};

/// A file that is being decoded.
struct Encoded {
  Bytes bytes;
  std::string_view name;
  const LoadImageOptions& options;
  bool measuring = false;  ///< Makes `checked_size` end the decoding, for `stated_size`.

  /// Throws unless an image of this size is allowed.
  Size checked_size(std::int64_t width, std::int64_t height) const;
  /// A transparent bitmap, if that size is allowed.
  Bitmap allocate(std::int64_t width, std::int64_t height) const;
  /// Applies the colour key.
  Image finish(const Bitmap& bitmap) const;
  [[noreturn]] void reject(std::string_view format, std::string_view cause) const;
};

inline constexpr const char* ends_early = "the file ends too early";

Bitmap decode_png(const Encoded& file);
Bitmap decode_jpeg(const Encoded& file);
Bitmap decode_webp(const Encoded& file);
Bitmap decode_bmp(const Encoded& file);
/// GIF, TGA, and most BMPs.
Bitmap decode_with_stb(const Encoded& file, std::string_view format);

/// An image's size by its header, with nothing decoded. Throws as `load_image` does up to there.
Size stated_size(Bytes bytes, std::string_view name, const LoadImageOptions& options);

}  // namespace calque::detail
