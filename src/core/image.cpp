#include <algorithm>
#include <atomic>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/rects.hpp"

namespace calque {

using namespace detail;

namespace {

ImageData& start_image(Shared<ImageData>& shared, Size size) {
  ImageData& data = shared.edit();
  data.size = size;
  data.serial = new_image_serial();
  return data;
}

Color color_at(const ImageData& data, std::size_t index) {
  return data.straight.empty() ? unpremultiply(data.pixels[index]) : data.straight[index];
}

/// A channel above its alpha would carry into the next one when blended.
Pixel clamp_to_alpha(Pixel pixel) {
  const std::uint32_t alpha = alpha_of(pixel);
  return alpha << 24 | std::min(channel_of(pixel, 16), alpha) << 16 |
         std::min(channel_of(pixel, 8), alpha) << 8 | std::min(channel_of(pixel, 0), alpha);
}

}  // namespace

Image Image::from_rgba(Size size, std::span<const std::uint8_t> bytes) {
  const std::size_t count = checked_pixel_count(size);
  if (bytes.size() != count * 4) {
    fail(ErrorCode::invalid_argument, "an image of {} x {} pixels takes {} bytes, not {}",
         size.width, size.height, count * 4, bytes.size());
  }
  Image image;
  if (count == 0) return image;

  const auto given = [&](std::size_t i) {
    const std::uint8_t* rgba = &bytes[i * 4];
    return rgba[3] == 0 ? Color{0, 0, 0, 0} : Color{rgba[0], rgba[1], rgba[2], rgba[3]};
  };
  ImageData& data = start_image(image.data_, size);
  data.pixels.resize(count);
  bool translucent = false;
  bool opaque = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Color color = given(i);
    data.pixels[i] = premultiply(color);
    translucent |= color.a != 0 && color.a != 255;
    opaque &= color.a == 255;
  }
  data.known_opaque = opaque;
  if (translucent) {
    data.straight.resize(count);
    for (std::size_t i = 0; i < count; ++i) data.straight[i] = given(i);
  }
  return image;
}

Image Image::from_premultiplied(Size size, std::vector<std::uint32_t> words) {
  const std::size_t count = checked_pixel_count(size);
  if (words.size() != count) {
    fail(ErrorCode::invalid_argument, "an image of {} x {} pixels takes {} words, not {}",
         size.width, size.height, count, words.size());
  }
  Image image;
  if (count == 0) return image;
  Pixel common_bits = opaque_white;
  for (const Pixel word : words) common_bits &= word;
  ImageData& data = start_image(image.data_, size);
  data.known_opaque = alpha_of(common_bits) == 255;
  if (!data.known_opaque) std::ranges::transform(words, words.begin(), clamp_to_alpha);
  data.pixels = std::move(words);
  return image;
}

Size Image::size() const { return data_ ? data_->size : Size{}; }

Color Image::pixel(int x, int y) const {
  if (x < 0 || y < 0 || x >= width() || y >= height()) {
    fail(ErrorCode::out_of_range, "pixel ({}, {}) is outside an image of {} x {}", x, y, width(),
         height());
  }
  return color_at(*data_, static_cast<std::size_t>(std::int64_t{y} * width() + x));
}

std::vector<std::uint8_t> Image::to_rgba() const {
  std::vector<std::uint8_t> bytes(premultiplied().size() * 4);
  for (std::size_t i = 0; i < bytes.size(); i += 4) {
    const Color color = color_at(*data_, i / 4);
    bytes[i] = color.r;
    bytes[i + 1] = color.g;
    bytes[i + 2] = color.b;
    bytes[i + 3] = color.a;
  }
  return bytes;
}

std::span<const std::uint32_t> Image::premultiplied() const {
  return data_ ? std::span(data_->pixels) : std::span<const std::uint32_t>();
}

std::uint64_t detail::new_image_serial() {
  static std::atomic<std::uint64_t> last_serial{0};
  return ++last_serial;
}

std::size_t detail::checked_pixel_count(Size size) {
  if (size.width < 0 || size.height < 0 || std::max(size.width, size.height) > max_image_side) {
    fail(ErrorCode::out_of_range, "an image cannot be {} x {} pixels: each side is from 0 to {}",
         size.width, size.height, max_image_side);
  }
  return static_cast<std::size_t>(area(whole(size)));
}

Rect detail::checked_source(const Image& image, const Rect& source) {
  const Rect all = whole(image.size());
  if (source.width == 0 || source.height == 0) return all;
  if (!encloses(all, source)) {
    fail(ErrorCode::out_of_range, "the source ({}, {}, {}, {}) is outside an image of {} x {}",
         source.x, source.y, source.width, source.height, all.width, all.height);
  }
  return source;
}

const Image& detail::white_pixel() {
  static const Image image = Image::from_premultiplied({1, 1}, {opaque_white});
  return image;
}

}  // namespace calque
