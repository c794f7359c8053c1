#include <cmath>

#include "collision/level.hpp"

namespace calque::test {
namespace {

const CollisionOptions climbing{.max_slope = 46};

/// Moves a box many times, and expects it to be on the ground and in no solid after each.
Box walk(const Map& map, Box box, Point by, int times, const CollisionOptions& options) {
  for (int i = 0; i < times; ++i) {
    const Slide slide = map.move_and_slide(box, by, options);
    box = slide.box;
    EXPECT_TRUE(slide.bottom) << "in the air at " << box;
    EXPECT_FALSE(is_inside(map, box, options)) << box;
  }
  return box;
}

Map hill() {
  return level({".............",   //
                "...../##\\....",  //
                "...ab####\\...",  //
                "#############"});
}

TEST(Walking, ABoxClimbsOnlyWhatIsNoSteeperThanMaxSlope) {
  const Box start{10, 34, 10, 14};
  EXPECT_EQ(walk(hill(), start, {2, 1}, 45, {}).right(), 48);
  EXPECT_EQ(walk(hill(), start, {2, 1}, 45, {.max_slope = 26}).right().floor(), 48);
  EXPECT_EQ(walk(hill(), start, {2, 1}, 45, {.max_slope = 27}).right().floor(), 80);
  EXPECT_EQ(walk(hill(), start, {2, 1}, 45, {.max_slope = 45}), (Box{100, 2, 10, 14}));
}

TEST(Walking, ABoxClimbsToAWallWithOrWithoutGravityAndInOneMove) {
  const Map map = level({"......#", "......#", "...../#", "..../##", "#######"});
  const Box start{10, 50, 10, 14};
  const Box top{86, 18, 10, 14};
  for (const Point by : {Point{1, 0}, {0.7, 3}, {5, 0.25}, {500, 0}, {500, 500}}) {
    EXPECT_EQ(walk(map, start, by, 120, climbing), top) << by;
    EXPECT_EQ(walk(map, start, {by.x, 1}, 120, {}).right(), 64) << by;
  }
}

TEST(Walking, ABoxCrossesAHillAtItsFullSpeedWithoutHopping) {
  const Box left{10, 34, 10, 14};
  const Box right = left.moved({168, 0});
  for (const double gravity : {0.0, 0.25, 9.0}) {
    for (const double speed : {0.25, 1.0, 3.5, 12.0, 84.0}) {
      const int times = static_cast<int>(168 / speed);
      EXPECT_EQ(walk(hill(), left, {speed, gravity}, times, climbing), right) << speed;
      EXPECT_EQ(walk(hill(), right, {-speed, gravity}, times, climbing), left) << speed;
    }
  }
}

TEST(Walking, ABoxStandsStillOnASlopeAndJumpsOffIt) {
  const Box on_slope{78, 10, 10, 14};
  EXPECT_EQ(walk(hill(), on_slope, {0, 5}, 3, climbing), on_slope);
  const Slide jump = hill().move_and_slide(on_slope, {-1, -3}, climbing);
  EXPECT_EQ(jump.box, on_slope.moved({-1, -3}));
  EXPECT_FALSE(jump.bottom);
}

TEST(Walking, ABoxSlipsDownWhatIsTooSteepAndCannotStandOnIt) {
  const Map map = level({"...", "..!", "###"});
  const Box high{24, 10, 10, 14};
  const Slide slip = map.move_and_slide(high, {0, 4}, climbing);
  EXPECT_EQ(slip.box, high.moved({-1, 4}));
  EXPECT_FALSE(slip.bottom);
  const Box landed = map.move_and_slide(high, {0, 40}, climbing).box;
  EXPECT_EQ(landed, (Box{22, 18, 10, 14}));
  EXPECT_EQ(walk(map, landed, {2, 1}, 20, {.max_slope = 46, .step_height = 4}), landed);
}

TEST(Walking, ABoxStepsOverLowLedgesOnly) {
  const Map map = level({".......", ".._..#.", "#######"});
  const Box start{10, 18, 10, 14};
  EXPECT_EQ(walk(map, start, {2, 1}, 40, {.step_height = 2.5}).right(), 32);
  EXPECT_EQ(walk(map, start, {2, 1}, 10, {.step_height = 3}), (Box{30, 15, 10, 14}));
  EXPECT_EQ(walk(map, start, {2, 1}, 40, {.step_height = 3}), (Box{70, 18, 10, 14}));
  const Slide in_air = map.move_and_slide({22, 17, 10, 14}, {2, 0}, {.step_height = 3});
  EXPECT_TRUE(in_air.right);
}

TEST(Walking, ALowCeilingStopsAClimb) {
  const Map map = level({"####", "../#", "####"});
  const Slide slide = map.move_and_slide({10, 22, 10, 10}, {30, 1}, climbing);
  EXPECT_EQ(slide.box, (Box{28, 16, 10, 10}));
  EXPECT_TRUE(slide.right);
}

TEST(Walking, ABoxIsNotPulledDownACliff) {
  const Slide slide =
      level({"...", "#..", "###"}).move_and_slide({14, 2, 10, 14}, {4, 0.25}, climbing);
  EXPECT_EQ(slide.box, (Box{18, 2.25, 10, 14}));
  EXPECT_FALSE(slide.bottom);
}

TEST(OneWay, APlatformStopsOnlyAFall) {
  const Map map = level({"...", ".-.", "...", "###"});
  EXPECT_EQ(map.move_and_slide({18, 34, 10, 14}, {0, -34}).box.y, 0);
  EXPECT_EQ(map.move_and_slide({0, 10, 10, 14}, {36, 0}).box.x, 36);
  EXPECT_EQ(map.move_and_slide({18, 0, 10, 14}, {0, 1000}).box.bottom(), 16);
  EXPECT_EQ(map.move_and_slide({18, 3, 10, 14}, {0, 1000}).box.bottom(), 48);
  EXPECT_EQ(map.move_and_slide({18, 2.01, 10, 14}, {0, 1}).box.bottom(), 16);
  EXPECT_TRUE(map.colliders({16, 16, 4, 4}).at(0).one_way);
}

TEST(OneWay, ANameInTheOptionsMakesAPlatform) {
  const Map map = level({"...", ".r.", "..."});
  const CollisionOptions options{.one_way = {"rock"}};
  EXPECT_EQ(map.move_and_slide({18, 0, 10, 14}, {0, 40}, options).box.bottom(), 16);
  EXPECT_EQ(map.move_and_slide({18, 40, 10, 14}, {0, -40}, options).box.y, 0);
  EXPECT_EQ(map.move_and_slide({18, 0, 10, 14}, {0, 40}).box.y, 40);
}

TEST(OneWay, OneCallWithDropThroughIsEnoughToFallToTheNextFloor) {
  const Map map = level({"...", "---", "---", "###"});
  Box box{11, 2, 10, 14};
  for (const int floor : {32, 48, 48}) {
    box = map.move_and_slide(box, {0, 0.01}, {.max_slope = 46, .drop_through = true}).box;
    for (int i = 0; i < 20; ++i) box = map.move_and_slide(box, {0, 1}, climbing).box;
    EXPECT_EQ(box.bottom(), floor);
  }
}

TEST(OneWay, StairsAreClimbedFromTheirFootAndPassedFromBehind) {
  const Map map = level({"......", "...,--", "..,...", "######"});
  EXPECT_EQ(walk(map, {10, 34, 10, 14}, {2, 1}, 30, climbing), (Box{70, 2, 10, 14}));
  EXPECT_EQ(walk(map, {70, 2, 10, 14}, {-2, 1}, 30, climbing), (Box{10, 34, 10, 14}));
  EXPECT_EQ(walk(map, {70, 34, 10, 14}, {-2, 1}, 30, climbing), (Box{10, 34, 10, 14}));
}

TEST(PushOut, ABoxThatHasSunkIntoTheFloorIsLiftedByAnyWalkingOption) {
  const Map map = level({"...", "###"});
  const Box sunk{11, 2.01, 10, 14};
  for (const CollisionOptions& options :
       {climbing, {.step_height = 2}, {.one_way = {"rock"}}, {.push_out = true}}) {
    EXPECT_EQ(walk(map, sunk, {1, 5}, 1, options), (Box{12, 2, 10, 14}));
  }
  EXPECT_EQ(map.move_and_slide(sunk, {1, 5}).box, sunk.moved({1, 5}));
  EXPECT_EQ(map.move_and_slide(sunk, {1, 5}, {.max_slope = 46, .push_out = false}).box,
            sunk.moved({1, 5}));
}

TEST(PushOut, ABoxLeavesACornerOrASlopeByTheShortestWay) {
  const CollisionOptions options{.push_out = true};
  EXPECT_EQ(level({".#", "##"}).move_and_slide({7, 4, 10, 14}, {}, options).box,
            (Box{6, 2, 10, 14}));
  EXPECT_EQ(hill().move_and_slide({78, 11, 10, 14}, {}, options).box, (Box{78, 10, 10, 14}));
}

TEST(PushOut, ABuriedBoxIsNotThrownFar) {
  const Map map = level({"###", "###", "###"});
  EXPECT_EQ(map.move_and_slide({20, 20, 4, 4}, {}, {.push_out = true}).box, (Box{20, 20, 4, 4}));
}

TEST(Walking, OptionsOutOfRangeAreNamed) {
  const auto refuses = [](std::string_view words, const CollisionOptions& options) {
    return fails_with(ErrorCode::invalid_argument, words,
                      [&] { Map().move_and_slide({}, {}, options); });
  };
  EXPECT_TRUE(refuses("max_slope is 91", {.max_slope = 91}));
  EXPECT_TRUE(refuses("max_slope is -1", {.max_slope = -1}));
  EXPECT_TRUE(refuses("max_slope", {.max_slope = std::nan("")}));
  EXPECT_TRUE(refuses("step_height is -2", {.step_height = -2}));
}

}  // namespace
}  // namespace calque::test
