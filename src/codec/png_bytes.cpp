#include "codec/png_bytes.hpp"

#include <png.h>

#include <vector>

#include "core/fail.hpp"

namespace calque::detail {

std::string png_bytes(const Image& image) {
  const std::vector<std::uint8_t> rgba = image.to_rgba();
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.width());
  png.height = static_cast<png_uint_32>(image.height());
  png.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, rgba.data(), 0, nullptr) == 0) {
    fail(ErrorCode::limit, "an image of {} x {} pixels cannot be made a PNG: {}", image.width(),
         image.height(), std::string_view(png.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace calque::detail
