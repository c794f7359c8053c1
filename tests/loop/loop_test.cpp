#include <calque/loop.hpp>
#include <chrono>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "loop/fake_clock.hpp"
#include "loop/pacer.hpp"
#include "support/errors.hpp"

namespace calque::test {
namespace {

/// A loop on a fake clock, and what its last step did.
struct Timed {
  explicit Timed(const LoopOptions& options = {}) : loop(options, fake.clock()) {}

  /// Steps `seconds` from now, and returns the number of updates.
  int step(double seconds = 0, Size size = {8, 8}) {
    fake.time += seconds;
    int updates = 0;
    const auto update = [&](const Tick& next) {
      tick = next;
      ++updates;
    };
    frame = loop.step(size, update, [&](Frame&, double part) { alpha = part; });
    return updates;
  }

  /// Steps, works and waits until `seconds` have passed, and returns the number of steps.
  int play(double seconds, double work = 0) {
    int steps = 0;
    for (const double end = fake.time + seconds - 1e-9; fake.time < end; ++steps) {
      step();
      fake.time += work;
      loop.wait();
    }
    return steps;
  }

  FakeClock fake;
  Loop loop;
  Tick tick;
  double alpha = -1;
  Frame frame;
};

TEST(Loop, TheFirstFrameShowsOneUpdate) {
  Timed timed({.updates_per_second = 50});
  EXPECT_EQ(timed.step(3), 1);
  EXPECT_EQ(timed.tick.index, 0);
  EXPECT_EQ(timed.tick.time, 0);
  EXPECT_EQ(timed.tick.dt, 0.02);
  EXPECT_EQ(timed.frame.size(), (Size{8, 8}));
}

TEST(Loop, UpdatesAndFramesKeepTheirOwnRates) {
  for (const double updates : {10, 50, 60, 144, 1000}) {
    for (const double frames : {5.0, 30.0, 59.94, 60.0, 144.0}) {
      Timed timed({.updates_per_second = updates, .frames_per_second = frames});
      EXPECT_NEAR(timed.play(10, 0.004), 10 * frames, 1);
      timed.step();
      const double seconds = timed.fake.time - FakeClock().time;
      EXPECT_NEAR(static_cast<double>(timed.tick.index), seconds * updates, 1.01)
          << updates << " updates, " << frames << " frames";
    }
  }
}

TEST(Loop, AlphaMovesEvenlyBetweenUpdates) {
  Timed timed({.updates_per_second = 10, .frames_per_second = 40});
  for (int i = 0; i < 12; ++i) {
    EXPECT_EQ(timed.step(), i % 4 == 0 ? 1 : 0);
    EXPECT_NEAR(timed.alpha, i % 4 / 4.0, 1e-4);
    EXPECT_NEAR(timed.frame.time(), i / 40.0, 1e-5);
    timed.loop.wait();
  }
}

TEST(Loop, JitteryFramesGetOneUpdateEach) {
  for (unsigned seed = 1; seed <= 10; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> jitter(-0.001, 0.001);
    Timed timed;
    timed.step();
    double late = 0;
    for (int i = 0; i < 3600; ++i) {
      const double before = std::exchange(late, jitter(random) / 2);
      ASSERT_EQ(timed.step(1 / 60.0 + late - before), 1) << "seed " << seed << ", frame " << i;
    }
  }
}

TEST(Loop, JitterThatAddsUpIsSettledAndDriftStaysBounded) {
  for (unsigned seed = 1; seed <= 10; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> length(0.01567, 0.01767);
    Timed timed;
    timed.step();
    const double start = timed.fake.time;
    int uneven = 0;
    for (int i = 0; i < 3600; ++i) {
      uneven += timed.step(length(random)) != 1 ? 1 : 0;
      ASSERT_NEAR(timed.tick.time, timed.fake.time - start, 2 / 60.0);
    }
    EXPECT_LE(uneven, 18) << "seed " << seed;
  }
}

TEST(Loop, GameTimeNeverRunsBackwards) {
  std::mt19937 random(5);
  Timed timed;
  double last = 0;
  for (int i = 0; i < 5000; ++i) {
    const auto pick = static_cast<double>(random() % 1000);
    timed.step(i % 50 < 40 ? 0.015 + pick * 2e-6 : pick * 4e-5);
    ASSERT_GE(timed.frame.time(), last - 1e-6) << "frame " << i;
    last = timed.frame.time();
  }
}

TEST(Loop, ASleepThatOvershootsCostsNoFrames) {
  Timed timed;
  timed.fake.overshoot = 0.001;
  EXPECT_NEAR(timed.play(10, 0.004), 600, 1);
  EXPECT_EQ(timed.loop.stats().skipped_frames, 0);
}

TEST(Loop, CatchingUpAfterAStallIsCapped) {
  Timed timed;
  timed.step();
  timed.fake.time += 2;
  timed.loop.wait();
  EXPECT_EQ(timed.step(), 5);
  EXPECT_EQ(timed.loop.stats().skipped_updates, 115);
  EXPECT_NEAR(static_cast<double>(timed.loop.stats().skipped_frames), 119, 1);
  timed.loop.wait();
  EXPECT_NEAR(timed.play(1), 60, 1);  // No burst of frames follows.
  EXPECT_NEAR(static_cast<double>(timed.tick.index), 65, 1);
}

TEST(Loop, WithNothingToPaintItStillUpdatesAndSleeps) {
  Timed timed({.frames_per_second = 0});
  for (int i = 0; i < 60; ++i) {
    EXPECT_EQ(timed.step(0, {}), 1);
    timed.loop.wait(true);
  }
  EXPECT_EQ(timed.alpha, -1);
  EXPECT_EQ(timed.fake.sleeps, 60);
  EXPECT_EQ(timed.loop.stats().frames, 0);
}

TEST(Loop, WithNoCapItNeverSleeps) {
  Timed timed({.frames_per_second = 0});
  EXPECT_NEAR(timed.play(1, 0.001), 1000, 1);
  EXPECT_EQ(timed.fake.sleeps, 0);
}

TEST(Loop, WithVsyncNoRefreshIsMissed) {
  for (const double hertz : {59.94, 60.0, 60.05}) {
    Timed timed;
    const double start = timed.fake.time;
    for (int refresh = 1; refresh <= 5000; ++refresh) {
      timed.step();
      const double next = std::ceil((timed.fake.time + 0.012 - start) * hertz);
      ASSERT_EQ(next, refresh) << hertz << " Hz";
      timed.fake.time = start + next / hertz;
      timed.loop.wait(true);
    }
  }
}

TEST(Loop, AVsyncThatDoesNotWaitIsStillCapped) {
  Timed timed;
  for (int i = 0; i < 60; ++i) {
    timed.step();
    timed.loop.wait(true);
  }
  EXPECT_NEAR(timed.fake.time - FakeClock().time, 1, 1e-6);
}

TEST(Loop, PausedUpdatesHaveNoLength) {
  Timed timed;
  timed.play(1);
  timed.loop.set_paused(true);
  timed.play(0.5);
  const double frozen = timed.frame.time();
  timed.play(0.5);
  EXPECT_TRUE(timed.tick.paused);
  EXPECT_EQ(timed.tick.dt, 0);
  EXPECT_EQ(timed.tick.index, 119);
  EXPECT_EQ(timed.frame.time(), frozen);

  timed.loop.set_paused(false);
  EXPECT_EQ(timed.step(), 1);
  EXPECT_NEAR(timed.tick.time, 1, 1e-9);
}

TEST(Loop, TheTimeScaleChangesHowOftenUpdatesCome) {
  for (const double scale : {0.25, 0.5, 2.0, 10.0}) {
    Timed timed;
    timed.loop.set_time_scale(scale);
    timed.play(4);
    timed.step();
    EXPECT_EQ(timed.tick.dt, 1 / 60.0);
    EXPECT_NEAR(timed.loop.time(), 4 * scale, 1e-3);
  }
}

TEST(Loop, StatisticsTellRatesAndTimes) {
  Timed timed({.updates_per_second = 100, .frames_per_second = 50});
  timed.play(5, 0.004);
  LoopStats stats = timed.loop.stats();
  EXPECT_NEAR(stats.frames_per_second, 50, 0.01);
  EXPECT_NEAR(stats.updates_per_second, 100, 0.01);
  EXPECT_NEAR(stats.frame_seconds, 0.02, 1e-5);
  EXPECT_NEAR(stats.work_seconds, 0.004, 1e-5);
  EXPECT_EQ(stats.frames, 250);
  EXPECT_EQ(stats.recent_frame_seconds.size(), 120U);

  timed.step(0.03);
  stats = timed.loop.stats();
  EXPECT_NEAR(stats.worst_frame_seconds, 0.05, 1e-5);
  EXPECT_EQ(stats.recent_frame_seconds.back(), stats.worst_frame_seconds);
}

TEST(Loop, TheSystemsSleepNeverEndsEarly) {
  const auto start = std::chrono::steady_clock::now();
  Loop loop({.frames_per_second = 1000});
  for (int i = 0; i < 10; ++i) {
    loop.step({1, 1}, {}, {});
    loop.wait();
  }
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(10));
}

TEST(Loop, MistakesAreNamed) {
  constexpr ErrorCode code = ErrorCode::invalid_argument;
  EXPECT_TRUE(fails_with(code, "updates_per_second", [] { Loop({.updates_per_second = 0}); }));
  EXPECT_TRUE(fails_with(code, "updates_per_second", [] { Loop({.updates_per_second = NAN}); }));
  EXPECT_TRUE(fails_with(code, "frames_per_second", [] { Loop({.frames_per_second = -1}); }));
  EXPECT_TRUE(fails_with(code, "time scale", [] { Loop().set_time_scale(-1); }));
  EXPECT_TRUE(fails_with(code, "sleep_until", [] { Loop({}, {.now = [] { return 0.0; }}); }));
}

TEST(MovedFrom, ALoopThrowsUntilItIsAssigned) {
  Loop loop;
  const Loop taken = std::move(loop);
  // NOLINTBEGIN(bugprone-use-after-move)
  for (const std::function<void()>& call : std::vector<std::function<void()>>{
           [&] { loop.step({1, 1}, {}, {}); }, [&] { loop.wait(); }, [&] { loop.input(); },
           [&] { loop.time(); }, [&] { loop.set_paused(true); }, [&] { loop.stats(); }}) {
    EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "moved from", call));
  }
  // NOLINTEND(bugprone-use-after-move)
  loop = Loop();
  EXPECT_EQ(loop.time(), 0);
}

/// How many refreshes of a display each of 600 frames takes, under a cap.
std::vector<int> refreshes_per_frame(double hertz, double cap) {
  FakeClock fake;
  detail::Pacer pacer;
  pacer.start(fake.time);
  std::vector<int> counts(600);
  for (int& count : counts) {
    pacer.wait_for_refreshes(fake.clock(), cap == 0 ? 0 : 1 / cap, [&] {
      fake.time += 1 / hertz;
      ++count;
    });
  }
  return counts;
}

TEST(PacingByTheDisplay, TakesEveryRefreshOfADisplayThatIsCloseToTheCap) {
  for (const double hertz : {50.0, 59.94, 60.0, 60.3}) {
    EXPECT_EQ(refreshes_per_frame(hertz, 60), std::vector<int>(600, 1)) << hertz;
  }
  EXPECT_EQ(refreshes_per_frame(120, 60), std::vector<int>(600, 2));
  EXPECT_EQ(refreshes_per_frame(144, 0), std::vector<int>(600, 1));
}

TEST(PacingByTheDisplay, HoldsTheCapOnAFasterDisplay) {
  for (const double hertz : {75, 90, 144, 240}) {
    const std::vector<int> counts = refreshes_per_frame(hertz, 60);
    EXPECT_NEAR(std::accumulate(counts.begin(), counts.end(), 0) / hertz, 10, 0.11) << hertz;
  }
}

}  // namespace
}  // namespace calque::test
