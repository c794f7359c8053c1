#include <fmt/format.h>

#include <algorithm>
#include <calque/error.hpp>
#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>

#include "commands.hpp"
#include "files.hpp"
#include "process.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

/// Both images and the picture of their difference are held at once, beside a file being decoded.
std::int64_t max_pixels() {
  constexpr std::uint64_t bytes_per_pixel = 20;
  const auto usual = static_cast<std::uint64_t>(LoadImageOptions().max_pixels);
  const std::optional<std::uint64_t> memory = memory_limit();
  return static_cast<std::int64_t>(memory ? std::min(usual, *memory / bytes_per_pixel) : usual);
}

ImageDiff compare(const Image& a, const Image& b, const DiffArguments& arguments) {
  const int width = std::max(a.width(), b.width());
  const int height = std::max(a.height(), b.height());
  if (std::int64_t{width} * height > max_pixels()) {
    throw Error(ErrorCode::limit,
                fmt::format("{} and {} cover {} x {} pixels together, over the limit of {} pixels",
                            arguments.first, arguments.second, width, height, max_pixels()));
  }
  return diff_images(a, b, arguments.tolerance);
}

void save_difference(const Image& picture, const DiffArguments& arguments) {
  const std::filesystem::path output = path_of(arguments.output);
  refuse_to_overwrite({arguments.first, arguments.second}, output);
  const DeferredInterruptions deferred;
  save_image(picture, output, {.progress = [&](double) { stop_if_interrupted(output); }});
}

}  // namespace

int diff(const DiffArguments& arguments) {
  report_interruptions();
  const Image a = load_image(path_of(arguments.first), {.max_pixels = max_pixels()});
  const Image b = load_image(path_of(arguments.second), {.max_pixels = max_pixels()});
  const ImageDiff found = compare(a, b, arguments);
  if (found.pixels == 0) return 0;

  if (a.size() != b.size()) {
    print_line(fmt::format("the sizes differ: {} x {} and {} x {}", a.width(), a.height(),
                           b.width(), b.height()));
  }
  const Rect& area = found.bounds;
  print_line(fmt::format("{} of {} pixels differ, by up to {}, within {},{},{},{}", found.pixels,
                         found.picture.premultiplied().size(), found.largest, area.x, area.y,
                         area.width, area.height));
  if (!arguments.output.empty()) save_difference(found.picture, arguments);
  return 1;
}

}  // namespace calque::command
