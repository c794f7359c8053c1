#include "codec/encoders.hpp"
#include "core/fail.hpp"
#include "core/image_data.hpp"

namespace calque {

using namespace detail;

namespace {

struct OutputFormat {
  std::string_view name;
  void (*encode)(const Strips&, OutputFile&);
  int max_side;
  bool has_alpha;
};

// Readers built on libpng refuse a longer side by default.
constexpr OutputFormat png_format{"PNG", encode_png, 1'000'000, true};
constexpr OutputFormat jpeg_format{"JPEG", encode_jpeg, 65500, false};
constexpr OutputFormat bmp_format{"BMP", encode_bmp, 1'000'000, false};
constexpr OutputFormat webp_format{"WebP", encode_webp, 16383, true};

const OutputFormat& format_for(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".png" || extension.empty()) return png_format;
  if (extension == ".jpg" || extension == ".jpeg") return jpeg_format;
  if (extension == ".bmp") return bmp_format;
  if (extension == ".webp") return webp_format;
  fail(ErrorCode::invalid_argument, "{}: an image's name must end in .png, .jpg, .bmp or .webp",
       path.string());
}

void save_strips(const Strips& picture, const std::filesystem::path& path,
                 const OutputFormat& format) {
  const auto [width, height] = picture.size;
  if (width <= 0 || height <= 0) {
    fail(ErrorCode::invalid_argument, "{}: a picture of {} x {} pixels cannot be saved",
         path.string(), width, height);
  }
  if (std::max(width, height) > format.max_side) {
    fail(ErrorCode::limit, "{}: {} x {} pixels is over {}'s limit of {} a side", path.string(),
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
  format.encode(picture, file);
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

}  // namespace

void detail::straighten(std::span<Pixel> words) {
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

void save_png(const Image& image, const std::filesystem::path& path,
              const SaveImageOptions& options) {
  save_whole(image, path, png_format, options);
}

void save_image(const Image& image, const std::filesystem::path& path,
                const SaveImageOptions& options) {
  save_whole(image, path, format_for(path), options);
}

void save_image(Size size, const DrawStrip& draw, const std::filesystem::path& path,
                const SaveImageOptions& options) {
  save_strips({size, draw, true, options}, path, format_for(path));
}

}  // namespace calque
