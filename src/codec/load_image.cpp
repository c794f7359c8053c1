#include <algorithm>
#include <cstring>

#include "codec/aseprite/document.hpp"
#include "codec/decoders.hpp"
#include "core/fail.hpp"
#include "core/image_data.hpp"

namespace calque {

using namespace detail;

namespace {

struct Measured {
  Size size;
};

/// By content, as a file's extension is often wrong. Only TGA has no signature.
Bitmap decode_any(const Encoded& file) {
  const auto has = [&](std::size_t at, std::string_view signature) {
    return file.bytes.size() >= at + signature.size() &&
           std::memcmp(&file.bytes[at], signature.data(), signature.size()) == 0;
  };
  if (has(0, "\x89PNG")) return decode_png(file);
  if (has(0, "RIFF") && has(8, "WEBP")) return decode_webp(file);
  if (has(4, "\xE0\xA5") && (!has(0, "BM") || has(132, "\xFA\xF1"))) {
    return std::move(aseprite::flatten(aseprite::parse(file, 1), file)[0]);
  }
  if (has(0, "\xFF\xD8\xFF")) return decode_jpeg(file);
  if (has(0, "GIF8")) return decode_with_stb(file, "GIF");
  if (has(0, "BM")) return decode_bmp(file);

  if (file.bytes.empty()) fail(ErrorCode::bad_file, "{}: the file is empty", file.name);
  if (has(0, "version https://git-lfs")) {
    fail(ErrorCode::bad_file, "{}: this is a Git LFS pointer, not the image: run `git lfs pull`",
         file.name);
  }
  const std::string extension = extension_of(file.name);
  if (extension == ".tga") return decode_with_stb(file, "TGA");
  if (extension == ".svg" || extension == ".svgz") {
    fail(ErrorCode::bad_file, "{}: SVG is not supported: export it as a PNG", file.name);
  }
  fail(ErrorCode::bad_file, "{}: not a PNG, JPEG, BMP, GIF, TGA, WebP or Aseprite image",
       file.name);
}

}  // namespace

Size Encoded::checked_size(std::int64_t width, std::int64_t height) const {
  if (width <= 0 || height <= 0) {
    fail(ErrorCode::bad_file, "{}: an image cannot be {} x {} pixels", name, width, height);
  }
  if (std::max(width, height) > max_image_side) {
    fail(ErrorCode::limit, "{}: {} x {} pixels is over the limit of {} a side", name, width, height,
         max_image_side);
  }
  if (width * height > options.max_pixels) {
    fail(ErrorCode::limit, "{}: {} x {} pixels is over the limit of {} pixels", name, width, height,
         options.max_pixels);
  }
  const Size size{static_cast<int>(width), static_cast<int>(height)};
  if (measuring) throw Measured{size};
  return size;
}

Bitmap Encoded::allocate(std::int64_t width, std::int64_t height) const {
  Bitmap bitmap{checked_size(width, height), nullptr};
  // calloc touches no page, so a header that promises more than its file holds costs nothing.
  bitmap.bytes.reset(
      static_cast<std::uint8_t*>(std::calloc(static_cast<std::size_t>(width * height), 4)));
  if (!bitmap.bytes) {
    fail(ErrorCode::limit, "{}: there is no memory for {} x {} pixels", name, width, height);
  }
  return bitmap;
}

Image Encoded::finish(const Bitmap& bitmap) const {
  const std::span<std::uint8_t> rgba = bitmap.all();
  if (options.color_key) {
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
      const Color color{rgba[i], rgba[i + 1], rgba[i + 2], rgba[i + 3]};
      if (color == *options.color_key) rgba[i + 3] = 0;
    }
  }
  return Image::from_rgba(bitmap.size, rgba);
}

void Encoded::reject(std::string_view format, std::string_view cause) const {
  fail(ErrorCode::bad_file, "{}: cannot be read as {}: {}", name, format, cause);
}

Size detail::stated_size(Bytes bytes, std::string_view name, const LoadImageOptions& options) {
  try {
    return decode_any({bytes, name, options, true}).size;
  } catch (const Measured& measured) {
    return measured.size;
  }
}

Image load_image(std::span<const std::uint8_t> bytes, std::string_view name,
                 const LoadImageOptions& options) {
  const Encoded file{bytes, name, options};
  return file.finish(decode_any(file));
}

Image load_image(const std::filesystem::path& path, const LoadImageOptions& options) {
  return load_image(read_file(path), path.string(), options);
}

}  // namespace calque
