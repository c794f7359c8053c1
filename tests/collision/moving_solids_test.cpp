#include "collision/level.hpp"

namespace calque::test {
namespace {

TEST(MovingSolids, ALiftCarriesWhatStandsOnItInEveryDirection) {
  for (const auto& properties : {std::vector<std::string>{"solid"}, {"solid", "one_way"}}) {
    Map map = level({});
    MapObject lift = add_box(map, {0, 0, 32, 8}, properties);
    Box rider{4, -14, 10, 14};
    Box bystander{200, -14, 10, 14};
    for (const Point by : {Point{3, 0}, {0, -40}, {0, 90}, {-0.3, 0.7}, {-50, -0.01}}) {
      const auto pushes = map.move_solid(lift, by, {&rider, &bystander}, {.max_slope = 46});
      EXPECT_TRUE(pushes[0].carried && !pushes[0].crushed && !pushes[1].carried);
      EXPECT_EQ(rider.position(), lift.shape.box.position() + (Point{4, -14}));
      EXPECT_TRUE(map.move_and_slide(rider, {0, 1}).bottom);
    }
    EXPECT_EQ(bystander, (Box{200, -14, 10, 14}));
    EXPECT_EQ(map.objects().at(0).shape.box, lift.shape.box);
  }
}

TEST(MovingSolids, AWallScrapesARiderOffAndAFloorCatchesIt) {
  Map map = level({"..#", "...", "###"});
  MapObject lift = add_box(map, {0, 16, 32, 8});
  Box rider{12, 2, 10, 14};
  EXPECT_FALSE(map.move_solid(lift, {15, 0}, {&rider})[0].crushed);
  EXPECT_EQ(rider, (Box{22, 2, 10, 14}));
  map.move_solid(lift, {0, 50}, {&rider});
  EXPECT_EQ(rider.bottom(), 32);
}

TEST(MovingSolids, ABlockPushesAtAnySpeedAndCrushesAgainstAWall) {
  Map map = level({"......#", "#######"});
  MapObject block = add_box(map, {0, 0, 8, 16});
  Box actor{20, 2, 10, 14};
  EXPECT_FALSE(map.move_solid(block, {12, 0}, {&actor})[0].pushed);
  Map::Push push = map.move_solid(block, {60, 0}, {&actor})[0];
  EXPECT_TRUE(push.pushed && !push.carried && !push.crushed);
  EXPECT_EQ(actor, (Box{80, 2, 10, 14}));
  push = map.move_solid(block, {7, 0}, {&actor})[0];
  EXPECT_TRUE(push.crushed);
  EXPECT_EQ(actor.right(), 96);
}

TEST(MovingSolids, ABlockPushesAnActorUpASlope) {
  Map map = level({"....", "../#", "####"});
  MapObject block = add_box(map, {0, 0, 8, 32});
  Box actor{8, 18, 10, 14};
  EXPECT_FALSE(map.move_solid(block, {22, 0}, {&actor}, {.max_slope = 46})[0].crushed);
  EXPECT_EQ(actor, (Box{30, 10, 10, 14}));
}

TEST(MovingSolids, ARisingPlatformPicksAnActorUpAndASinkingOnePassesIt) {
  Map map = level({});
  MapObject platform = add_box(map, {0, -10, 32, 4}, {"solid", "one_way"});
  Box actor{4, 0, 10, 14};
  map.move_solid(platform, {0, 40}, {&actor});
  EXPECT_EQ(actor.y, 0);
  map.move_solid(platform, {0, -40}, {&actor});
  EXPECT_EQ(actor.bottom(), -10);
}

TEST(MovingSolids, SeenFromAboveNothingRides) {
  Map map = level({});
  MapObject cart = add_box(map, {0, 0, 32, 8});
  Box actor{4, -14, 10, 14};
  EXPECT_FALSE(map.move_solid(cart, {5, 5}, {&actor}, {.carry = false})[0].carried);
  EXPECT_EQ(actor, (Box{4, -14, 10, 14}));
}

TEST(MovingSolids, AnObjectThatMovesItselfIgnoresItself) {
  Map map = level({"...", "###"});
  const MapObject crate = add_box(map, {0, -20, 8, 8});
  const Slide fall =
      map.move_and_slide(crate.shape.box, {0, 99}, {.max_slope = 46, .ignore = crate.id});
  EXPECT_EQ(fall.box, (Box{0, 8, 8, 8}));
  EXPECT_TRUE(map.colliders(crate.shape.box, {.ignore = crate.id}).empty());
}

TEST(MovingSolids, AMistakeIsNamedAndMovesNothing) {
  Map map = level({});
  MapObject lift = add_box(map, {0, 0, 32, 8});
  Box rider{4, -14, 10, 14};
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "null",
                         [&] { map.move_solid(lift, {1, 0}, {&rider, nullptr}); }));
  EXPECT_EQ(rider.x, 4);
  EXPECT_EQ(map.objects().at(0).shape.box.x, 0);
  map.remove_object(lift);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "no object with the id",
                         [&] { map.move_solid(lift, {1, 0}, {&rider}); }));
}

}  // namespace
}  // namespace calque::test
