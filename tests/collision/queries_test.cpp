#include <calque/log.hpp>
#include <cmath>

#include "collision/level.hpp"

namespace calque::test {
namespace {

TEST(Contacts, ASlideSaysWhatStoppedItAndFromWhichSide) {
  Map map = level({"...", "###"});
  const MapObject door = map.add_object("Things", {.name = "gate",
                                                   .class_name = "door",
                                                   .shape = {.box = {30, 0, 4, 16}},
                                                   .properties = flags({"solid", "locked"})});
  const Slide slide = map.move_and_slide({19, 2, 10, 14}, {3, 3}, {.contacts = true});
  ASSERT_EQ(slide.contacts.size(), 2U);
  const Collider& first = slide.contacts[0].collider;
  EXPECT_EQ(first.object + " " + first.name + " " + first.class_name, door.id + " gate door");
  EXPECT_TRUE(first.properties["locked"].as_bool());
  EXPECT_EQ(slide.contacts[0].normal, (Point{-1, 0}));
  EXPECT_EQ(slide.contacts[1].collider.cell, (GridPoint{1, 1}));
  EXPECT_EQ(slide.contacts[1].normal, (Point{0, -1}));
  EXPECT_TRUE(map.move_and_slide({19, 2, 10, 14}, {3, 3}).contacts.empty());
}

TEST(Contacts, ASlopeGivesItsOwnNormalOnce) {
  const Slide slide =
      level({"./", "##"})
          .move_and_slide({20, 6, 2, 4}, {6, 3}, {.max_slope = 46, .contacts = true});
  ASSERT_EQ(slide.contacts.size(), 1U);
  EXPECT_EQ(slide.contacts[0].normal, (Point{-std::sqrt(0.5), -std::sqrt(0.5)}));
}

TEST(Sensors, TheyReportABoxAtAnySpeedAndDoNotBlockIt) {
  const Map map = level({"..~.r...#"});
  const CollisionOptions options{.sensors = {"rock"}, .contacts = true};
  const Slide slide = map.move_and_slide({0, 4, 8, 8}, {5000, 0}, options);
  EXPECT_EQ(slide.box.right(), 128);
  ASSERT_EQ(slide.sensors.size(), 2U);
  EXPECT_EQ(slide.sensors[0].class_name + slide.sensors[1].class_name, "waterrock");
  EXPECT_EQ(map.sensors({30, 4, 8, 8}).at(0).shape.box, (Box{32, 0, 16, 16}));
  EXPECT_TRUE(map.sensors({24, 4, 8, 8}).empty());
  EXPECT_TRUE(map.colliders({30, 4, 8, 8}).empty());
  EXPECT_FALSE(map.cast_ray({0, 8}, {100, 0}, options));
}

TEST(Casts, ARayEndsOnTheFirstSurface) {
  const Map map = level({"../#", "####"});
  const Map::Hit slope = map.cast_ray({0, 4}, {88, 0}).value();
  EXPECT_EQ(slope.point, (Point{44, 4}));
  EXPECT_EQ(slope.fraction, 0.5);
  EXPECT_EQ(slope.normal, (Point{-std::sqrt(0.5), -std::sqrt(0.5)}));
  EXPECT_EQ(slope.collider.cell, (GridPoint{2, 0}));
  EXPECT_FALSE(map.cast_ray({0, 4}, {43, 0}));
  EXPECT_FALSE(map.cast_ray({8, 16}, {0, -50}));
  EXPECT_EQ(map.cast_ray({8, 20}, {0, -50}).value().fraction, 0);
  EXPECT_EQ(map.cast_ray({46, 14}, {0, -50}).value().normal, (Point{0, 1}));
  EXPECT_FALSE(map.cast_ray({40, 8}, {-9, -9}));
  EXPECT_EQ(map.cast_ray({8, 8}, {-99, 0}, {.edges = true}).value().collider.layer, -1);
}

TEST(Casts, NoRaySlipsThroughASeamOrBetweenTwoCorners) {
  const Map floor = level({"...", "###"});
  for (const Point from : {Point{16, 0}, {0, 0}, {32, 0}}) {
    const Map::Hit hit = floor.cast_ray(from, (Point{16, 16} - from) * 3).value();
    EXPECT_EQ(hit.point, (Point{16, 16}));
    EXPECT_EQ(hit.normal, (Point{0, -1}));
  }
  EXPECT_EQ(level({".#", "#."}).cast_ray({0, 0}, {32, 32}).value().point, (Point{16, 16}));
}

TEST(Casts, ABoxStopsFlushAndDoesNotSlide) {
  const Map map = level({"...#", "####"});
  const Map::Hit floor = map.cast_box({0, -4, 8, 8}, {24, 24}).value();
  EXPECT_EQ(floor.box, (Box{12, 8, 8, 8}));
  EXPECT_EQ(floor.normal, (Point{0, -1}));
  EXPECT_EQ(map.cast_box(floor.box, {99, 0}).value().box, (Box{40, 8, 8, 8}));
  EXPECT_FALSE(map.cast_box(floor.box, {0, -99}));
}

TEST(Casts, APlatformIsHitOnlyFromAbove) {
  const Map map = level({".", "-"});
  EXPECT_EQ(map.cast_ray({8, 0}, {0, 99}).value().point.y, 16);
  EXPECT_FALSE(map.cast_ray({8, 0}, {0, 99}, {.drop_through = true}));
  EXPECT_FALSE(map.cast_ray({8, 40}, {0, -99}));
  EXPECT_FALSE(map.cast_box({-20, 14, 8, 8}, {99, 0}));
}

// Were these to cost the area that they cross, they would not end.
TEST(GreatDistances, TheyCostWhatIsThere) {
  constexpr int way = 1 << 29;
  Map map = level({});
  for (int i = -100; i < 100; ++i)
    map.set_cell({i * 100'000, -i * 100'000 + 50'000}, "Ground", tile_for('#'));
  map.set_cell({way / 32, way / 32}, "Ground", tile_for('#'));
  map.set_cell({way / 32, 0}, "Ground", tile_for('#'));
  for (int i = 0; i < 20; ++i) {
    for (const CollisionOptions& options :
         {CollisionOptions{}, {.max_slope = 46, .contacts = true}}) {
      EXPECT_EQ(map.move_and_slide({0, i * 0.5, 1, 1}, {way, 0}, options).box.right(), way / 2);
      EXPECT_EQ(map.move_and_slide({0, 0, 1, 1}, {-way, -way}, options).box,
                (Box{-way, -way, 1, 1}));
    }
    EXPECT_EQ(map.cast_ray({0, 1}, {way, way}).value().point, (Point{way / 2, way / 2 + 1}));
    EXPECT_EQ(map.colliders({-way, -way, way * 2, way * 2}).size(), 202U);
  }
}

TEST(Names, ATileWithNoShapesMayGiveAPolygonInAProperty) {
  std::vector<std::string> warnings;
  const LogHook old = set_log_hook([&](std::string_view line) { warnings.emplace_back(line); });
  const auto solids_with = [](const std::string& text) {
    Map map = level({"r."});
    map.set_cell({1, 0}, "Ground", Cell(tile_for('r').id, Flip::horizontal));
    Tileset tiles = map.tilesets()[0].tiles;
    TileInfo info;
    info.properties.set("collision_polygon", text);
    tiles.set_tile_info(tile_for('r').id, info);
    map.set_tileset(0, tiles);
    return map.colliders(map.bounds());
  };
  for (const char* text : {"0,16 16,8 16,16", " 0 16, 16 8,  16.0 16"}) {
    EXPECT_EQ(solids_with(text).at(1).shape.outline(),
              (std::vector<Point>{{32, 16}, {16, 8}, {16, 16}}));
  }
  for (const char* text : {"0,16 16,0", "0,16 16,0 16,16 4", "0,16 16,0 16,x", "0,0 1,1 2,1e99"}) {
    EXPECT_TRUE(solids_with(text).empty());
  }
  set_log_hook(old);
  EXPECT_EQ(warnings.size(), 4U);
}

TEST(Names, OneThatMatchesNothingIsWarnedOfOnceWithTheNearest) {
  std::vector<std::string> warnings;
  const LogHook old = set_log_hook([&](std::string_view line) { warnings.emplace_back(line); });
  const Map map = level({"r"});
  map.colliders({}, {.solid = {"Ground", "rock"}, .sensors = {"water"}});
  for (int i = 0; i < 3; ++i) map.move_and_slide({}, {1, 1}, {.solid = {"ground"}});
  map.colliders({}, {.solid = {"ground"}, .one_way = {"rocks"}});
  set_log_hook(old);
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_NE(warnings[0].find("did you mean \"Ground\""), std::string::npos) << warnings[0];
  EXPECT_NE(warnings[1].find(".one_way"), std::string::npos) << warnings[1];
}

}  // namespace
}  // namespace calque::test
