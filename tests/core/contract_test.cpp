// The arithmetic of docs/pixel-contract.md, written out as it stands there.
#include <cmath>
#include <set>
#include <unordered_set>

#include "core/animation_data.hpp"
#include "core/pixel.hpp"
#include "core/projection.hpp"
#include "reference/random_scene.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

TEST(Coord, RoundsToTheNearestStepWithHalvesUp) {
  EXPECT_EQ(Coord(1.3).steps(), 333);
  EXPECT_EQ(Coord(-1.3F).steps(), -333);
  EXPECT_EQ(Coord(0.5 / 256).steps(), 1);
  EXPECT_EQ(Coord(-0.5 / 256).steps(), 0);
  EXPECT_EQ(Coord(-2.5).floor(), -3);
  EXPECT_EQ(Coord(-2.5).round(), -2);
  EXPECT_EQ(Coord(-2.5).ceil(), -2);
}

TEST(Geometry, MeasuresGrowsAndConverts) {
  EXPECT_EQ(Point(-3, 4).length(), 5);
  EXPECT_EQ(Box(1, 2, 3, 4).grown(0.5), Box(0.5, 1.5, 4, 5));
  EXPECT_EQ(Rect(1, 2, 3, 4).to_box(), Box(1, 2, 3, 4));
}

TEST(Geometry, CellsAddUpAndServeAsKeys) {
  const GridPoint cell = GridPoint{3, 4} + GridPoint{1, -1} - GridPoint{2, 0};
  EXPECT_TRUE(Rect(2, 3, 1, 1).contains(cell));
  EXPECT_FALSE(Rect(0, 0, 2, 9).contains(cell));
  EXPECT_EQ((std::set<GridPoint>{cell, {2, 3}, {3, 2}}.size()), 2U);
  EXPECT_EQ((std::unordered_set<GridPoint>{cell, {2, 3}, {3, 2}}.size()), 2U);
}

TEST(PixelContract, MulIsExactlyRounded) {
  for (std::uint32_t a = 0; a < 256; ++a) {
    for (std::uint32_t b = 0; b < 256; ++b) {
      ASSERT_EQ(detail::mul(a, b), static_cast<std::uint32_t>(std::lround(a * b / 255.0)));
    }
  }
}

TEST(PixelContract, EdgesFollowTheFormula) {
  Dice dice(1);
  for (int i = 0; i < 20'000; ++i) {
    const double extent = dice.pick({100.0, 0x1p29});
    const double zoom = dice.pick({1.0, 2.3, 128.0, dice.real(0.001, 128)});
    const Coord target = dice.real(-extent, extent);
    const Coord offset = dice.real(-extent, extent);
    const Coord position = dice.real(-8e6, 8e6);
    const int anchor = dice.between(-2000, 2000);

    const auto edge = [z = std::llround(zoom * 65536)](Coord w) {
      return (w.steps() * z + (1 << 23)) >> 24;
    };
    const detail::Projection projection({{target, 0}, {anchor, 0}, zoom}, {offset, 0});
    ASSERT_EQ(projection.x.edge(position.steps()), edge(position + offset) - edge(target) + anchor);
  }
}

TEST(Camera, AClickGivesAPointInTheCellThatIsDrawnThere) {
  Dice dice(2);
  for (int i = 0; i < 5000; ++i) {
    const Camera camera{{dice.real(-999, 999), 0}, {dice.between(0, 99), 0}, dice.real(0.2, 9)};
    const int pixel = dice.between(0, 1999);
    const int cell = camera.to_world({pixel + 0.9, 0}).x.floor() >> 4;
    ASSERT_LE(camera.to_screen({cell * 16, 0}).x, pixel);
    ASSERT_GT(camera.to_screen({cell * 16 + 16, 0}).x, pixel);
  }
}

/// Which of three poses shows in the middle of each tenth of a second.
std::string poses_shown(Playback playback) {
  const Image strip = plain({3, 1}, red);
  const Animation animation(
      {{strip, {0, 0, 1, 1}, 0.1}, {strip, {1, 0, 1, 1}, 0.2}, {strip, {2, 0, 1, 1}, 0.1}},
      playback);
  std::string shown;
  for (detail::Micros time = 50'000; time < 1'000'000; time += 100'000) {
    shown += std::to_string(detail::Access::data(animation)->pose_at(time).source.x);
  }
  return shown;
}

TEST(Animation, LoopsEndsOrTurnsBack) {
  EXPECT_EQ(poses_shown(Playback::loop), "0112011201");
  EXPECT_EQ(poses_shown(Playback::once), "0112222222");
  EXPECT_EQ(poses_shown(Playback::ping_pong), "0112110112");
}

}  // namespace
}  // namespace calque::test
