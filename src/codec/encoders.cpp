#include "codec/encoders.hpp"

#include <new>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "platform/paths.hpp"

namespace calque::detail {

void save_strips(const Strips& picture, const std::filesystem::path& path,
                 const OutputFormat& format) {
  const auto [width, height] = picture.size;
  if (width <= 0 || height <= 0) {
    fail(ErrorCode::invalid_argument, "{}: a picture of {} x {} pixels cannot be saved",
         as_utf8(path), width, height);
  }
  if (std::max(width, height) > format.max_side) {
    fail(ErrorCode::limit, "{}: {} x {} pixels is over {}'s limit of {} a side", as_utf8(path),
         width, height, format.name, format.max_side);
  }
  if (picture.options.compression < 1 || picture.options.compression > 9) {
    fail(ErrorCode::invalid_argument, "compression is from 1 to 9, not {}",
         picture.options.compression);
  }
  if (picture.options.threads < 0) {
    fail(ErrorCode::invalid_argument, "a thread count cannot be {}", picture.options.threads);
  }
  OutputFile file(path);
  try {
    format.encode(picture, file);
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit, "{}: {} x {} pixels as {} is over the limit of this process's memory",
         file.name(), width, height, format.name);
  }
  picture.report(1);
  file.commit();
}

void save_whole(const Image& image, const std::filesystem::path& path, const OutputFormat& format,
                const SaveImageOptions& options) {
  const ImageData* data = data_of(image);
  const bool straight = data != nullptr && !data->straight.empty() && format.has_alpha;
  const DrawStrip copy = [&](const Rect& strip, std::span<Pixel> words) {
    if (straight) {
      const Color* first = data->straight.data() + std::ptrdiff_t{strip.y} * strip.width;
      std::transform(first, first + words.size(), words.begin(), pack_argb);
    } else {
      std::copy_n(data->row(strip.y), words.size(), words.begin());
    }
  };
  save_strips({image.size(), copy, !straight, options}, path, format);
}

void straighten(std::span<Pixel> words) {
  const auto one_by_one = [](std::span<Pixel> some) {
    for (Pixel& word : some) word = pack_argb(unpremultiply(word));
  };
  // Most of a map is opaque or clear, and a test over a fixed count compiles to SIMD.
  constexpr std::size_t run = 16;
  for (; words.size() >= run; words = words.subspan(run)) {
    std::uint32_t translucent = 0;
    for (std::size_t i = 0; i < run; ++i) translucent |= (alpha_of(words[i]) + 1) & 0xFE;
    if (translucent != 0) one_by_one(words.first(run));
  }
  one_by_one(words);
}

}  // namespace calque::detail
