#include <atomic>
#include <calque/cpu_renderer.hpp>
#include <calque/gui.hpp>
#include <calque/mailbox.hpp>
#include <calque/tile_layer.hpp>
#include <thread>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// Eight by eight cells and a sprite on four pages' corner, all repainted by every edit. A picture
/// of more than one colour mixes two moments.
class Shades {
 public:
  static constexpr Size size{16, 16};

  Shades() { sprites_.set_sprite_count(1); }

  void edit(std::int64_t moment) {
    const int shade = static_cast<int>(moment % 251);
    for (int i = 0; i < 64; ++i) cells_.set_cell({i % 8 - 4, i / 8 - 4}, Cell{shade});
    sprites_.set_sprite_tile(0, cells_.tileset(), shade);
    sprites_.set_sprite_location(0, {-shade % 5, 0, 4, 4});
  }

  void draw(Frame& frame) const {
    frame.set_camera({.anchor = {8, 8}});
    frame.draw(cells_);
    frame.draw(sprites_);
  }

  static bool is_whole(const Image& picture) {
    return count_pixels(picture, picture.pixel(0, 0)) == size.width * size.height;
  }

 private:
  static Color shade_at(int x, int /*y*/) { return {static_cast<std::uint8_t>(x / 2), 0, 9}; }

  TileLayer cells_{Tileset(paint({502, 2}, shade_at), {.tile_size = {2, 2}})};
  SpriteLayer sprites_;
};

Gui small_gui() { return Gui({.size = Shades::size, .threads = 2, .headless = true}); }

/// So that the main thread takes many turns in a short test.
constexpr LoopOptions brisk{.updates_per_second = 2000, .frames_per_second = 2000};

TEST(MailboxThreads, TheNewestValueWinsAndIsTakenOnce) {
  Mailbox<std::shared_ptr<int>> mailbox;
  EXPECT_FALSE(mailbox.take());
  const auto stale = std::make_shared<int>(1);
  mailbox.post(stale);
  mailbox.post(std::make_shared<int>(2));
  EXPECT_EQ(stale.use_count(), 1);
  EXPECT_EQ(**mailbox.take(), 2);
  EXPECT_FALSE(mailbox.take());
}

TEST(MailboxThreads, ValuesArriveWholeAndInOrderAndTheLastArrives) {
  constexpr int last = 30'000;
  Mailbox<std::vector<int>> mailbox;
  const std::jthread sender([&] {
    for (int i = 1; i <= last; ++i) {
      mailbox.post(std::vector<int>(8, i));
      if (i % 1000 == 0) std::this_thread::yield();
    }
  });
  for (int seen = 0; seen < last;) {
    if (const auto value = mailbox.take()) {
      ASSERT_GT(value->front(), seen);
      seen = value->front();
      ASSERT_EQ(*value, std::vector<int>(8, seen));
    }
  }
}

TEST(MailboxThreads, NoFrameIsTornWhileItsLayersAreEdited) {
  Mailbox<Frame> mailbox;
  const std::jthread simulation([&](const std::stop_token& stop) {
    Shades shades;
    for (std::int64_t moment = 0; !stop.stop_requested(); ++moment) {
      shades.edit(moment);
      Frame frame(Shades::size);
      shades.draw(frame);
      mailbox.post(frame);
      std::this_thread::sleep_for(std::chrono::microseconds(moment % 50));
    }
  });
  CpuRenderer cpu({.threads = 2});
  for (int taken = 0; taken < 300;) {
    if (const auto frame = mailbox.take()) {
      ASSERT_TRUE(Shades::is_whole(cpu.render(*frame)));
      ++taken;
    }
  }
}

TEST(LoopThreads, TheMainThreadShowsWholeFramesWhileTheOtherEditsAndUsesTheGui) {
  Gui gui = small_gui();
  Shades shades;
  CpuRenderer cpu({.threads = 1});
  const std::thread::id main_thread = std::this_thread::get_id();
  std::atomic<int> shown = 0;
  const auto update = [&](const Tick& tick) {
    EXPECT_NE(std::this_thread::get_id(), main_thread);
    shades.edit(tick.index);
    gui.set_title(std::to_string(gui.render_stats().quads));
    gui.set_fullscreen(!gui.fullscreen());
    if (tick.index % 64 == 63) {
      EXPECT_TRUE(Shades::is_whole(gui.screenshot()));
    }
    if (shown >= 100) gui.request_close();
  };
  const auto overlay = [&](Frame& frame, const Input&) {
    EXPECT_EQ(std::this_thread::get_id(), main_thread);
    EXPECT_TRUE(Shades::is_whole(cpu.render(frame)));
    ++shown;
  };
  run_threaded(gui, brisk, update, [&](Frame& frame, double) { shades.draw(frame); }, overlay);
  EXPECT_GE(shown, 100);
}

TEST(LoopThreads, NoTapIsLostOnTheWayToTheSimulation) {
  Gui gui = small_gui();
  Input& input = gui.input();
  int posted = 0;
  int counted = 0;
  const auto overlay = [&](Frame&, const Input&) {
    for (int i = 0; i < 10; ++i) {
      const Key key = posted++ < 200 ? Key::space : Key::escape;
      input.post_control(key, 1);
      input.post_control(key, 0);
    }
  };
  const auto update = [&](const Tick&) {
    counted += input.keyboard().pressed(Key::space) ? 1 : 0;
    if (input.keyboard().pressed(Key::escape)) gui.request_close();
  };
  run_threaded(gui, brisk, update, {}, overlay);
  EXPECT_EQ(counted, 200);
}

TEST(LoopThreads, NeitherSideWaitsForTheOther) {
  Gui gui = small_gui();
  std::atomic<int> updates = 0;
  std::atomic<int> shown = 0;
  const auto stall_until_it_moves = [](const std::atomic<int>& other) {
    for (const int end = other + 5; other < end;) std::this_thread::yield();
  };
  const auto update = [&](const Tick&) {
    if (shown > 1) {
      stall_until_it_moves(shown);
      gui.request_close();
    }
    ++updates;
  };
  const auto overlay = [&](Frame&, const Input&) {
    if (shown == 0) stall_until_it_moves(updates);
    ++shown;
  };
  // One frame in 1000 s of the virtual clock: the window's pace does not follow it down.
  run_threaded(gui, {.updates_per_second = 0.001, .frames_per_second = 0.001}, update, {}, overlay);
  EXPECT_GT(updates, 5);
  EXPECT_GT(shown, 6);
}

TEST(LoopThreads, AnExceptionOnEitherSideEndsBothAndReachesTheCaller) {
  Gui gui = small_gui();
  const auto thrower = [](auto&&...) { throw Error(ErrorCode::limit, "the game's own"); };
  const auto reaches_caller = [](auto action) {
    return fails_with(ErrorCode::limit, "the game's own", action);
  };
  EXPECT_TRUE(reaches_caller([&] { run_threaded(gui, brisk, thrower, {}); }));
  EXPECT_TRUE(reaches_caller([&] { run_threaded(gui, brisk, {}, thrower); }));
  EXPECT_TRUE(reaches_caller([&] { run_threaded(gui, brisk, {}, {}, thrower); }));
  EXPECT_TRUE(gui.begin_paint());
}

TEST(LoopThreads, OnlyTheMainThreadMayPaint) {
  Gui gui = small_gui();
  std::jthread([&] {
    EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "another thread", [&] { gui.begin_paint(); }));
  });
}

}  // namespace
}  // namespace calque::test
