#include <random>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

using Collision = MapFolder;
using Boxes = std::vector<Box>;

Boxes solid_boxes(const Map& map, const CollisionOptions& options = {},
                  const Box& area = {-99, -99, 200, 200}) {
  Boxes boxes;
  for (const Collider& one : map.colliders(area, options)) boxes.push_back(one.shape.bounds());
  return boxes;
}

std::string shaped_tile(const std::string& object) {
  return "<tile id='0'><objectgroup>" + object + "</objectgroup></tile>";
}

TEST_F(Collision, ATilesShapeFollowsItsFlipsAndItsObjectsSize) {
  const Map map = load(
      tmx(sheet_tileset(shaped_tile("<object width='1' height='2'/>")) +
          csv_layer("a", "1,2147483649,1610612737", "offsety='10'") +
          "<objectgroup><object id='5' gid='1' x='20' y='8' width='8' height='8'/></objectgroup>"));
  EXPECT_EQ(solid_boxes(map), (Boxes{{0, 10, 1, 2}, {7, 10, 1, 2}, {8, 13, 2, 1}, {20, 0, 2, 4}}));
  EXPECT_EQ(map.colliders({7, 10, 1, 1}).at(0).cell, (GridPoint{1, 0}));
  EXPECT_EQ(map.colliders({21, 1, 0, 0}).at(0).object, "5");
  EXPECT_EQ(solid_boxes(map, {}, {1, 10, 6, 4}), Boxes{});
}

TEST_F(Collision, AShapeIsFoundFarFromItsCell) {
  const Map map =
      load(tmx(sheet_tileset(shaped_tile("<object x='30' y='-20' width='2' height='2'/>")) +
               csv_layer("a", "1,0,0")));
  EXPECT_EQ(solid_boxes(map, {}, {31, -19, 1, 1}), (Boxes{{30, -20, 2, 2}}));
}

TEST_F(Collision, LayersTilesAndObjectsAreSolidByPropertyOrByName) {
  const Map map = load(tmx(sheet_tileset("<tile id='0'>" + property("solid", "bool", "true") +
                                         "</tile><tile id='1' type='rock'/>"
                                         "<tile id='2'>" +
                                         property("solid", "bool", "false") + "</tile>") +
                           csv_layer("a", "1,2,3") +
                           csv_layer("ghosts", "0,0,1", "", property("solid", "bool", "false")) +
                           "<objectgroup name='o' visible='0'><object type='rock' y='8' width='2' "
                           "height='2'/></objectgroup>"));
  const Box first{0, 0, 4, 4};
  const Box second{4, 0, 4, 4};
  const Box object{0, 8, 2, 2};
  EXPECT_EQ(solid_boxes(map), Boxes{first});
  EXPECT_EQ(solid_boxes(map, {.solid = {"rock"}}), (Boxes{first, second, object}));
  EXPECT_EQ(solid_boxes(map, {.solid = {"a"}}), (Boxes{first, second}));
  EXPECT_EQ(solid_boxes(map, {.solid = {"o"}}), (Boxes{first, object}));
}

TEST_F(Collision, ATerrainIsSolidInTheQuartersThatItMarks) {
  const Map map = load(
      tmx(sheet_tileset("<wangsets><wangset><wangcolor name='water'/>"
                        "<wangtile tileid='0' wangid='0,1,0,0,0,0,0,0'/>"
                        "<wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets>") +
          csv_layer("a", "1,2,3221225473")));
  EXPECT_EQ(solid_boxes(map, {.solid = {"water"}}),
            (Boxes{{2, 0, 2, 2}, {4, 0, 4, 4}, {8, 2, 2, 2}}));
}

TEST_F(Collision, ABoxStopsFlushAndSlidesPastTheSeamsOfAFloor) {
  const Map map = load(tmx(sheet_tileset() + csv_layer("a", "0,0,1,1,1,1"), "height='2'"));
  const CollisionOptions options{.solid = {"a"}, .edges = true};
  const Slide fall = map.move_and_slide({0, 0, 2, 2}, {5, 9}, options);
  EXPECT_EQ(fall.box, (Box{5, 2, 2, 2}));
  EXPECT_TRUE(fall.bottom && !fall.right && !fall.left && !fall.top);
  const Slide run = map.move_and_slide(fall.box, {7, 0}, options);
  EXPECT_EQ(run.box, (Box{6, 2, 2, 2}));
  EXPECT_TRUE(run.right && !run.bottom);
  const Slide corner = map.move_and_slide(run.box, {-50, -50}, options);
  EXPECT_EQ(corner.box, (Box{0, 0, 2, 2}));
  EXPECT_TRUE(corner.left && corner.top);
}

TEST_F(Collision, AShapeThatIsNotSolidIsASensorWithItsOwnName) {
  const Map map =
      load(tmx(sheet_tileset(shaped_tile("<object name='trunk' x='3' width='1' height='4'/>"
                                         "<object name='leaves' type='bush' width='4' height='4'>" +
                                         property("solid", "bool", "false") + "</object>")) +
               csv_layer("a", "0,0,1")));
  const Slide slide = map.move_and_slide({0, 1, 2, 2}, {60, 0}, {.contacts = true});
  EXPECT_EQ(slide.box.right(), 11);
  EXPECT_EQ(slide.contacts.at(0).collider.name, "trunk");
  EXPECT_EQ(slide.sensors.at(0).name, "leaves");
  EXPECT_EQ(slide.sensors.at(0).class_name, "bush");
}

TEST_F(Collision, ObjectsWithNoIdOrTheSameIdAreAllSolid) {
  const std::string objects = "<object width='1' height='1'/><object id='1' width='2' height='2'/>";
  const Map map = load(tmx("<objectgroup name='o'>" + objects + objects + "</objectgroup>"));
  EXPECT_EQ(solid_boxes(map, {.solid = {"o"}}).size(), 4U);
}

TEST_F(Collision, ABoxThatStartsInAWallCanLeaveIt) {
  const Map map = load(tmx(sheet_tileset() + csv_layer("a", "1,0,1")));
  EXPECT_EQ(map.move_and_slide({1, 1, 2, 2}, {20, 0}, {.solid = {"a"}}).box.x, 6);
}

TEST_F(Collision, NoSpeedTakesABoxThroughAThinWall) {
  const std::string rooms[] = {
      "<object><polyline points='0,0 40,0 40,40 0,40 0,0'/></object>",
      "<object><polyline points='20,0 40,20 20,40 0,20 20,0'/></object>",
      "<object width='40' height='0.01'/><object y='40' width='40' height='0.01'/>"
      "<object width='0.01' height='40'/><object x='40' width='0.01' height='40'/>"
      "<object x='25' y='5' width='9' height='6' rotation='30'><ellipse/></object>"};
  std::mt19937 random(1);
  for (const std::string& walls : rooms) {
    const Map map = load(tmx("<objectgroup name='walls'>" + walls + "</objectgroup>"));
    const CollisionOptions options{.solid = {"walls"}};
    for (const double side : {0.0, 1.0, 7.3}) {
      Box box{17, 17, side, side};
      for (int i = 0; i < 60; ++i) {
        const auto speed = [&](int most) {
          return static_cast<double>(random() % 2001) * most / 1000 - most;
        };
        const int along = i % 3 == 0 ? 1'000'000 : 30;
        box =
            map.move_and_slide(
                   box, i % 2 == 0 ? Point{speed(along), speed(9)} : Point{speed(9), speed(along)},
                   options)
                .box;
        ASSERT_TRUE(Box(0, 0, 40, 40).contains(box.position())) << walls << box;
        ASSERT_EQ(solid_boxes(map, options, box), Boxes{}) << walls << box;
      }
    }
  }
}

TEST_F(Collision, ARingOfCellsHoldsABoxOnEveryGrid) {
  for (const std::string grid :
       {"", "orientation='isometric'", "orientation='staggered'",
        "orientation='hexagonal' hexsidelength='2'", "orientation='oblique' skewx='2'"}) {
    Map map = load(tmx(sheet_tileset() + csv_layer("a", "0,0,0"), grid));
    for (const GridPoint cell : map.grid().neighbors({5, 5}, true))
      map.set_cell(cell, "a", Cell(0));
    const Point start = map.grid().cell_box({5, 5}).center();
    for (const Point by : {Point{99, 0}, {0, -99}, {-99, 99}, {70, 31}, {-9, -80}}) {
      const Box end = map.move_and_slide({start.x, start.y, 0.5, 0.5}, by, {.solid = {"a"}}).box;
      EXPECT_EQ(map.grid().cell_at(end.center()), (GridPoint{5, 5})) << grid << by;
      EXPECT_NE(end.position(), start);
    }
  }
}

}  // namespace
}  // namespace calque::test
