#include <fmt/core.h>

#include <calque/error.hpp>
#include <calque/map_file.hpp>

#include "commands.hpp"
#include "files.hpp"
#include "levels.hpp"
#include "process.hpp"
#include "terminal.hpp"

namespace calque::command {

int convert(const ConvertArguments& arguments) {
  std::set<std::string> inputs;
  const World world = open_levels(arguments.map, arguments.level, &inputs);
  for (const Warning& warning : all_warnings(world)) warn(warning.message);
  if (world.levels.empty()) throw Error(ErrorCode::bad_file, arguments.map + ": it has no levels");
  const std::filesystem::path output = path_of(arguments.output);
  refuse_to_overwrite(inputs, output);

  // A level brings its project along, but leaves alone the other levels of a copy that is there.
  const bool project = folded(arguments.output).ends_with(L".ldtk");
  std::error_code ignored;
  const bool each = project && std::filesystem::exists(output, ignored);
  if (!project && world.levels.size() > 1) {
    warn(fmt::format("only the level \"{}\" is written; --level picks from the others",
                     world.levels[0].name));
  }
  for (const Level& level : std::span(world.levels).first(each ? world.levels.size() : 1)) {
    for (const Warning& warning : level.map.save(output)) warn(warning.message);
  }
  return 0;
}

}  // namespace calque::command
