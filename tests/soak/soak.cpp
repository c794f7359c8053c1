// Plays a restless game on each back end, and fails if memory grows.
#include <fmt/core.h>

#include <algorithm>
#include <calque/calque.hpp>
#include <cstdlib>
#include <deque>
#include <random>
#include <utility>

#include "soak/memory.hpp"
#include "support/pictures.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

/// Caches fill during the first fifth of a run that is at least this long.
constexpr int frames_to_judge = 10'000;
constexpr Memory allowed_growth{.resident = 4, .heap = 1};

/// Nothing in it stays the same for long, and all that it holds is bounded.
class RestlessGame {
 public:
  explicit RestlessGame(Gui& gui) : gui_(gui), map_(save_map(0), {.interval = 0}) {}

  void update(std::int64_t turn) {
    for (int i = 0; i < 8; ++i) {
      ground_.set_cell({below(200), below(200)}, Cell{below(4)});
      map_->set_cell({below(40), below(40)}, "ground", Cell{below(4)});
    }
    replace_a_sprite();
    gui_.input().post_control(Key::space, below(2));
    gui_.input().post_text("a");

    if (const int resizes = static_cast<int>(turn / 50); turn % 50 == 0) {
      gui_.set_window_size({160 + resizes % 5 * 40, 120 + resizes % 4 * 30});
    }
    if (turn % 100 == 10) {
      save_map(turn);
      if (!map_.reload()) throw std::runtime_error("a saved map was not reloaded " + map_.error());
      ground_.set_tileset(0, map_->tilesets()[0].tiles);
    }
  }

  void draw(Frame& frame) const {
    const auto turn = gui_.loop().stats().updates;
    frame.set_camera({.target = {turn * 3 % 3000, turn * 2 % 3000}});
    frame.draw(ground_);
    frame.set_camera({.zoom = 1 + static_cast<double>(turn / 100 % 4) * 0.3});
    frame.draw(*map_, sprites_, {.opacity = 0.8});
    frame.set_camera({});
    frame.draw_text(fmt::format("turn {}", turn), {4, 4});
  }

 private:
  int below(unsigned end) { return static_cast<int>(random_() % end); }

  Image new_picture(Size size) {
    const auto shade = static_cast<std::uint8_t>(below(256));
    return paint(size, [shade](int x, int y) {
      return Color{shade, static_cast<std::uint8_t>(x * 7), 90,
                   static_cast<std::uint8_t>(x < 16 ? 255 : y * 8)};
    });
  }

  /// Each save has another sheet, and another length so that it is noticed at once.
  std::filesystem::path save_map(std::int64_t turn) {
    save_png(new_picture({32, 32}), folder_ / "sheet.png");
    std::string cells = "1";
    for (int i = 1; i < 40 * 40; ++i) cells += fmt::format(",{}", below(5));
    return folder_.write("map.tmx", fmt::format(R"(
      <map orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16">{:{}}
        <tileset firstgid="1" tilewidth="16" tileheight="16">
          <image source="sheet.png"/>
          <tile id="1">
            <animation><frame tileid="1" duration="90"/><frame tileid="2" duration="90"/></animation>
          </tile>
        </tileset>
        <layer name="ground" width="40" height="40"><data encoding="csv">{}</data></layer>
      </map>)",
                                                "", 1 + turn % 7, cells));
  }

  void replace_a_sprite() {
    if (living_.size() == 100) {
      sprites_.remove_sprite(living_.front());
      living_.pop_front();
    }
    living_.push_back(sprites_.add_sprite({below(300), below(200), 20, 20}));
    sprites_.set_sprite_image(living_.back(), new_picture({8 + below(16), 8 + below(16)}));
  }

  Gui& gui_;
  Scratch folder_;
  std::mt19937 random_;
  Live<Map> map_;
  TileLayer ground_{map_->tilesets()[0].tiles};
  SpriteLayer sprites_;
  std::deque<SpriteId> living_;
};

bool stays_flat(Backend backend, int frames, bool in_window) {
  Gui gui(
      {.size = {160, 120}, .backend = backend, .headless = !in_window, .clock = virtual_clock()});
  RestlessGame game(gui);
  fmt::print("{:8}{:>8}{:>15}{:>11}\n", backend == Backend::cpu ? "cpu" : "opengl", "frames",
             "resident MiB", "heap MiB");
  std::vector<Memory> tenths;  // The peak of each, as caches fill and are swept.
  Memory peak;
  const auto update = [&](const Tick& tick) {
    game.update(tick.index);
    if (tick.index % 37 == 0) {
      const Memory now = memory_in_use();
      peak = {std::max(peak.resident, now.resident), std::max(peak.heap, now.heap)};
    }
    if ((tick.index + 1) % (frames / 10) != 0) return;
    const auto& [resident, heap] = tenths.emplace_back(std::exchange(peak, memory_in_use()));
    fmt::print("{:16}{:15.2f}{:11.2f}\n", tick.index + 1, resident, heap);
    std::fflush(stdout);
    if (tenths.size() == 10) gui.request_close();
  };
  run(gui, {}, update, [&](Frame& frame, double) { game.draw(frame); });
  if (tenths.size() < 10) throw std::runtime_error("the run was cut short");
  if (frames < frames_to_judge) return true;

  const Memory growth{tenths[9].resident - tenths[1].resident, tenths[9].heap - tenths[1].heap};
  const bool flat =
      growth.resident <= allowed_growth.resident && growth.heap <= allowed_growth.heap;
  fmt::print("{:16}{:+15.2f}{:+11.2f}  since the first fifth\n\n", flat ? "flat" : "GROWS",
             growth.resident, growth.heap);
  return flat;
}

}  // namespace
}  // namespace calque::test

int main(int count, char** words) try {
  using namespace calque;
  const bool in_window = count > 1 && std::string_view(words[count - 1]) == "--window";
  if (in_window) --count;
  const long frames = count > 1 ? std::strtol(words[1], nullptr, 10) : 100'000;
  if (count > 2 || frames < 10 || frames > 1'000'000'000) {
    fmt::print(stderr, "usage: soak [FRAMES] [--window]\n");
    return 2;
  }
  bool flat = test::stays_flat(Backend::cpu, static_cast<int>(frames), in_window);
  if (CALQUE_OPENGL) flat &= test::stays_flat(Backend::opengl, static_cast<int>(frames), in_window);
  return flat ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "soak: %s\n", error.what());
  return 1;
}
