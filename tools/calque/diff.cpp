#include <fmt/core.h>

#include <calque/error.hpp>
#include <calque/image_diff.hpp>
#include <calque/image_file.hpp>

#include "commands.hpp"
#include "process.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

void save_difference(const Image& picture, const DiffArguments& arguments) {
  for (const std::string& input : {arguments.first, arguments.second}) {
    std::error_code absent;
    if (std::filesystem::equivalent(input, arguments.output, absent)) {
      throw Error(ErrorCode::invalid_argument, input + ": the difference would overwrite it");
    }
  }
  const DeferredInterruptions deferred;
  save_image(picture, arguments.output,
             {.progress = [&](double) { stop_if_interrupted(arguments.output); }});
}

}  // namespace

int diff(const DiffArguments& arguments) {
  report_interruptions();
  const Image a = load_image(arguments.first);
  const Image b = load_image(arguments.second);
  const ImageDiff found = diff_images(a, b, arguments.tolerance);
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
