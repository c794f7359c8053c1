// Measures painting a map by LDtk's rules and by Tiled's terrains.
//   bench_painting [--maps FOLDER]
// With a folder of real maps, it also checks the rules of each LDtk project in it against the tiles
// that the editor saved.
#include <fmt/core.h>

#include <algorithm>
#include <calque/cpu_renderer.hpp>
#include <calque/frame.hpp>
#include <calque/map_file.hpp>
#include <ctime>
#include <fstream>
#include <map>
#include <random>

namespace {

using namespace calque;
namespace fs = std::filesystem;

/// In processor time, which leaves out other programs. All that is measured runs on one thread.
template <class Action>
double microseconds_of(Action action) {
  const std::clock_t start = std::clock();
  action();
  return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

template <class Action>
double median_microseconds(int runs, Action action) {
  std::vector<double> times;
  times.reserve(static_cast<std::size_t>(runs));
  for (int run = 0; run < runs; ++run) times.push_back(microseconds_of([&] { action(run); }));
  return median_of(times);
}

struct Stroke {
  GridPoint at;
  int layer = 0;
  int value = 0;
};

/// All of a level's cells in a layer, and a margin for layers with an offset.
Rect cells_of(const Map& map, int layer) {
  const GridPoint last = map.grid(layer).cell_at({map.bounds().right(), map.bounds().bottom()});
  return {0, 0, last.x + 2, last.y + 2};
}

/// Empties every IntGrid, and returns the strokes that paint it back, shuffled.
std::vector<Stroke> wipe(Map& map) {
  std::vector<Stroke> strokes;
  for (int layer = 0; layer < std::ssize(map.layers()); ++layer) {
    if (map.layer(layer).int_values.empty()) continue;
    const Rect cells = cells_of(map, layer);
    for (int y = 0; y < cells.height; ++y) {
      for (int x = 0; x < cells.width; ++x) {
        if (const int value = map.int_value({x, y}, layer))
          strokes.push_back({{x, y}, layer, value});
      }
    }
    map.paint_int_area(cells, layer, 0);
  }
  std::ranges::shuffle(strokes, std::mt19937(1));
  return strokes;
}

/// In how many cells two levels have different stacks of tiles.
int cells_that_differ(const Map& a, const Map& b) {
  int count = 0;
  for (int layer = 0; layer < std::ssize(a.layers()); ++layer) {
    if (a.layer(layer).kind != LayerKind::tiles) continue;
    const Rect cells = cells_of(a, layer);
    for (int y = -8; y < cells.height + 8; ++y) {
      for (int x = -8; x < cells.width + 8; ++x) {
        if (a.stack({x, y}, layer) != b.stack({x, y}, layer)) ++count;
      }
    }
  }
  return count;
}

bool same_picture(const Map& a, const Map& b) {
  const auto picture_of = [](const Map& map) {
    Frame frame({map.bounds().width.ceil(), map.bounds().height.ceil()});
    frame.draw(map, {.parallax = false});
    return CpuRenderer({.threads = 1}).render(frame);
  };
  return std::ranges::equal(picture_of(a).premultiplied(), picture_of(b).premultiplied());
}

/// A new level of `side` x `side` cells with this one's values repeated over it, and no rules run.
Map repeated(const Map& level, std::span<const Stroke> strokes, int side) {
  Map large = level.emptied({side, side});
  const Size period = level.cell_bounds().size();
  for (const Stroke& stroke : strokes) {
    for (int y = stroke.at.y; y < side; y += period.height) {
      for (int x = stroke.at.x; x < side; x += period.width) {
        large.set_int_value({x, y}, stroke.layer, stroke.value);
      }
    }
  }
  return large;
}

/// The mean of digging out and filling in these cells, as the median of five rounds.
double stroke_microseconds(Map& map, std::span<const Stroke> strokes) {
  strokes = strokes.first(std::min<std::size_t>(strokes.size(), 100));
  const double round = median_microseconds(5, [&](int /*run*/) {
    for (const Stroke& stroke : strokes) {
      map.paint_int_value(stroke.at, stroke.layer, 0);
      map.paint_int_value(stroke.at, stroke.layer, stroke.value);
    }
  });
  return round / static_cast<double>(2 * strokes.size());
}

std::string version_of(const fs::path& project) {
  std::ifstream file(project);
  std::string word;
  while (std::getline(file, word, '"') && word != "jsonVersion") continue;
  std::getline(std::getline(file, word, '"'), word, '"');
  return word;
}

/// Prints a row, and returns whether every level's picture comes back as the editor saved it.
bool measure_project(const fs::path& path) {
  int differing = 0;
  bool same_pictures = true;
  Map busiest;
  std::vector<Stroke> most;
  const World world = load_world(path);
  for (const Level& level : world.levels) {
    Map map = level.map;
    const std::vector<Stroke> strokes = wipe(map);
    for (const Stroke& stroke : strokes) map.paint_int_value(stroke.at, stroke.layer, stroke.value);
    differing += cells_that_differ(map, level.map);
    same_pictures = same_pictures && same_picture(map, level.map);
    if (strokes.size() > most.size()) std::tie(busiest, most) = std::tie(map, strokes);
  }
  fmt::print("| {} | {} | {} | {} | {} |", path.stem().string(), version_of(path),
             world.levels.size(), differing, same_pictures ? "same" : "differs");
  if (most.empty()) {
    fmt::print(" | | |\n");
  } else {
    Map large;
    std::vector<double> solving;
    for (int run = 0; run < 3; ++run) {
      large = repeated(busiest, most, 256);
      solving.push_back(microseconds_of([&] { large.run_rules(); }));
    }
    fmt::print(" {:.1f} | {:.1f} | {:.1f} |\n", stroke_microseconds(busiest, most),
               stroke_microseconds(large, most), median_of(solving) / 1000);
  }
  return same_pictures;
}

void measure_rules(const fs::path& folder) {
  std::vector<fs::path> projects;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".ldtk") projects.push_back(entry.path());
  }
  std::ranges::sort(projects);
  fmt::print(
      "| project | version | levels | cells that differ | picture | stroke, µs "
      "| stroke in 256², µs | all of 256², ms |\n|---|---|--:|--:|---|--:|--:|--:|\n");
  std::map<std::string, std::pair<int, int>> exact_of_all;
  for (const fs::path& project : projects) {
    auto& [exact, all] = exact_of_all[version_of(project).substr(0, 3)];
    exact += measure_project(project) ? 1 : 0;
    ++all;
  }
  for (const auto& [version, counts] : exact_of_all) {
    fmt::print("\nLDtk {}: {} of {} projects give the editor's picture.", version, counts.first,
               counts.second);
  }
  fmt::print("\n\n");
}

/// Grass, with water in any of its corners.
Map meadow(int side) {
  std::vector<std::uint32_t> pixels(std::size_t{128} * 128);
  std::ranges::generate(pixels, [dice = std::mt19937(1)]() mutable {
    return static_cast<std::uint32_t>(dice()) | 0xFF000000;
  });
  Tileset tiles(Image::from_premultiplied({128, 128}, pixels), {.tile_size = {32, 32}});
  tiles.add_terrain_set({.kind = Tileset::TerrainSet::Kind::corner});
  tiles.add_terrain({.name = "grass"});
  tiles.add_terrain({.name = "water"});
  for (int id = 0; id < 16; ++id) {
    const std::array marks{-1, id & 1, -1, id >> 1 & 1, -1, id >> 2 & 1, -1, id >> 3};
    tiles.set_tile_info(id, {.terrains = {marks}});
  }
  Map map(Grid{.cell_size = {32, 32}}, {side, side});
  map.add_tileset({.tiles = tiles});
  map.paint_terrain_area(map.cell_bounds(), map.add_layer({}), "grass");
  return map;
}

void measure_terrains() {
  Map map = meadow(256);
  const double area = median_microseconds(5, [&](int run) {
    map.paint_terrain_area(map.cell_bounds(), 0, run % 2 == 0 ? "water" : "grass");
  });
  const double thousand = median_microseconds(5, [&](int run) {
    for (int i = run * 1000; i < (run + 1) * 1000; ++i) {
      map.paint_terrain({i * 37 % 256, i * 101 % 251}, 0, "grass");
    }
  });
  fmt::print("Terrains: a stroke takes {:.1f} µs, and all of 256² cells {:.1f} ms.\n",
             thousand / 1000, area / 1000);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 3 && std::string_view(arguments[1]) == "--maps") {
    measure_rules(arguments[2]);
  } else {
    fmt::print("LDtk's rules are measured only with --maps FOLDER.\n");
  }
  measure_terrains();
} catch (const std::exception& error) {
  fmt::print(stderr, "bench_painting: {}\n", error.what());
  return 1;
}
