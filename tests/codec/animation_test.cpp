#include <calque/animation.hpp>
#include <calque/cpu_renderer.hpp>
#include <calque/sprite_layer.hpp>
#include <cmath>
#include <random>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

using Indices = std::vector<std::size_t>;

/// Red for 0.1 s, green for 0.2 s and blue for 0.3 s.
Animation three_colors(Playback playback) {
  return Animation({{plain({1, 1}, red), {}, 0.1},
                    {plain({1, 1}, green), {}, 0.2},
                    {plain({1, 1}, blue), {}, 0.3}},
                   playback);
}

TEST(AnimationQueries, GiveThePoseThatASpriteShowsAtAnySpeed) {
  CpuRenderer cpu({.threads = 1});
  for (const Playback playback : {Playback::loop, Playback::once, Playback::ping_pong}) {
    for (const double speed : {1.0, 2.0, 0.3, 0.0}) {
      const Animation animation = three_colors(playback).at_speed(speed);
      SpriteLayer layer;
      layer.set_sprite_count(1);
      layer.set_sprite_location(0, {0, 0, 1, 1});
      layer.set_sprite_animation(0, animation, 1);
      for (int step = -2; step < 50; ++step) {
        Frame frame({1, 1});
        frame.set_time(1 + step * 0.05);
        frame.draw(layer);
        ASSERT_EQ(cpu.render(frame).pixel(0, 0), animation.pose_at(step * 0.05).image.pixel(0, 0));
      }
    }
  }
}

TEST(AnimationQueries, GiveThePosesIndex) {
  const auto at_times = [](const Animation& animation) {
    Indices indices;
    for (const double time : {-1.0, 0.1, 0.15, 0.5, 0.65, 0.85})
      indices.push_back(animation.pose_index_at(time));
    return indices;
  };
  EXPECT_EQ(at_times(three_colors(Playback::loop)), (Indices{0, 0, 1, 2, 0, 1}));
  EXPECT_EQ(at_times(three_colors(Playback::once)), (Indices{0, 0, 1, 2, 2, 2}));
  EXPECT_EQ(at_times(three_colors(Playback::ping_pong)), (Indices{0, 0, 1, 2, 1, 0}));
  EXPECT_EQ(at_times(three_colors(Playback::loop).at_speed(2)), (Indices{0, 1, 1, 2, 0, 2}));
}

TEST(AnimationQueries, SayWhenAClipHasEnded) {
  const Animation once = three_colors(Playback::once);
  for (const double speed : {1.0, 2.0, 0.7, 7.0}) {
    const Animation clip = once.at_speed(speed);
    EXPECT_DOUBLE_EQ(clip.duration(), 0.6 / speed);
    EXPECT_FALSE(clip.has_ended(clip.duration() - 0.001));
    EXPECT_TRUE(clip.has_ended(clip.duration()));
  }
  EXPECT_FALSE(once.at_speed(0).has_ended(1e6));
  EXPECT_FALSE(three_colors(Playback::loop).has_ended(1e6));
}

TEST(AnimationQueries, ListThePosesThatBegan) {
  EXPECT_EQ(three_colors(Playback::loop).poses_begun(0, 0.01), Indices{0});
  EXPECT_EQ(three_colors(Playback::loop).poses_begun(0.05, 0.75), (Indices{1, 2, 0, 1}));
  EXPECT_EQ(three_colors(Playback::once).poses_begun(-5, 50), (Indices{0, 1, 2}));
  EXPECT_EQ(three_colors(Playback::ping_pong).poses_begun(0, 0.85), (Indices{0, 1, 2, 1, 0}));
  EXPECT_EQ(three_colors(Playback::loop).poses_begun(0.5, 0.05), Indices{});
  EXPECT_EQ(three_colors(Playback::loop).at_speed(0).poses_begun(0, 9), Indices{0});
  EXPECT_EQ(Animation({{.seconds = 1}, {.seconds = 0}, {.seconds = 1}}).poses_begun(0.5, 1.5),
            (Indices{1, 2}));
  EXPECT_TRUE(fails_with(ErrorCode::limit, "poses begin",
                         [] { three_colors(Playback::loop).poses_begun(0, 1e9); }));
}

TEST(AnimationQueries, ReportEachPoseOnceHoweverTimeIsCut) {
  std::mt19937 random(7);
  for (const Playback playback : {Playback::loop, Playback::once, Playback::ping_pong}) {
    const Animation animation = three_colors(playback).at_speed(1.5);
    Indices pieces;
    double now = 0;
    while (now < 10) {
      const double before = std::exchange(now, now + static_cast<double>(1 + random() % 12) / 60);
      for (const std::size_t index : animation.poses_begun(before, now)) pieces.push_back(index);
      ASSERT_EQ(pieces.back(), animation.pose_index_at(now));
    }
    EXPECT_EQ(pieces, animation.poses_begun(0, now));
  }
}

TEST(AnimationSpeed, SharesThePosesAndOutlivesTheOriginal) {
  Animation animation = three_colors(Playback::loop);
  const Pose* poses = animation.poses().data();
  animation = animation.at_speed(4).at_speed(0.5);
  EXPECT_EQ(animation.poses().data(), poses);
  EXPECT_EQ(animation.speed(), 0.5);
  EXPECT_EQ(animation.pose_at(0.3).image.pixel(0, 0), green);
  EXPECT_EQ(animation.at_speed(1e300).pose_index_at(-1e9), 0);
  for (const double speed : {-1.0, std::nan("")}) {
    EXPECT_TRUE(
        fails_with(ErrorCode::invalid_argument, "speed", [&] { animation.at_speed(speed); }));
  }
}

TEST(AnimationQueries, WorkOnAnEmptyOrMovedFromAnimation) {
  const Animation none;
  EXPECT_TRUE(none.pose_at(1).image.empty());
  EXPECT_TRUE(none.at_speed(2).has_ended(0));
  EXPECT_TRUE(none.poses_begun(0, 1).empty());

  Animation moved = three_colors(Playback::loop);
  const Animation taken = static_cast<Animation&&>(moved);
  EXPECT_EQ(moved.pose_index_at(0.15), taken.pose_index_at(0.15));
}

}  // namespace
}  // namespace calque::test
