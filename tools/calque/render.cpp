#include <fmt/format.h>

#include <algorithm>
#include <calque/error.hpp>
#include <calque/image_file.hpp>
#include <cmath>
#include <set>

#include "commands.hpp"
#include "files.hpp"
#include "levels.hpp"
#include "picture.hpp"
#include "process.hpp"
#include "selection.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

constexpr double max_picture_side = 1'000'000;
constexpr double max_picture_pixels = 0x1p34;

bool is_tiled_world(const RenderArguments& arguments) {
  return arguments.level.empty() && folded(arguments.map).ends_with(L".world");
}

Box area_to_draw(const std::vector<Level>& levels, const RenderArguments& arguments) {
  if (const auto& region = arguments.region)
    return {region->x, region->y, region->width, region->height};
  const bool lone_tiled_map = levels.size() == 1 && levels[0].map.format() == MapFormat::tiled &&
                              !is_tiled_world(arguments);
  return lone_tiled_map ? canvas_bounds(levels[0].map).moved(levels[0].position)
                        : grid_bounds(levels);
}

Canvas canvas_for(const std::vector<Level>& levels, const RenderArguments& arguments) {
  Canvas canvas{area_to_draw(levels, arguments), arguments.scale, arguments.scale, {}};
  double width = canvas.area.width.pixels();
  double height = canvas.area.height.pixels();
  if (arguments.size > 0) {
    canvas.scale_x = canvas.scale_y =
        std::min(1.0, arguments.size / std::max({width, height, 1.0}));
  } else if (arguments.tile_size > 0 && is_tiled_world(arguments)) {
    warn("--tilesize does not apply to a world, whose maps may have different cells");
  } else if (arguments.tile_size > 0) {
    const Size cell = levels[0].map.grid().cell_size;
    canvas.scale_x = static_cast<double>(arguments.tile_size) / cell.width;
    canvas.scale_y = static_cast<double>(arguments.tile_size) / cell.height;
  }
  width = std::floor(width * canvas.scale_x);
  height = std::floor(height * canvas.scale_y);
  const std::string verdict =
      fmt::format("{}: the picture would be {} x {} pixels", arguments.map, width, height);
  if (width < 1 || height < 1) throw Error(ErrorCode::invalid_argument, verdict);
  if (std::max(width, height) > max_picture_side || width * height > max_picture_pixels) {
    throw Error(ErrorCode::limit, verdict +
                                      ", over the limit of a million a side and 2^34 in all: use "
                                      "--scale, --size or --region");
  }
  canvas.size = {static_cast<int>(width), static_cast<int>(height)};
  return canvas;
}

/// Prints the warnings. False if one of them leaves a gap in the picture, and that is not allowed.
bool report_warnings(const World& world, const Box& area, bool allow_missing) {
  std::set<std::string> gaps;
  const auto add_gaps = [&](const std::vector<Warning>& warnings) {
    for (const Warning& warning : warnings) {
      if (is_fault(warning) && !allow_missing) gaps.insert(warning.message);
    }
  };
  add_gaps(world.warnings);
  for (const Level& level : world.levels)
    add_gaps(level.map.visible_warnings(area.moved(-level.position)));
  for (const Warning& warning : all_warnings(world)) {
    if (!gaps.contains(warning.message)) warn(warning.message);
  }
  for (const std::string& gap : gaps) complain(gap);
  if (!gaps.empty()) complain("nothing was written; --allow-missing draws the rest");
  return gaps.empty();
}

std::filesystem::path output_for(const RenderArguments& arguments, int frame) {
  std::filesystem::path path = path_of(arguments.output);
  if (arguments.frames == 0) return path;
  return path.replace_filename(
      path_of(text_of(path.stem()) + std::to_string(frame) + text_of(path.extension())));
}

void write_frames(Picture& picture, Size size, const RenderArguments& arguments) {
  const DeferredInterruptions deferred;
  Progress progress;
  const int count = std::max(arguments.frames, 1);
  for (int frame = 0; frame < count; ++frame) {
    const std::filesystem::path path = output_for(arguments, frame);
    const double time =
        (arguments.advance_ms + static_cast<double>(frame) * arguments.frame_ms) / 1000;
    const auto draw = [&](const Rect& strip, std::span<std::uint32_t> words) {
      stop_if_interrupted(path);
      picture.draw(strip, words, time);
    };
    const auto report = [&](double done) {
      stop_if_interrupted(path);
      progress.show((frame + done) / count);
    };
    save_image(
        size, draw, path,
        {.compression = arguments.compression, .threads = arguments.threads, .progress = report});
  }
}

}  // namespace

int render(const RenderArguments& arguments) {
  report_interruptions();
  std::set<std::string> inputs;
  World world = open_levels(arguments.map, arguments.level, &inputs);
  for (int frame = 0; frame < std::max(arguments.frames, 1); ++frame) {
    refuse_to_overwrite(inputs, output_for(arguments, frame));
  }
  const std::size_t level_count = world.levels.size();
  keep_one_world(world.levels);
  if (world.levels.empty()) {
    for (const Warning& warning : world.warnings) complain(warning.message);
    throw Error(ErrorCode::bad_file, arguments.map + ": it has no levels to draw");
  }
  if (world.levels.size() < level_count) {
    warn(fmt::format("only the world \"{}\" is drawn; --level picks from the others",
                     world.levels[0].world));
  }
  apply_selection(arguments.selection, world.levels);
  const Canvas canvas = canvas_for(world.levels, arguments);
  if (!report_warnings(world, canvas.area, arguments.allow_missing)) return 1;

  Picture picture(world.levels, canvas, arguments);
  write_frames(picture, canvas.size, arguments);
  return 0;
}

}  // namespace calque::command
