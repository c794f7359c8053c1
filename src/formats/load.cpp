#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "formats/builder.hpp"
#include "formats/ldtk/reader.hpp"
#include "formats/tiled/reader.hpp"
#include "platform/files.hpp"

namespace calque {

using namespace detail;

namespace {

std::string list_of_levels(std::span<const Level> levels) {
  constexpr std::size_t most = 12;
  std::vector<std::string> names;
  for (const Level& level : levels.first(std::min(levels.size(), most))) {
    names.push_back(quote(level.name));
  }
  if (levels.size() > most) names.emplace_back("...");
  return levels.empty() ? "there are none" : fmt::format("there are {}", fmt::join(names, ", "));
}

/// With `one_level`, the result holds only the level that the options ask for.
World read_root(const Node& root, Session& session, bool one_level) {
  if (!root.is_xml() && (root["defs"] || root["jsonVersion"])) {
    return ldtk::read_project(root, session, one_level);
  }
  if (!root.is_xml() && root["layerInstances"]) {
    root.reject("this is one level of an LDtk project: open the project's .ldtk file");
  }
  if (!root.is_xml() && root["uniqueIdentifer"]) {  // as LDtk spells it
    root.reject("this is LDtk's simplified export of a level: open the project's .ldtk file");
  }
  if (!root.is_xml() && (root["propertyTypes"] || root["folders"]) && !root["layers"]) {
    root.reject("this is a Tiled project, which holds no map: open one of its maps");
  }
  return tiled::read_world(root, session, one_level);
}

World read_world(const std::string& path, const LoadMapOptions& options, bool one_level) {
  try {
    Session session(options);
    World world = read_root(session.open(path)->root(), session, one_level);
    // A mistyped name is logged once for a world, not once for each of its levels.
    for (Level& level : world.levels) {
      Access::data(level.map).edit().warned = data_of(world.levels[0].map).warned;
    }
    return world;
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit, "{}: memory ran out before the limit of {} items, {} cells or {} pixels",
         path, options.limits.items, options.limits.cells, options.limits.image_pixels);
  }
}

/// Serves the file `path` from `first`, and the others as before.
template <class Read>
void serve_first(FileResolver& files, const std::string& path, const Read& first) {
  files.read = [path, first, others = files.read](const std::string& wanted, std::uint64_t most) {
    if (wanted == path) return first(most);
    if (others) return others(wanted, most);
    fail(ErrorCode::io, "{}: cannot be read: the map came as bytes, with no FileResolver", wanted);
  };
}

World from_path(const std::filesystem::path& path, LoadMapOptions options, bool one_level) {
  if (!options.files.read) {
    // The caller's own file may be a pipe, unlike those that a map names.
    options.files = disk_files();
    serve_first(options.files, as_utf8(path),
                [path](std::uint64_t most) { return read_file(path, most); });
  }
  return read_world(as_utf8(path), options, one_level);
}

World from_bytes(Bytes bytes, const std::filesystem::path& path, LoadMapOptions options,
                 bool one_level) {
  serve_first(options.files, as_utf8(path), [bytes, path](std::uint64_t most) {
    if (bytes.size() > most) {
      fail(ErrorCode::limit, "{}: the file is over the limit of {} bytes", as_utf8(path), most);
    }
    return std::vector(bytes.begin(), bytes.end());
  });
  return read_world(as_utf8(path), options, one_level);
}

}  // namespace

bool detail::is_named(const Level& level, std::string_view name) {
  return name == level.name || name == level.id || name == level.world + "/" + level.name;
}

std::size_t detail::wanted_level(std::span<const Level> levels, const std::string& name,
                                 const std::string& file) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (name.empty() || is_named(levels[i], name)) return i;
  }
  if (name.empty()) fail(ErrorCode::bad_file, "{}: there are no levels in it", file);
  fail(ErrorCode::out_of_range, "{}: no level is named {}: {}", file, quote(name),
       list_of_levels(levels));
}

const Level& World::level(std::string_view name) const {
  for (const Level& level : levels) {
    if (is_named(level, name)) return level;
  }
  fail(ErrorCode::out_of_range, "no level is named {}: {}", quote(name), list_of_levels(levels));
}

Level& World::level(std::string_view name) {
  return levels[static_cast<std::size_t>(&std::as_const(*this).level(name) - levels.data())];
}

Map load_map(const std::filesystem::path& path, const LoadMapOptions& options) {
  return from_path(path, options, true).levels[0].map;
}

Map load_map(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
             const LoadMapOptions& options) {
  return from_bytes(bytes, path, options, true).levels[0].map;
}

World load_world(const std::filesystem::path& path, const LoadMapOptions& options) {
  return from_path(path, options, false);
}

World load_world(std::span<const std::uint8_t> bytes, const std::filesystem::path& path,
                 const LoadMapOptions& options) {
  return from_bytes(bytes, path, options, false);
}

}  // namespace calque
