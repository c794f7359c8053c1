#pragma once

#include <calque/image_file.hpp>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "codec/image_size.hpp"
#include "platform/files.hpp"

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
  void set(int x, int y, Color color) const { std::memcpy(row(y) + x * 4, &color, 4); }
  std::span<std::uint8_t> all() const { return {row(0), row(size.height)}; }

  /// For formats in which an alpha of 0 everywhere means that the writer left alpha unused.
  void make_opaque_if_invisible() const;
};

/// A file that is being decoded, with the checks and messages that all formats share.
struct ImageFile {
  Bytes bytes;
  std::string_view name;
  const LoadImageOptions& options;

  /// Whether the file has these bytes at this offset.
  bool has(std::size_t offset, std::string_view signature) const;
  /// Throws unless an image of this size is allowed.
  Size checked_size(std::int64_t width, std::int64_t height) const;
  /// Returns a transparent bitmap. The size has been checked.
  Bitmap allocate(Size size) const;
  /// Applies the colour key to the bitmap, and copies it into an Image.
  Image to_image(const Bitmap& bitmap) const;

  /// Throws if the file is a Git LFS pointer, which a clone has in place of the real file.
  void reject_lfs_pointer() const;
  [[noreturn]] void reject(std::string_view format, std::string_view cause) const;
  [[noreturn]] void out_of_memory(Size size) const;
};

inline constexpr const char* ends_early = "the file ends too early";

/// The reader of one file format.
struct Decoder {
  /// Reads the header alone, and checks the size against the limits.
  Size (*read_size)(const ImageFile& file);
  Bitmap (*decode)(const ImageFile& file);
};

extern const Decoder aseprite_decoder;
extern const Decoder bmp_decoder;
extern const Decoder gif_decoder;
extern const Decoder jpeg_decoder;
extern const Decoder png_decoder;
extern const Decoder tga_decoder;
extern const Decoder webp_decoder;

/// Decodes a file of any format. Unlike an Image, the result keeps the colours of clear pixels.
Bitmap decode_any(const ImageFile& file);

inline Size stated_size(Bytes bytes, std::string_view name, const LoadImageOptions& options) {
  return read_image_size(bytes, name, options);
}

}  // namespace calque::detail
