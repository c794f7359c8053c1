// The CPU back end beside its peers, as Markdown tables.
//
//     bench_cpu [--maps FOLDER] [--quick] [SCENE...]
#include <fmt/core.h>

#include <algorithm>
#include <calque/cpu_renderer.hpp>
#include <cstring>
#include <deque>
#include <memory>
#include <stdexcept>

#include "cpu_peers.hpp"
#include "real_maps.hpp"

namespace bench {
namespace {

Contender calque_cpu(const Scene& scene, int threads, Pixels& pixels) {
  const auto renderer = std::make_shared<calque::CpuRenderer>(calque::CpuOptions{threads});
  const auto painter = std::make_shared<CalqueScene>(scene);
  const auto draw = [=, &scene, &pixels](int frame, const std::vector<SpriteSpot>& spots) {
    renderer->render(painter->paint(frame, spots),
                     {pixels.data(), screen, screen.width, scene.keeps_buffer ? 1 : 0});
  };
  return {"Calque", draw, &scene};
}

/// A buffer for each contender.
class Screens {
 public:
  Pixels& add() { return all_.emplace_back(std::size_t{screen.width} * screen.height); }
  const Pixels& operator[](std::size_t index) const { return all_[index]; }

 private:
  std::deque<Pixels> all_;
};

void require_same_pictures(std::span<const Contender> contenders, const Screens& screens) {
  for (const int frame : {76, 77}) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      contenders[i].draw(frame, contenders[i].scene->crowd.at(frame));
      // SDL blends straight alpha and divides by 256, and each blend adds to its error.
      const int tolerance = contenders[i].name == "SDL2" ? 10 : 0;
      if (const int found = largest_difference(screens[i], screens[0]); found > tolerance) {
        throw std::runtime_error(fmt::format("{}: the picture of {} differs from Calque's by {}",
                                             contenders[i].scene->name, contenders[i].name, found));
      }
    }
  }
}

struct Rows {
  std::string busy;
  std::string idle;
};

Rows compare(const Scene& scene, bool quick) {
  const PlainMap map(scene);
  Screens screens;
  std::vector<Contender> contenders{
      calque_cpu(scene, 1, screens.add()), calque_cpu(scene, 2, screens.add()),
      sdl2(scene, map, screens.add()), pixman(scene, map, screens.add())};
  if (scene.zoom > 1 && scene.zoom == std::floor(scene.zoom)) {
    contenders.push_back(pixman_enlarging(scene, map, screens.add()));
  }
  if (!quick) contenders.push_back(plain_loop(scene, map, screens.add()));
  require_same_pictures(contenders, screens);

  const auto row = [&](bool idle) {
    const std::vector<double> ms = measure(contenders, idle);
    const double pixman_ms = *std::min_element(ms.begin() + 3, ms.end() - (quick ? 0 : 1));
    return fmt::format("| {} | {} | {:.2f} | {:.2f} | {:.3f} | {:.1f} | {:.3f} | {:.2f} |\n",
                       scene.name, quick ? "" : fmt::format("{:.1f}", ms.back()), pixman_ms, ms[2],
                       ms[0], std::min(pixman_ms, ms[2]) / ms[0], ms[1], ms[0] / ms[1]);
  };
  return {row(false), quick ? "" : row(true)};
}

void print_heading(const char* title) {
  fmt::print(
      "\n### {}\n\n| scene | plain loop | pixman | SDL2 | Calque | times the best peer | two "
      "threads | times one thread |\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
      title);
}

void print_growth(const char* what, const Scene& smaller, const Scene& larger) {
  Screens screens;
  const std::vector<double> ms =
      measure({{calque_cpu(smaller, 1, screens.add()), calque_cpu(larger, 1, screens.add())}});
  fmt::print("| {} | {:.3f} | {:.3f} | {:.2f} |\n", what, ms[0], ms[1], ms[1] / ms[0]);
}

void print_limits() {
  Screens screens;
  Pixels& from = screens.add();
  Pixels& to = screens.add();
  const Scene nothing;
  const auto copy = [&](int, const auto&) { std::memcpy(to.data(), from.data(), to.size() * 4); };
  const auto fill = [&](int frame, const auto&) { std::memset(to.data(), frame, to.size() * 4); };
  const std::vector<double> ms =
      measure({{{"memcpy", copy, &nothing}, {"memset", fill, &nothing}}});
  fmt::print("\nOne `memcpy` of a frame takes {:.3f} ms, and one `memset` {:.3f} ms.\n", ms[0],
             ms[1]);
}

using SceneMaker = std::pair<std::string, std::function<Scene()>>;

std::vector<SceneMaker> scene_makers(const std::string& maps_folder) {
  const auto scrolling = [](const char* name, ScrollOptions options) {
    return SceneMaker(name, [=] { return scroll(name, options); });
  };
  std::vector<SceneMaker> makers{scrolling("scroll", {}),
                                 scrolling("scroll-x3", {.zoom = 3}),
                                 {"crowd", [] { return crowd(); }},
                                 {"smoke", [] { return smoke(); }},
                                 {"board", board},
                                 scrolling("zoom-2.3", {.zoom = 2.3}),
                                 scrolling("tiles-8", {.tile = 8}),
                                 scrolling("tiles-24", {.tile = 24}),
                                 scrolling("tiles-32", {.tile = 32}),
                                 {"parallax", parallax},
                                 {"isometric", isometric},
                                 scrolling("zoom-1/8", {.zoom = 0.125})};
  if (!maps_folder.empty()) {
    for (const RealMap& map : real_maps) {
      makers.emplace_back(map.name, [=] { return load_scene(map, maps_folder); });
    }
  }
  return makers;
}

void run(const std::vector<std::string>& arguments) {
  bool quick = false;
  std::string maps_folder;
  std::vector<std::string> chosen;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == "--quick") {
      quick = true;
    } else if (arguments[i] == "--maps") {
      maps_folder = arguments.at(++i);
    } else {
      chosen.push_back(arguments[i]);
    }
  }
  const auto wanted = [&](const std::string& name) {
    return chosen.empty() || std::ranges::count(chosen, name) > 0;
  };

  print_heading("Frame after frame");
  std::string idle_rows;
  for (const auto& [name, make] : scene_makers(maps_folder)) {
    if (!wanted(name)) continue;
    const Rows rows = compare(make(), quick);
    fmt::print("{}", rows.busy);
    std::fflush(stdout);
    idle_rows += rows.idle;
  }
  print_limits();
  if (!quick) {
    print_heading("With 16 ms of idle before each frame");
    fmt::print("{}", idle_rows);
  }
  if (wanted("growth")) {
    fmt::print("\n### Growth\n\n| from, to | smaller | larger | ratio |\n|---|--:|--:|--:|\n");
    print_growth("scroll: 128² cells, 4096² cells", scroll("", {.cells = 128}),
                 scroll("", {.cells = 4096}));
    print_growth("crowd: 20,000 sprites, 200,000", crowd(20'000), crowd(200'000));
    print_growth("smoke: 5,000 sprites, 50,000", smoke(5'000), smoke(50'000));
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_cpu: %s\n", error.what());
  return 1;
}
