#include <algorithm>
#include <random>

#include "autotile/wang_set.hpp"
#include "map/fixture.hpp"

namespace calque::test {
namespace {

using SetKind = Tileset::TerrainSet::Kind;
using TileMarks = std::array<int, 8>;

/// Tile n has water in the marks that are the bits of n, and grass in the others: in its corners,
/// in its sides, or for a mixed set in all eight.
Tileset shores(SetKind kind, const std::function<bool(int id)>& keep = {}) {
  Tileset tiles(plain({64, 64}, blue), {.tile_size = {4, 4}});
  tiles.add_terrain_set({.name = "land", .kind = kind});
  tiles.add_terrain({.name = "grass", .set = "land"});
  tiles.add_terrain({.name = "water", .set = "land"});
  const std::size_t count = kind == SetKind::mixed ? 8 : 4;
  for (int id = 0; id < 1 << count; ++id) {
    TileMarks marks{-1, -1, -1, -1, -1, -1, -1, -1};
    for (std::size_t bit = 0; bit < count; ++bit) {
      marks[count == 8 ? bit : bit * 2 + (kind == SetKind::corner ? 1 : 0)] = id >> bit & 1;
    }
    if (!keep || keep(id)) tiles.set_tile_info(id, {.terrains = {marks}});
  }
  return tiles;
}

Map meadow(const Tileset& tiles, Size size, Grid grid = {}) {
  grid.cell_size = {4, 4};
  Map map(grid, size);
  map.add_tileset({.tiles = tiles});
  map.paint_terrain_area(map.cell_bounds(), map.add_layer({}), "grass");
  return map;
}

Ids ids_of(const Map& map, LayerId layer = 0) {
  Ids ids;
  for (int y = 0; y < map.cell_bounds().height; ++y) {
    for (int x = 0; x < map.cell_bounds().width; ++x) {
      ids.push_back(map.cell({x, y}, layer).value_or(Cell(-1)).id);
    }
  }
  return ids;
}

/// Whether all cells agree on the terrain of each corner and side that they share. It goes by where
/// these lie on the screen, as for a square or a diamond.
testing::AssertionResult seamless(const Map& map) {
  const Grid grid = map.grid();
  std::map<std::pair<Coord, Coord>, int> terrain_at;
  for (int index = 0; index < map.cell_bounds().width * map.cell_bounds().height; ++index) {
    const GridPoint at{index % map.cell_bounds().width, index / map.cell_bounds().width};
    const std::optional<Cell> cell = map.cell(at);
    if (!cell) return testing::AssertionFailure() << at << " is empty";
    const std::vector<Point> corners = grid.cell_outline(at);
    for (std::size_t mark = 0; mark < 8; ++mark) {
      const int terrain = map.tile_info(at).terrains.at(0)[detail::mark_under(mark, cell->flip)];
      const Point twice = corners[(mark + 1) / 2 % 4] + corners[(mark + 2) / 2 % 4];
      if (terrain_at.try_emplace({twice.x, twice.y}, terrain).first->second != terrain) {
        return testing::AssertionFailure() << "mark " << mark << " of " << at;
      }
    }
  }
  return testing::AssertionSuccess();
}

TEST(Terrains, AStrokeBlendsIntoItsNeighbours) {
  Map corners = meadow(shores(SetKind::corner), {4, 3});
  corners.paint_terrain({1, 1}, 0, "water");
  EXPECT_EQ(ids_of(corners), (Ids{2, 6, 4, 0, 3, 15, 12, 0, 1, 9, 8, 0}));
  EXPECT_EQ(corners.terrain({1, 1}).name, "water");
  Map sides = meadow(shores(SetKind::edge), {3, 3});
  sides.paint_terrain({1, 1}, 0, "land/water");
  EXPECT_EQ(ids_of(sides), (Ids{0, 4, 0, 2, 15, 8, 0, 1, 0}));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "did you mean \"water\"",
                         [&] { sides.paint_terrain({}, 0, "Watr"); }));
}

TEST(Terrains, RandomStrokesLeaveNoSeamOnAnyGrid) {
  std::vector<Grid> grids{{}, {.orientation = Orientation::isometric}};
  for (const Stagger stagger :
       {Stagger::odd_rows, Stagger::even_rows, Stagger::odd_columns, Stagger::even_columns}) {
    grids.push_back({.orientation = Orientation::staggered, .stagger = stagger});
  }
  std::mt19937 dice(2);
  for (const SetKind kind : {SetKind::corner, SetKind::edge, SetKind::mixed}) {
    const Tileset tiles = shores(kind);
    for (const Grid& grid : grids) {
      Map map = meadow(tiles, {6, 6}, grid);
      for (int stroke = 0; stroke < 12; ++stroke) {
        const GridPoint at{static_cast<int>(dice() % 6), static_cast<int>(dice() % 6)};
        const char* name = stroke % 3 == 2 ? "grass" : "water";
        map.paint_terrain(at, 0, name);
        ASSERT_EQ(map.terrain(at).name, name);
      }
      EXPECT_TRUE(seamless(map)) << static_cast<int>(kind) << " on grid " << &grid - grids.data();
    }
  }
}

TEST(Terrains, TilesAreTurnedOnlyWhereTheTilesetAllowsIt) {
  Tileset tiles = shores(SetKind::corner, [](int id) { return id < 2 || id == 3 || id == 15; });
  Map rigid = meadow(tiles, {3, 3});
  rigid.paint_terrain({1, 1}, 0, "water");
  EXPECT_EQ(rigid.cell({1, 1}), Cell(15));
  for (int x = 0; x < 3; ++x) EXPECT_EQ(rigid.cell({x, 0}).value().flip, Flip::none);

  tiles.set_transforms({.rotate = true, .prefer_untransformed = true});
  Map turned = meadow(tiles, {3, 3});
  turned.paint_terrain({1, 1}, 0, "water");
  EXPECT_EQ(ids_of(turned), (Ids{1, 3, 1, 3, 15, 3, 1, 3, 1}));
  EXPECT_EQ(turned.cell({0, 0}), Cell(1, Flip::horizontal | Flip::diagonal));  // a quarter turn
  EXPECT_EQ(turned.cell({0, 2}), Cell(1));
  EXPECT_TRUE(seamless(turned));
}

TEST(Terrains, TheChoiceFollowsTheProbabilitiesAndOnlyThePositionAndSeed) {
  Tileset tiles = shores(SetKind::corner);
  TileInfo grass = tiles.tile_info(0);
  for (const auto& [id, probability] : {std::pair{16, 3.0}, {17, 0.0}}) {
    grass.probability = probability;
    tiles.set_tile_info(id, grass);
  }
  Map map = meadow(tiles, {20, 20});
  const Ids first = ids_of(map);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(first, 16)), 300, 30);
  EXPECT_EQ(std::ranges::count(first, 17), 0);
  map.paint_terrain({5, 5}, 0, "water");
  map.paint_terrain({5, 5}, 0, "grass");
  EXPECT_EQ(ids_of(map), first);
  map.set_seed(1);
  map.paint_terrain_area(map.cell_bounds(), 0, "grass");
  EXPECT_NE(ids_of(map), first);
}

using TiledTerrains = MapFolder;

TEST_F(TiledTerrains, ASetKeepsWhatTheEditorSaysOfItAndCanBeErased) {
  Map map = load(tmx(sheet_tileset("<transformations hflip='1'/><tile id='5' probability='0.5'/>"
                                   "<wangsets><wangset name='ways' class='net' type='edge'>" +
                                   property("cost", "int", "2") +
                                   "<wangcolor name='road' probability='0.25'/>"
                                   "<wangtile tileid='5' wangid='1,0,1,0,1,0,1,0'/>"
                                   "<wangtile tileid='6' wangid='0,0,1,0,0,0,0,0'/>"
                                   "</wangset></wangsets>") +
                     csv_layer("a", "0,0,0")));
  const Tileset tiles = map.tilesets()[0].tiles;
  const Tileset::TerrainSet& set = tiles.terrain_sets()[0];
  EXPECT_EQ(std::tuple(set.name, set.class_name, set.kind, set.properties["cost"].as_int()),
            std::tuple("ways", "net", SetKind::edge, 2));
  EXPECT_EQ(tiles.terrains()[0].probability * tiles.tile_info(5).probability, 0.125);
  map.paint_terrain({1, 0}, "a", "road");
  EXPECT_EQ(ids_of(map), (Ids{6, 5, 6}));
  EXPECT_EQ(map.cell({2, 0}), Cell(6, Flip::horizontal));
  map.paint_terrain({1, 0}, "a", "");
  EXPECT_EQ(ids_of(map), (Ids{-1, -1, -1}));
}

class AutoLayers : public MapFolder {
 protected:
  /// Earlier members replace the defaults. It places one tile where the middle of `pattern` is.
  std::string rule(int id, const std::string& pattern, const std::string& members = {}) {
    return "{" + members + R"("uid": )" + std::to_string(++uid_) + R"(, "breakOnMatch": true,
        "xOffset": 0, "tileXOffset": 0, "outOfBoundsValue": 0, "tileRectsIds": [[)" +
           std::to_string(id) + R"(]], "size": )" + (pattern.size() > 9 ? "3" : "1") +
           R"(, "pattern": [)" + pattern + "]}";
  }

  /// A level of 4 x 1 cells, whose IntGrid "Walls" feeds the auto-layer "Look".
  Map level(const std::string& rules, const std::string& more_groups = {}) const {
    const std::string size = R"("__cWid": 4, "__cHei": 1, "__gridSize": 4, "seed": 77, )";
    return load(R"({"jsonVersion": "1.5.3", "defs": {
      "tilesets": [{"uid": 1, "relPath": "sheet.png", "tileGridSize": 4,
                    "cachedPixelData": {"opaqueTiles": "0000000000000001"}}],
      "levelFields": [{"uid": 4, "identifier": "biome"}],
      "layers": [{"uid": 2, "intGridValues": [{"value": 1}, {"value": 2, "groupUid": 1}]},
        {"uid": 3, "autoSourceLayerDefUid": 2, "biomeFieldUid": 4, "autoRuleGroups": [)" +
                more_groups + R"({"rules": [)" + rules + R"(]}]}]},
      "levels": [{"identifier": "One", "pxWid": 16, "pxHei": 4, "layerInstances": [{)" +
                size + R"("__identifier": "Look", "__type": "AutoLayer", "layerDefUid": 3,
                          "__tilesetDefUid": 1}, {)" +
                size + R"("__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2,
                          "intGridCsv": [0, 0, 0, 0]}]}]})");
  }

  static Ids painted(Map& map, const Ids& values) {
    int x = 0;
    for (const int value : values) map.paint_int_value({x++, 0}, "Walls", value);
    return ids_of(map, "Look");
  }

 private:
  int uid_ = 10;
};

TEST_F(AutoLayers, TheFirstRuleThatMatchesWinsAndMayBeFlipped) {
  Map map = level(rule(1, "0,0,0, -1,1,0, 0,0,0", R"("flipX": true,)") + "," + rule(2, "1"));
  EXPECT_EQ(painted(map, {1, 1, 1, 0}), (Ids{1, 2, 1, -1}));
  EXPECT_EQ(map.cell({2, 0}), Cell(1, Flip::horizontal));
  EXPECT_EQ(painted(map, {0}), (Ids{-1, 1, 1, -1}));
  map.set_int_value({3, 0}, "Walls", 1);
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{-1, 1, 1, -1}));
  map.run_rules();
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{-1, 1, 2, 1}));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "not an IntGrid",
                         [&] { map.paint_int_value({}, "Look", 1); }));
}

TEST_F(AutoLayers, PatternsKnowGroupsAnythingAndTheOutside) {
  Map map =
      level(rule(1, "0,0,0, 1,1,0, 0,0,0", R"("outOfBoundsValue": 1,)") + "," + rule(2, "2000") +
            "," + rule(3, "1000001") + "," + rule(4, "-1000001", R"("xModulo": 2, "xOffset": 1,)"));
  EXPECT_EQ(painted(map, {1, 2, 1, 0}), (Ids{1, 2, 3, 4}));
  EXPECT_EQ(painted(map, {0, 0, 0, 0}), (Ids{-1, 4, -1, 4}));
}

TEST_F(AutoLayers, RulesStackUntilAnOpaqueTileAndStampsReachOtherCells) {
  const std::string go_on = R"("breakOnMatch": false,)";
  Map map = level(rule(0, "2", go_on + R"("tileMode": "Stamp", "tileRectsIds": [[4, 5]],)") + "," +
                  rule(1, "1", go_on) + "," + rule(15, "1", go_on) + "," + rule(2, "1"));
  EXPECT_EQ(painted(map, {2, 1, 0, 0}), (Ids{4, 5, -1, -1}));
  EXPECT_EQ(map.stack({1, 0}, "Look"),
            (std::vector<Map::StackedTile>{{Cell(15)}, {Cell(1)}, {Cell(5)}}));
  EXPECT_EQ(painted(map, {0}), (Ids{-1, 1, -1, -1}));
}

TEST_F(AutoLayers, AnOldRuleListsItsTilesAndMatchesInOneFlipOnly) {
  const std::string both_ways = R"("flipX": true, "breakOnMatch": false,)";
  Map old = level("{" + both_ways + R"("uid": 9, "size": 1, "pattern": [1], "tileIds": [6]})");
  Map recent = level(rule(6, "1", both_ways));
  EXPECT_EQ(painted(old, {1}), painted(recent, {1}));
  EXPECT_EQ(old.stack({0, 0}, "Look").size(), 1U);
  EXPECT_EQ(recent.stack({0, 0}, "Look").size(), 2U);
}

TEST_F(AutoLayers, GroupsFollowTheLevelsBiome) {
  Map map = level(rule(1, "1"), R"({"isOptional": true, "rules": [)" + rule(2, "1") + "]}," +
                                    R"({"requiredBiomeValues": ["Ice"], "rules": [)" +
                                    rule(3, "1") + "]},");
  EXPECT_EQ(painted(map, {1})[0], 1);
  Properties icy;
  icy.set("biome", "Ice");
  map.set_properties(icy);
  EXPECT_EQ(painted(map, {1})[0], 3);
}

TEST_F(AutoLayers, StrokesInAnyOrderGiveWhatSolvingTheLevelOnceGives) {
  const std::string go_on = R"("breakOnMatch": false, "flipX": true, "flipY": true,)";
  const Map start =
      level(rule(1, "0,-1,0, 0,1,0, 0,0,0", go_on + R"("tileRandomXMax": 3, "alpha": 0.5,)") + "," +
            rule(0, "2", go_on + R"("chance": 0.5, "tileMode": "Stamp", "pivotX": 0.5,
                                    "tileRectsIds": [[4, 5], [6, 10]],)") +
            "," + rule(2, "1", R"("perlinActive": true,)") + "," +
            rule(0, "1000001", R"("tileRectsIds": [[7], [8], [9]],)"))
          .emptied({12, 10});
  Map stroked = start;
  Map solved = start;
  stroked.paint_int_area({-5, 2, 99, 3}, "Walls", 2);
  for (int i = 0; i < 36; ++i) solved.set_int_value({i % 12, 2 + i / 12}, "Walls", 2);
  std::mt19937 dice(3);
  for (int stroke = 0; stroke < 300; ++stroke) {
    const GridPoint at{static_cast<int>(dice() % 12), static_cast<int>(dice() % 10)};
    const auto value = static_cast<int>(dice() % 3);
    stroked.paint_int_value(at, "Walls", value);
    solved.set_int_value(at, "Walls", value);
  }
  solved.run_rules();
  EXPECT_TRUE(same_picture(picture_of(stroked), picture_of(solved)));
  Ids ids;
  for (int i = 0; i < 120; ++i) {
    const std::vector<Map::StackedTile> stack = solved.stack({i % 12, i / 12}, "Look");
    EXPECT_EQ(stroked.stack({i % 12, i / 12}, "Look"), stack);
    for (const Map::StackedTile& tile : stack) ids.push_back(tile.cell.id);
  }
  for (const int id : {1, 2, 4, 7, 8, 9, 10}) EXPECT_GT(std::ranges::count(ids, id), 0) << id;
  EXPECT_EQ(std::ranges::count(ids_of(start, "Look"), -1), 120);
  EXPECT_TRUE(fails_with(ErrorCode::limit, "one call may paint",
                         [&] { start.emptied({1 << 20, 1 << 20}); }));
}

}  // namespace
}  // namespace calque::test
