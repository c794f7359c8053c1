// Loads a map of any format, then draws, queries, edits and saves it, and loads what it saved. The
// first load may throw any Error; after that, only saving and loading may, and only for a limit.
//
// An input may hold several files: each after the first starts with a line "==== NAME". Any other
// name that ends in ".png" is a small sheet.
#include <algorithm>
#include <calque/cpu_renderer.hpp>
#include <calque/error.hpp>
#include <calque/map_file.hpp>
#include <calque/sprite_layer.hpp>
#include <cstdlib>
#include <map>
#include <tuple>

#include "platform/files.hpp"

namespace {

using namespace calque;
using Files = std::map<std::string, std::string_view>;

Files split_files(std::string_view input) {
  constexpr std::string_view mark = "\n==== ";
  Files files;
  std::string name = "main";
  for (;;) {
    const std::size_t end = input.find(mark);
    files.emplace(name, input.substr(0, end));
    const std::size_t line_end = end == input.npos ? end : input.find('\n', end + 1);
    if (line_end == input.npos) return files;
    name = input.substr(end + mark.size(), line_end - end - mark.size());
    input.remove_prefix(line_end + 1);
  }
}

FileResolver resolver_for(const Files& files) {
  const auto read = [&files](const std::string& path, std::uint64_t) {
    const auto found = files.find(path);
    if (found != files.end())
      return std::vector<std::uint8_t>(found->second.begin(), found->second.end());
    if (!path.ends_with(".png")) throw Error(ErrorCode::io, path + ": no such file");
    static const std::vector<std::uint8_t> sheet = detail::read_file(FUZZ_SHEET);
    return sheet;
  };
  const auto list = [&files](const std::string&) {
    std::vector<std::string> names;
    for (const auto& file : files) names.push_back(file.first);
    return names;
  };
  return {read, list};
}

void draw_level(const Level& level) {
  static CpuRenderer cpu({.threads = 1});
  const Box bounds = level.map.bounds();
  const auto in_range = [](Coord value) { return std::clamp<Coord>(value, -(1 << 30), 1 << 30); };
  const Point far_corner{in_range(bounds.right()), in_range(bounds.bottom())};
  const Camera cameras[] = {
      {}, {.target = far_corner, .anchor = {30, 20}, .zoom = 0.3}, {.zoom = 2.5}};
  for (const Camera& camera : cameras) {
    Frame frame({41, 29});
    frame.set_time(camera.zoom);
    frame.set_camera(camera);
    if (camera.zoom > 1) {
      frame.draw(level.map, SpriteLayer(), {.filter = Filter::linear});
    } else {
      frame.draw(level.map, {.offset = camera.zoom < 1 ? Point{} : level.position});
    }
    cpu.render(frame);
  }
}

void query_map(const Map& map) {
  const Box area{1, 2, 30, 20};
  const GridPoint cell = map.grid().cell_at(area.center());
  map.grid().neighbors(cell, true);
  map.terrain(cell);
  map.tile_info(cell);
  map.int_value(cell);
  map.visible_warnings(area);
  map.move_and_slide(area, {17, 9}, {.edges = true});
  map.objects({.area = area});
  for (const MapObject& object : map.objects()) {
    object.shape.outline();
    for (const auto& entry : object.properties) entry.second.to_string();
  }
}

/// Changes something in each layer, so that saving writes it anew.
Map edited(Map map) {
  for (int i = 0; i < std::ssize(map.layers()); ++i) {
    map.set_layer_visible(i, !map.layer(i).visible);
    if (map.layer(i).kind == LayerKind::tiles) map.set_cell({0, 0}, i, map.cell({1, 0}, i));
  }
  for (MapObject object : map.objects()) {
    object.shape.box.width = 3;
    object.properties.set("edited", true);
    map.set_object(object);
  }
  return map;
}

/// What a save in the map's own editor's format must keep, unless it reports a loss.
bool has_same_contents(const Map& a, const Map& b) {
  const auto layer_state = [](const MapLayer& layer) {
    return std::tie(layer.name, layer.parent, layer.visible);
  };
  if (!std::ranges::equal(a.layers(), b.layers(), {}, layer_state, layer_state)) return false;
  for (int i = 0; i < std::ssize(a.layers()); ++i) {
    if (a.layer(i).kind != LayerKind::tiles) continue;
    if (a.cell({0, 0}, i).has_value() != b.cell({0, 0}, i).has_value()) return false;
  }
  return std::ranges::equal(a.objects(), b.objects(), {}, &MapObject::name, &MapObject::name);
}

void save_and_reload(const Map& map, const LoadMapOptions& options) {
  for (const std::string name : {"saved.tmx", "saved.tmj", "saved.ldtk"}) {
    const MapFormat format = name == "saved.ldtk" ? MapFormat::ldtk : MapFormat::tiled;
    if (format == MapFormat::ldtk && map.format() != format) continue;
    try {
      const Map::Saved saved = map.save_to_bytes(name);
      const Map copy = load_world(saved.bytes, name, options).levels.back().map;
      if (format == MapFormat::tiled && copy.layers().size() < map.layers().size()) std::abort();
      if (format == map.format() && saved.warnings.empty() && !has_same_contents(map, copy)) {
        std::abort();
      }
    } catch (const Error& error) {
      if (error.code() != ErrorCode::limit) throw;
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Files files = split_files({reinterpret_cast<const char*>(data), size});
  const MapLimits limits{
      .cells = 1 << 18, .image_pixels = 1 << 20, .bytes = 1 << 22, .items = 1 << 14};
  const LoadMapOptions options{.files = resolver_for(files), .limits = limits};
  World world;
  try {
    world = load_world({data, files.at("main").size()}, "main", options);
  } catch (const Error&) {
    return 0;
  }
  for (const Level& level : world.levels) {
    draw_level(level);
    query_map(level.map);
  }
  if (world.levels.empty()) return 0;
  Map map = world.levels.back().map;
  save_and_reload(map, options);
  try {
    map = edited(map);
  } catch (const Error&) {
    return 0;  // such as for an object that would lie too far from its layer's origin
  }
  save_and_reload(map, options);
  return 0;
}
