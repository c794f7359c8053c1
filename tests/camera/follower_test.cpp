#include <calque/follower.hpp>
#include <cmath>
#include <random>
#include <utility>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

constexpr Rect view{0, 0, 320, 180};
constexpr double dt = 1.0 / 60;

Point subject_on_screen(const Follower& follower, double alpha = 1) {
  return follower.camera(view, alpha).to_screen(follower.subject(alpha));
}

TEST(Follower, AHeroWithNoLagStandsStillOnTheScreen) {
  for (const double zoom : {0.4, 1.0, 1.075, 2.3, 3.0, 128.0}) {
    Follower follower({-40, 7}, {.zoom = zoom});
    for (int i = 1; i < 100; ++i) {
      follower.update({-40 + 1.3 * i, 7 - 0.7 * i}, dt);
      for (const double alpha : {0.0, 0.3, 0.77, 1.0}) {
        ASSERT_EQ(subject_on_screen(follower, alpha), (Point{160, 90})) << zoom << " " << i;
      }
    }
  }
}

TEST(Follower, TheWorldStandsStillInsideTheDeadZone) {
  Follower follower({100, 100}, {.zoom = 2, .dead_zone = {40, 20}});
  const Camera start = follower.camera(view);
  for (const Point subject : {Point{119.7, 91}, Point{80, 110}, Point{103.3, 99.1}}) {
    follower.update(subject, dt);
    EXPECT_EQ(follower.camera(view, 0.5), start);
  }
  follower.update({150, 100}, dt);
  EXPECT_EQ(follower.camera(view).target, (Point{130, 100}));
}

TEST(Follower, SmoothingDoesNotDependOnTheUpdateRate) {
  for (const int rate : {10, 60, 240}) {
    Follower follower({}, {.smoothing = 0.5});
    for (int i = 0; i < rate / 2; ++i) follower.update({1000, 0}, 1.0 / rate);
    EXPECT_EQ(follower.camera(view).target.x, 632) << rate;
    for (int i = 0; i < rate * 9; ++i) follower.update({1000, 0}, 1.0 / rate);
    EXPECT_EQ(follower.camera(view).target.x, 1000) << rate;
  }
}

TEST(Follower, NothingStepsBackAndForthWhileAHeroWalksOn) {
  std::mt19937 random(3);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int round = 0; round < 300; ++round) {
    Point hero{between(-50, 50), 0};
    const Coord speed = between(0.05, 4);
    Follower follower(hero, {.zoom = round % 3 == 0 ? 1 : between(0.5, 4),
                             .dead_zone = {round % 4 * 7, 0},
                             .smoothing = round % 5 * 0.06});
    Coord hero_x = subject_on_screen(follower).x;
    Coord world_x = follower.camera(view).to_screen({}).x;
    for (int i = 0; i < 200; ++i) {
      follower.update(hero += {speed, 0}, dt);
      for (const double alpha : {0.2, 0.5, 0.9}) {
        const Coord before = std::exchange(hero_x, subject_on_screen(follower, alpha).x);
        ASSERT_GE(hero_x, before) << "round " << round << ", update " << i;
        const Coord world_before =
            std::exchange(world_x, follower.camera(view, alpha).to_screen({}).x);
        ASSERT_LE(world_x, world_before) << "round " << round << ", update " << i;
      }
    }
  }
}

TEST(Follower, RoundingNeverAddsUp) {
  std::mt19937 random(5);
  std::uniform_real_distribution step(-2.0, 2.0);
  Follower follower({}, {.zoom = 2.3, .dead_zone = {10, 10}});
  Point hero;
  for (int i = 0; i < 20000; ++i) {
    follower.update(hero += {step(random), step(random)}, dt);
    ASSERT_NEAR(subject_on_screen(follower).x.pixels(), 160, 5 * 2.3 + 2) << i;
  }
}

TEST(Follower, TheViewStaysInsideTheBoundsOrIsCentredOnThem) {
  const FollowerOptions options{.zoom = 2, .bounds = Box{-16, 0, 416, 50}};
  const Rect odd_view{10, 20, 321, 180};
  EXPECT_EQ(Follower({-99, 0}, options).camera(odd_view).to_screen({-16, 25}), (Point{10, 110}));
  EXPECT_EQ(Follower({399, 50}, options).camera(odd_view).to_screen({400, 25}), (Point{331, 110}));
}

TEST(Follower, AChangeOfZoomKeepsItsPlace) {
  Follower follower({500, 300});
  follower.set_options({.zoom = 4});
  EXPECT_EQ(follower.camera(view, 0.5), (Camera{{500, 300}, {160, 90}, 4}));
}

TEST(Follower, MistakesAreNamed) {
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "zoom", [] { Follower({}, {.zoom = 0}); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "smoothing",
                         [] { Follower({}, {.smoothing = NAN}); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "dead zone",
                         [] { Follower({}, {.dead_zone = {-1, 0}}); }));
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "seconds", [] { Follower().update({}, -1); }));
}

}  // namespace
}  // namespace calque::test
