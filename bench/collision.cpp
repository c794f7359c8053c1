// What move_and_slide costs: beside the loop that a game would write for a grid of walls, and with
// one thing changed at a time. This file also builds against release 0.1, without the newer rows.
//   bench_collision [cliffs]
#include <fmt/core.h>

#include <algorithm>
#include <calque/image_file.hpp>
#include <calque/map_file.hpp>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

using namespace calque;

namespace {

constexpr int cells = 256;
constexpr int cell_side = 16;
constexpr int actor_count = 5000;

// The cases that `cliffs` compares.
constexpr const char* solid_layer = "a solid layer";
constexpr const char* unplaced_tile = "a 256 px tile with a shape, never placed";
constexpr const char* idle_objects = "5,000 objects, none solid";

struct Actor {
  Box box;
  Point velocity;
};

struct Case {
  std::string name;
  std::function<Slide(const Actor&)> move;
  std::function<void(int frame)> edit = {};
};

/// One cell in five, and all around the border.
std::vector<char> random_walls() {
  std::mt19937 random(1);
  std::vector<char> walls;
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; ++x) {
      const bool border = std::min(x, y) == 0 || std::max(x, y) == cells - 1;
      walls.push_back(random() % 5 == 0 || border ? 1 : 0);
    }
  }
  return walls;
}

std::vector<Actor> random_actors(const std::vector<char>& walls) {
  std::mt19937 random(2);
  const auto speed = [&] { return Coord::from_steps(static_cast<int>(random() % 1537) - 768); };
  std::vector<Actor> actors;
  while (actors.size() < actor_count) {
    const std::size_t cell = random() % walls.size();
    if (walls[cell] != 0) continue;
    const int x = static_cast<int>(cell % cells) * cell_side;
    const int y = static_cast<int>(cell / cells) * cell_side;
    actors.push_back({{x + 3, y + 1, 10, 14}, {speed(), speed()}});
  }
  return actors;
}

/// Knows only whole cells, and only moves that are shorter than one.
Slide plain_move(const std::vector<char>& walls, const Actor& actor) {
  const auto blocked = [&](const Box& box) {
    for (int y = box.y.floor() / cell_side; y * cell_side < box.bottom().ceil(); ++y) {
      for (int x = box.x.floor() / cell_side; x * cell_side < box.right().ceil(); ++x) {
        if (walls[static_cast<std::size_t>(y) * cells + static_cast<std::size_t>(x)] != 0) {
          return true;
        }
      }
    }
    return false;
  };
  Slide slide{actor.box};
  const auto advance = [&](Coord& position, Coord size, Coord by, bool& back, bool& front) {
    position += by;
    if (!blocked(slide.box)) return;
    const int line =
        (by > 0 ? position + size : position + cell_side).floor() / cell_side * cell_side;
    position = by > 0 ? line - size : Coord(line);
    (by > 0 ? front : back) = true;
  };
  advance(slide.box.x, slide.box.width, actor.velocity.x, slide.left, slide.right);
  advance(slide.box.y, slide.box.height, actor.velocity.y, slide.top, slide.bottom);
  return slide;
}

/// Writes and loads maps with a full layer "Ground" under the layer "Walls".
class MapMaker {
 public:
  explicit MapMaker(const std::vector<char>& walls) : walls_(walls) {
    std::filesystem::create_directory(folder_);
    for (const int side : {64, 256}) {
      const std::vector<std::uint32_t> pixels(static_cast<std::size_t>(side) *
                                              static_cast<std::size_t>(side));
      save_png(Image::from_premultiplied({side, side}, pixels),
               folder_ / fmt::format("{}.png", side));
    }
  }
  MapMaker(const MapMaker&) = delete;
  MapMaker& operator=(const MapMaker&) = delete;
  ~MapMaker() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  /// `wall_shape` is an <object> for the walls' tile, and `more` goes at the end of the <map>.
  Map make(const std::string& wall_shape, const std::string& more) const {
    std::string ground;
    std::string walls;
    for (const char wall : walls_) {
      ground += ground.empty() ? "1" : ",1";
      walls += fmt::format("{}{}", walls.empty() ? "" : ",", wall * 2);
    }
    std::ofstream(folder_ / "map.tmx") << fmt::format(
        "<map orientation='orthogonal' width='{0}' height='{0}' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='64.png'/>"
        "<tile id='1'><objectgroup>{1}</objectgroup></tile></tileset>"
        "<layer name='Ground' width='{0}' height='{0}'><data encoding='csv'>{2}</data></layer>"
        "<layer name='Walls' width='{0}' height='{0}'><data encoding='csv'>{3}</data></layer>"
        "{4}</map>",
        cells, wall_shape, ground, walls, more);
    return load_map(folder_ / "map.tmx");
  }

 private:
  const std::vector<char>& walls_;
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                  fmt::format("calque-bench-{}", std::random_device()());
};

std::string scattered_objects(int count, std::string_view class_name) {
  std::mt19937 random(3);
  std::string text = "<objectgroup>";
  for (int id = 1; id <= count; ++id) {
    const auto x = random() % (std::size_t{cells} * cell_side);
    const auto y = random() % (std::size_t{cells} * cell_side);
    text += fmt::format("<object id='{}' type='{}' x='{}' y='{}' width='8' height='8'/>", id,
                        class_name, x, y);
  }
  return text + "</objectgroup>";
}

/// `edit` changes the map once in each frame.
Case on_map(std::string name, const Map& loaded, const CollisionOptions& options,
            const std::function<void(Map&, int frame)>& edit = {}) {
  const auto map = std::make_shared<Map>(loaded);
  return {std::move(name),
          [map, options](const Actor& one) {
            return map->move_and_slide(one.box, one.velocity, options);
          },
          [map, edit](int frame) {
            if (edit) edit(*map, frame);
          }};
}

template <class Options>
void add_newer_cases(std::vector<Case>& cases, const Map& plain, const Map& slopes,
                     Options options) {
  if constexpr (requires { options.max_slope; }) {
    options.contacts = true;
    cases.push_back(on_map("with `contacts`", plain, options));
    options.contacts = false;
    options.max_slope = 46;
    cases.push_back(on_map("with `max_slope`", plain, options));
    cases.push_back(on_map("with `max_slope`, among triangles", slopes, options));
  }
}

std::vector<Case> all_cases(const std::vector<char>& walls) {
  const MapMaker maker(walls);
  const std::string large_tile =
      "<tileset firstgid='100' tilewidth='256' tileheight='256'><image source='256.png'/><tile "
      "id='0'><objectgroup><object width='256' height='256'/></objectgroup></tile></tileset>";
  const Map plain = maker.make("", "");
  const Map slopes = maker.make("<object y='16'><polygon points='0,0 16,-16 16,0'/></object>", "");
  const Map with_large_tile = maker.make("", large_tile);
  const Map with_objects = maker.make("", scattered_objects(5000, "crate"));
  Map large_tile_placed = with_large_tile;
  large_tile_placed.set_cell({0, 0}, "Walls", Cell(0, Flip::none, 1));
  std::string empty_layers;
  for (int i = 0; i < 50; ++i) empty_layers += "<objectgroup/>";

  const CollisionOptions options{.solid = {"Walls"}};
  const CollisionOptions crates{.solid = {"Walls", "crate"}};
  std::vector<Case> cases{
      {"a plain loop", [&walls](const Actor& actor) { return plain_move(walls, actor); }},
      on_map(solid_layer, plain, options),
      on_map("tiles with square shapes", maker.make("<object width='16' height='16'/>", ""), {}),
      on_map("tiles with triangles", slopes, {}),
      on_map(unplaced_tile, with_large_tile, options),
      on_map("the same, placed once", large_tile_placed, options),
      on_map(idle_objects, with_objects, options),
      on_map("5,000 objects, all solid", with_objects, crates),
      on_map("50 more layers", maker.make("", empty_layers), options),
      on_map("one `set_cell` a frame", plain, options,
             [](Map& map, int frame) { map.set_cell({0, 0}, "Walls", Cell(frame % 2)); }),
      on_map("one `set_object` a frame, of 5,000", with_objects, options,
             [object = with_objects.objects().at(0)](Map& map, int) { map.set_object(object); }),
      on_map("one `set_layer` a frame", plain, options,
             [](Map& map, int) { map.set_layer("Walls", MapLayer(map.layer("Walls"))); }),
      on_map("one `set_tileset` a frame", plain, options,
             [](Map& map, int) { map.set_tileset(0, Tileset(map.tilesets()[0].tiles)); })};
  add_newer_cases(cases, plain, slopes, options);
  return cases;
}

/// Moves every actor once, turning it round at a wall. Returns nanoseconds of CPU time for each.
double run_frame(const Case& one, std::vector<Actor>& actors, int frame) {
  const std::clock_t start = std::clock();
  if (one.edit) one.edit(frame);
  for (Actor& actor : actors) {
    const Slide slide = one.move(actor);
    actor.box = slide.box;
    if (slide.left || slide.right) actor.velocity.x = -actor.velocity.x;
    if (slide.top || slide.bottom) actor.velocity.y = -actor.velocity.y;
  }
  return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / actor_count;
}

/// Equal for two cases, or two releases, whose actors all end in the same places.
std::uint32_t checksum(const std::vector<Actor>& actors) {
  std::uint32_t sum = 0;
  for (const Actor& actor : actors) {
    for (const Coord part : {actor.box.x, actor.box.y}) {
      sum = sum * 31 + static_cast<std::uint32_t>(part.steps());
    }
  }
  return sum;
}

struct Result {
  std::string name;
  double nanoseconds = 0;  ///< For one move, in the median frame.
  std::uint32_t checksum = 0;
};

/// The cases take turns, a few frames each.
std::vector<Result> measure(const std::vector<Case>& cases, const std::vector<Actor>& start) {
  constexpr int rounds = 9;
  constexpr int frames_a_round = 5;
  std::vector<std::vector<Actor>> actors(cases.size(), start);
  std::vector<std::vector<double>> times(cases.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      for (int frame = 0; frame < frames_a_round; ++frame) {
        times[i].push_back(run_frame(cases[i], actors[i], frame));
      }
    }
  }
  std::vector<Result> results;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::ranges::sort(times[i]);
    results.push_back({cases[i].name, times[i][times[i].size() / 2], checksum(actors[i])});
  }
  return results;
}

void print_table(const std::vector<Result>& results) {
  fmt::print("| case | ns a move | times the plain loop | times a solid layer | checksum |\n");
  fmt::print("|---|--:|--:|--:|---|\n");
  for (const Result& one : results) {
    fmt::print("| {} | {:.0f} | {:.1f} | {:.2f} | {:08x} |\n", one.name, one.nanoseconds,
               one.nanoseconds / results[0].nanoseconds, one.nanoseconds / results[1].nanoseconds,
               one.checksum);
  }
}

/// Rows for the table of `./dev bench cliffs`: the first result beside each of the others.
void print_cliffs(const std::vector<Result>& results) {
  const auto frame_ms = [](const Result& one) { return one.nanoseconds * actor_count / 1e6; };
  for (std::size_t i = 1; i < results.size(); ++i) {
    fmt::print("| `move_and_slide` for 5,000 actors | {} | {:.3f} | {:.3f} | {:.2f} | 2 |\n",
               results[i].name, frame_ms(results[0]), frame_ms(results[i]),
               results[i].nanoseconds / results[0].nanoseconds);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<char> walls = random_walls();
  std::vector<Case> cases = all_cases(walls);
  if (argc > 1 && std::string_view(argv[1]) == "cliffs") {
    std::erase_if(cases, [](const Case& one) {
      return one.name != solid_layer && one.name != unplaced_tile && one.name != idle_objects;
    });
    print_cliffs(measure(cases, random_actors(walls)));
  } else {
    print_table(measure(cases, random_actors(walls)));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
