#include "codec/decoders.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/rects.hpp"

namespace calque::detail {

void Bitmap::make_opaque_if_invisible() const {
  const std::span<std::uint8_t> rgba = all();
  for (std::size_t i = 3; i < rgba.size(); i += 4) {
    if (rgba[i] != 0) return;
  }
  for (std::size_t i = 3; i < rgba.size(); i += 4) rgba[i] = 255;
}

bool ImageFile::has(std::size_t offset, std::string_view signature) const {
  return bytes.size() >= offset + signature.size() &&
         std::memcmp(&bytes[offset], signature.data(), signature.size()) == 0;
}

Size ImageFile::checked_size(std::int64_t width, std::int64_t height) const {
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
  return {static_cast<int>(width), static_cast<int>(height)};
}

Bitmap ImageFile::allocate(Size size) const {
  // calloc touches no page, so a header that promises more than its file holds costs nothing.
  void* memory = std::calloc(static_cast<std::size_t>(area(whole(size))), 4);
  if (memory == nullptr) out_of_memory(size);
  return {size, {static_cast<std::uint8_t*>(memory), {}}};
}

Image ImageFile::to_image(const Bitmap& bitmap) const {
  const std::span<std::uint8_t> rgba = bitmap.all();
  if (options.color_key) {
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
      const Color color{rgba[i], rgba[i + 1], rgba[i + 2], rgba[i + 3]};
      if (color == *options.color_key) rgba[i + 3] = 0;
    }
  }
  return Image::from_rgba(bitmap.size, rgba);
}

void ImageFile::reject_lfs_pointer() const {
  if (!has(0, "version https://git-lfs")) return;
  fail(ErrorCode::bad_file,
       "{}: this is a Git LFS pointer, not the file itself: run `git lfs pull`", name);
}

void ImageFile::reject(std::string_view format, std::string_view cause) const {
  fail(ErrorCode::bad_file, "{}: cannot be read as {}: {}", name, format, cause);
}

void ImageFile::out_of_memory(Size size) const {
  fail(ErrorCode::limit, "{}: {} x {} pixels is over the limit of this process's memory", name,
       size.width, size.height);
}

}  // namespace calque::detail
