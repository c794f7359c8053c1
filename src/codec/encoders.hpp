#pragma once

#include <algorithm>
#include <calque/image_file.hpp>

#include "core/pixel.hpp"
#include "platform/files.hpp"

namespace calque::detail {

/// A picture that an encoder takes strip by strip, from the top down.
struct Strips {
  Size size;
  const DrawStrip& draw;
  /// Whether `draw` gives premultiplied words. Otherwise they have straight alpha, which keeps a
  /// loaded image's exact colours. Only formats that have alpha are given those.
  bool premultiplied;
  const SaveImageOptions& options;

  /// A strip takes about a megabyte, so that it stays in the cache. With long rows it may take
  /// four, as drawing very few rows at a time is slow.
  int rows_per_strip() const {
    return std::max({1, (1 << 18) / size.width, std::min(16, (1 << 20) / size.width)});
  }
  Rect strip_at(int y) const {
    return {0, y, size.width, std::min(rows_per_strip(), size.height - y)};
  }
  /// Draws the strip that starts at row `y`, and reports the progress up to it.
  void fetch(int y, std::vector<Pixel>& words) const {
    const Rect strip = strip_at(y);
    report(static_cast<double>(y) / size.height);
    words.resize(static_cast<std::size_t>(strip.width) * static_cast<std::size_t>(strip.height));
    draw(strip, words);
  }
  void report(double done) const {
    if (options.progress) options.progress(done);
  }
};

constexpr std::uint32_t pack_argb(Color c) {
  return Pixel{c.a} << 24 | Pixel{c.r} << 16 | Pixel{c.g} << 8 | c.b;
}

/// Converts premultiplied words to straight 0xAARRGGBB, in place.
void straighten(std::span<Pixel> words);

void encode_png(const Strips& picture, OutputFile& file);
void encode_jpeg(const Strips& picture, OutputFile& file);
void encode_bmp(const Strips& picture, OutputFile& file);
void encode_webp(const Strips& picture, OutputFile& file);

struct OutputFormat {
  std::string_view name;
  void (*encode)(const Strips&, OutputFile&);
  int max_side;
  bool has_alpha;
};

// Readers built on libpng refuse a longer side by default.
inline constexpr OutputFormat png_format{"PNG", encode_png, 1'000'000, true};

/// Checks the picture's size and the options, and writes the file.
void save_strips(const Strips& picture, const std::filesystem::path& path,
                 const OutputFormat& format);
void save_whole(const Image& image, const std::filesystem::path& path, const OutputFormat& format,
                const SaveImageOptions& options);

}  // namespace calque::detail
