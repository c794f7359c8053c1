#include <algorithm>
#include <calque/cpu_renderer.hpp>
#include <set>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

using MapQuery = MapFolder;

std::vector<Grid> every_grid() {
  std::vector<Grid> grids{
      {.cell_size = {16, 10}, .origin = {3, -7}},
      {.cell_size = {32, 16}, .orientation = Orientation::isometric, .origin = {50, 0}},
      {.cell_size = {15, 9}, .orientation = Orientation::isometric},
      {.orientation = Orientation::oblique, .skew = {5, -3}}};
  for (const Stagger stagger :
       {Stagger::odd_rows, Stagger::even_rows, Stagger::odd_columns, Stagger::even_columns}) {
    grids.push_back({{32, 16}, Orientation::staggered, stagger});
    grids.push_back({{14, 12}, Orientation::hexagonal, stagger, 6});
    grids.push_back({{15, 13}, Orientation::hexagonal, stagger, 6});
  }
  return grids;
}

TEST(EveryGrid, PicksTheCellWhoseOutlineHoldsThePoint) {
  for (const Grid& grid : every_grid()) {
    for (int i = -40; i < 40; ++i) {
      const GridPoint cell{i, i * 7 % 11};
      const Point center = [&] {
        const std::vector<Point> corners = grid.cell_outline(cell);
        return (corners[0] + corners[corners.size() / 2]) / 2;
      }();
      for (const Point corner : grid.cell_outline(cell)) {
        EXPECT_EQ(grid.cell_at(lerp(center, corner, 0.98)), cell);
        EXPECT_NE(grid.cell_at(lerp(center, corner, 1.02)), cell);
      }
    }
  }
}

/// The other cells whose outlines have at least this many corners in common with the cell's.
std::set<GridPoint> touching(const Grid& grid, GridPoint cell, int corners) {
  std::set<GridPoint> cells;
  for (int i = 0; i < 25; ++i) {
    const GridPoint other = cell + GridPoint{i % 5 - 2, i / 5 - 2};
    std::ptrdiff_t shared = 0;
    for (const Point corner : grid.cell_outline(other)) {
      shared += std::ranges::count(grid.cell_outline(cell), corner);
    }
    if (shared >= corners && other != cell) cells.insert(other);
  }
  return cells;
}

TEST(EveryGrid, NeighboursShareASideOrElseACorner) {
  for (const Grid& grid : every_grid()) {
    for (const GridPoint cell : {GridPoint{0, 0}, {-3, 4}, {2, -5}, {7, 7}}) {
      for (const bool corners : {false, true}) {
        const std::vector<GridPoint> found = grid.neighbors(cell, corners);
        EXPECT_EQ(std::set(found.begin(), found.end()), touching(grid, cell, corners ? 1 : 2));
      }
    }
  }
}

TEST_F(MapQuery, AClickPicksTheCellThatIsDrawnThere) {
  for (const std::string grid :
       {"", "orientation='isometric'", "orientation='staggered' staggeraxis='x'",
        "orientation='hexagonal' hexsidelength='2' staggerindex='even'",
        "orientation='oblique' skewx='1'"}) {
    const Map map = load(
        tmx(sheet_tileset() + csv_layer("a", "0,0,0,0,0,8", "offsetx='5'"), grid + " height='2'"));
    const Camera camera{.target = {3, 1}, .anchor = {4, 6}, .zoom = 2.5};
    Frame frame({64, 40});
    frame.set_camera(camera);
    frame.draw(map);
    const Point click = camera.to_screen(map.grid("a").cell_box({2, 1}).center());
    EXPECT_EQ(tile_at(CpuRenderer().render(frame), click.x.floor(), click.y.floor()), 7) << grid;
    EXPECT_EQ(map.grid("a").cell_at(camera.to_world(click)), (GridPoint{2, 1})) << grid;
  }
}

TEST_F(MapQuery, TheTopmostLayerWithAnAnswerGivesIt) {
  const Map map =
      load(tmx(sheet_tileset("<tile id='0' type='mud'>" + property("cost", "int", "3") +
                             "</tile><tile id='1' type='leaf'/>") +
               csv_layer("ground", "1,1,0") + csv_layer("litter", "2,0,0", "visible='0'")));
  EXPECT_EQ(map.cell({0, 0}), Cell(1));
  EXPECT_EQ(map.cell({0, 0}, "ground"), Cell(0));
  EXPECT_EQ(map.tile_info({0, 0}).class_name, "leaf");
  EXPECT_EQ(map.tile_info({1, 0}).class_name, "mud");
  EXPECT_EQ(map.cell_property({0, 0}, "cost").as_int(), 3);
  EXPECT_EQ(map.cell_property({0, 0}, "cost", "litter").as_int(1), 1);
  EXPECT_EQ(map.tile_info({-900, 900}).class_name, "");
}

TEST_F(MapQuery, ARiverIsKnownByItsTerrainAlone) {
  const Map map = load(
      tmx(sheet_tileset("<wangsets><wangset name='Land'><wangcolor name='grass' color='#00ff00'/>"
                        "<wangcolor name='river' color='#0000ff'>" +
                        property("depth", "int", "2") +
                        "</wangcolor><wangtile tileid='0' wangid='0,1,0,1,0,2,0,1'/>"
                        "<wangtile tileid='1' wangid='0,2,0,2,0,2,0,2'/></wangset></wangsets>") +
          csv_layer("ground", "1,2,3") + csv_layer("reeds", "0,4,0")));
  EXPECT_EQ(map.terrain({0, 0}).name, "grass");
  const Terrain& river = map.terrain({1, 0});
  EXPECT_EQ(river.name + " of " + river.set, "river of Land");
  EXPECT_EQ(river.properties["depth"].as_int(), 2);
  EXPECT_EQ(map.terrain({2, 0}).name, "");
}

TEST_F(MapQuery, LayersGoByIndexNameOrPath) {
  Map map = load(tmx(csv_layer("Roof", "0,0,0") + "<group name='Inn'>" +
                     csv_layer("Roof", "0,0,0") + "</group>"));
  EXPECT_EQ(map.find_layer("Roof"), 0);
  EXPECT_EQ(map.find_layer("Inn/Roof"), 2);
  EXPECT_EQ(map.find_layer("nn/Roof"), std::nullopt);
  EXPECT_EQ(map.layer(2).parent, 1);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, R"(no layer named "roof")",
                         [&] { map.cell({}, "roof"); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "layer 3", [&] { map.layer(3); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "does not hold cells",
                         [&] { map.set_cell({}, "Inn", std::nullopt); }));
}

TEST_F(MapQuery, ObjectsAreFoundByNameClassLayerAndArea) {
  const Map map = load(tmx(
      "<objectgroup name='a'><object id='1' name='gate' type='door' width='4' height='4'/>"
      "<object id='2' class='door' x='10' width='10' height='10'><ellipse/></object></objectgroup>"
      "<objectgroup name='b' offsetx='30'><object id='3' name='start' x='1' "
      "y='1'><point/></object></objectgroup>"));
  const auto ids = [&](const ObjectQuery& query) {
    std::string found;
    for (const MapObject& object : map.objects(query)) found += object.id;
    return found;
  };
  EXPECT_EQ(ids({}), "123");
  EXPECT_EQ(ids({.id = "2"}), "2");
  EXPECT_EQ(ids({.name = "gate"}), "1");
  EXPECT_EQ(ids({.class_name = "door"}), "12");
  EXPECT_EQ(ids({.layer = "b"}), "3");
  EXPECT_EQ(ids({.area = Box{4, 0, 7, 1}}), "");  // touches the gate, and misses the ellipse
  EXPECT_EQ(ids({.area = Box{15, 5, 0, 0}}), "2");
  EXPECT_EQ(ids({.area = Box{3, 0, 29, 2}}), "123");
  EXPECT_EQ(map.object("start").position(), (Point{31, 1}));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "\"exit\"", [&] { map.object("exit"); }));
}

TEST_F(MapQuery, EditsShowInTheMapAndNotInItsCopies) {
  const Map original = load(tmx(sheet_tileset() + csv_layer("a", "1,0,0") +
                                "<objectgroup name='o' offsetx='4'><object id='8' name='coin' "
                                "gid='2' y='4'/></objectgroup>"));
  Map map = original;
  map.set_cell({0, 0}, "a", Cell(5));
  MapObject coin = map.object("coin");
  coin.shape.box.x = 8;
  map.set_object(coin);
  const MapObject gem = map.add_object("o", {.shape = {.box = {4, 0, 4, 4}}, .tile = Cell(9)});
  EXPECT_EQ(gem.id, "9");
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{5, 9, 1}));
  map.remove_object(coin);
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{5, 9, -1}));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "no object", [&] { map.set_object(coin); }));
  map.set_tileset(0, Tileset(plain({16, 16}, red), {.tile_size = {4, 4}}));
  EXPECT_EQ(count_pixels(picture_of(map), red), 32);
  EXPECT_EQ(tiles_in(picture_of(original)), (Ids{0, 1, -1}));
}

TEST(PropertyValue, ConvertsWhatItCanAndNamesWhatItCannot) {
  EXPECT_EQ(Property().as_int(7), 7);
  EXPECT_EQ(Property("12").as_number(), 12);
  EXPECT_EQ(Property(3.0).as_int(), 3);
  EXPECT_TRUE(Property("true").as_bool());
  EXPECT_EQ(Property("#00ff00").as_color(), green);
  EXPECT_FALSE(Property()["a"]["b"].has_value());
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, R"("2.5" is not a whole number)",
                         [] { Property(2.5).as_int(); }));
}

}  // namespace
}  // namespace calque::test
