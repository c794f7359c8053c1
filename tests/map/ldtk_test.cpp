#include <calque/cpu_renderer.hpp>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

using Ldtk = MapFolder;

std::string project(const std::string& members) {
  return R"({"jsonVersion": "1.5.3", "defs": {
  "tilesets": [
    {"uid": 1, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons",
     "pxWid": 8, "pxHei": 8, "tileGridSize": 4},
    {"uid": 2, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 4,
     "enumTags": [{"enumValueId": "Lava", "tileIds": [1]}],
     "customData": [{"tileId": 1, "data": "heat=9\nname: pool"}]}],
  "layers": [
    {"uid": 3, "intGridValuesGroups": [{"uid": 1, "identifier": "rock"}], "intGridValues": [
      {"value": 1, "identifier": "wall", "color": "#ff0000", "groupUid": 1},
      {"value": 5, "identifier": "water", "color": "#0000ff", "groupUid": 0}]},
    {"uid": 4, "parallaxFactorX": 0.5, "parallaxScaling": false}],
  "enums": [{"identifier": "Item", "values": [{"id": "Key", "color": 65280,
             "tileRect": {"tilesetUid": 2, "x": 4, "y": 0, "w": 4, "h": 4}}]},
            {"iconTilesetUid": 2, "values": [{"id": "Old", "__tileSrcRect": [8, 0, 4, 4]}]}]},
  )" + members +
         "}";
}

std::string level(const std::string& name, const std::string& members) {
  return "{" + members + R"(, "pxWid": 12, "pxHei": 4, "identifier": ")" + name +
         R"(", "iid": "id-)" + name + "\"}";
}

std::string with_layers(const std::string& layers, const std::string& members = {}) {
  return project("\"levels\": [" + level("One", members + "\"layerInstances\": [" + layers + "]") +
                 "]");
}

std::string instance(const std::string& type, const std::string& members) {
  return "{" + members + R"(, "__cWid": 3, "__cHei": 1, "__gridSize": 4, "__tilesetDefUid": 2,
      "__type": ")" +
         type + R"(", "__identifier": ")" + type + "\"}";
}

std::string tile(int x, int id, const std::string& members = {}) {
  return "{" + members + "\"px\": [" + std::to_string(x) + ", 0], \"src\": [" +
         std::to_string(id % 4 * 4) + ", " + std::to_string(id / 4 * 4) + "]}";
}

TEST_F(Ldtk, TheFirstLayerIsOnTopAndSoIsTheLastTileOfAStack) {
  Map map = load(
      with_layers(instance("Tiles", "\"gridTiles\": [" + tile(0, 9) + "]") + "," +
                  instance("AutoLayer", "\"autoLayerTiles\": [" + tile(0, 2) + "," + tile(4, 3) +
                                            "," + tile(4, 5, "\"f\": 3,") + "]")));
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{9, 5, -1}));
  EXPECT_EQ(picture_of(map).pixel(6, 3), white);
  EXPECT_EQ(map.cell({1, 0}), Cell(5, Flip::horizontal | Flip::vertical, 1));
  EXPECT_TRUE(map.warnings().empty());
  map.set_cell({1, 0}, "AutoLayer", std::nullopt);
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{9, -1, -1}));
}

TEST_F(Ldtk, TranslucentAndOffGridTilesKeepTheirOrder) {
  const Image picture = picture_of(load(with_layers(
      instance("AutoLayer", "\"autoLayerTiles\": [" + tile(0, 0) + "," + tile(0, 8, "\"a\": 0.5,") +
                                "," + tile(7, 3) + "," + tile(8, 6) + "]"))));
  EXPECT_EQ(tile_at(picture, 2, 2), 4);  // halfway from 0 to 8
  EXPECT_EQ(tile_at(picture, 7, 2), 3);
  EXPECT_EQ(tile_at(picture, 8, 2), 6);
}

TEST_F(Ldtk, TheBackgroundAndTheCutAtTheLevelsEdgeTurnWithTheCamera) {
  Map map = load(with_layers(instance("AutoLayer", "\"autoLayerTiles\": [" + tile(10, 3) + "]")));
  map.set_background(blue);
  const auto seen = [&](double rotation) {
    Frame frame({32, 32});
    frame.set_camera({.anchor = {16, 16}, .rotation = rotation});
    frame.draw(map);
    return CpuRenderer({.threads = 1}).render(frame);
  };
  const Image upright = seen(0);
  EXPECT_EQ(count_pixels(upright, blue), 40);
  EXPECT_EQ(count_pixels(upright, transparent), 32 * 32 - 48);
  EXPECT_TRUE(same_picture(
      seen(90), paint({32, 32}, [&](int x, int y) { return upright.pixel(y, 31 - x); })));
}

TEST_F(Ldtk, IntGridValuesHaveNamesAndGroupsAndMayBeSolid) {
  Map map = load(with_layers(instance("IntGrid", R"("layerDefUid": 3, "intGridCsv": [5, 0, 1])")));
  EXPECT_EQ((Ids{map.int_value({0, 0}), map.int_value({1, 0}), map.int_value({2, 0}, "IntGrid"),
                 map.int_value({-1, 7})}),
            (Ids{5, 0, 1, 0}));
  EXPECT_EQ(map.layer(0).int_values[1].name, "water");
  EXPECT_EQ(map.layer(0).int_values[1].color, blue);
  const auto solid = [&](const std::string& name) {
    return map.colliders(map.bounds(), {.solid = {name}}).size();
  };
  EXPECT_EQ((std::array{solid("wall"), solid("rock"), solid("IntGrid"), solid("air")}),
            (std::array<std::size_t, 4>{1, 1, 2, 0}));
  map.set_int_value({1, 0}, "IntGrid", 1);
  EXPECT_EQ(solid("wall"), 2U);
}

TEST_F(Ldtk, EntitiesHaveEveryTypeOfField) {
  const Map map = load(with_layers(instance("Entities", R"("__pxTotalOffsetX": 1,
      "entityInstances": [{"__identifier": "Chest", "iid": "c", "px": [6, 4], "width": 4,
        "height": 2, "__pivot": [0.5, 1], "__tags": ["loot"],
        "__tile": {"tilesetUid": 1, "x": 0, "y": 4, "w": 4, "h": 4}, "fieldInstances": [
    {"__identifier": "int", "__type": "Int", "__value": -2},
    {"__identifier": "float", "__type": "Float", "__value": 1},
    {"__identifier": "bool", "__type": "Bool", "__value": true},
    {"__identifier": "text", "__type": "Multilines", "__value": "a\nb"},
    {"__identifier": "unset", "__type": "Point", "__value": null},
    {"__identifier": "color", "__type": "Color", "__value": "#0000FF"},
    {"__identifier": "file", "__type": "FilePath", "__value": "a/b.txt"},
    {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}, null]},
    {"__identifier": "tile", "__type": "Tile",
     "__value": {"tilesetUid": 2, "x": 4, "y": 8, "w": 8, "h": 4}},
    {"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "k", "levelIid": "l"}},
    {"__identifier": "items", "__type": "Array<LocalEnum.Item>", "__value": ["Key"]}]}])")));
  const MapObject chest = map.object("Chest");
  EXPECT_EQ(chest.shape.box, (Box{5, 2, 4, 2}));
  EXPECT_EQ(chest.position(), (Point{7, 4}));
  EXPECT_EQ(chest.tags, std::vector<std::string>{"loot"});
  EXPECT_EQ(chest.icon, (TileRef{0, {0, 4, 4, 4}}));
  EXPECT_EQ(chest.properties,
            Properties({{"int", -2},
                        {"float", 1.0},
                        {"bool", true},
                        {"text", "a\nb"},
                        {"unset", {}},
                        {"color", blue},
                        {"file", FileRef{(folder / "a/b.txt").generic_string()}},
                        {"path", std::vector<Property>{GridPoint{1, 2}, {}}},
                        {"tile", TileRef{1, {4, 8, 8, 4}}},
                        {"key", ObjectRef{"k", "l"}},
                        {"items", std::vector{Property("Key").with_class_name("Item")}}}));
  const TileRef art = chest.properties["tile"].as_tile();
  const Image sheet = map.tilesets()[static_cast<std::size_t>(art.tileset)].image;
  EXPECT_EQ(tiles_in(crop(sheet, art.source)), (Ids{9, 10}));
}

TEST_F(Ldtk, EnumTagsAndCustomDataDescribeATile) {
  const Map map = load(with_layers(instance("Tiles", "\"gridTiles\": [" + tile(0, 1) + "]")));
  EXPECT_EQ(map.tile_info({0, 0}).class_name, "Lava");
  EXPECT_EQ(map.cell_property({0, 0}, "heat").as_int(), 9);
  EXPECT_EQ(map.cell_property({0, 0}, "data").as_string(), "heat=9\nname: pool");
}

TEST_F(Ldtk, WorldsHaveLevelsInFilesOfTheirOwnAndNeighbours) {
  folder.write("p/B.ldtkl", level("B", R"("bgRelPath": "sheet.png", "__bgColor": "#0000ff",
      "__bgPos": {"topLeftPx": [4, 0], "scale": [1, 1], "cropRect": [8, 4, 4, 4]},
      "layerInstances": [])"));
  const auto path = folder.write(
      "p.ldtk",
      project(
          R"("levels": [], "worlds": [{"identifier": "Free", "worldLayout": "Free", "levels": [)" +
          level("A", R"("worldX": -12, "layerInstances": [],
          "__neighbours": [{"levelIid": "id-Gone", "dir": "n"}, {"levelIid": "id-B", "dir": ">"}])") +
          "," + level("Gone", R"("layerInstances": null, "externalRelPath": "p/Gone.ldtkl")") +
          "," +
          level("B", R"("worldDepth": 1, "layerInstances": null, "externalRelPath": "p/B.ldtkl")") +
          R"(]}, {"identifier": "Row", "worldLayout": "LinearHorizontal", "levels": [)" +
          level("C", R"("worldX": -1)") + "," + level("A", R"("worldX": -1)") + "]}]"));
  const World world = load_world(path);
  ASSERT_EQ(world.levels.size(), 4U);
  EXPECT_EQ(world.level("A").position, (Point{-12, 0}));
  EXPECT_EQ(world.level("Row/A").position, (Point{12, 0}));
  ASSERT_EQ(world.level("A").neighbors.size(), 1U);
  EXPECT_EQ(world.level("A").neighbors[0].level, 1);
  EXPECT_EQ(world.level("A").neighbors[0].side, Side::above);
  EXPECT_EQ(world.warnings.at(0).file, folder / "p/Gone.ldtkl");
  EXPECT_EQ(world.enums.at(0).values.at(0).color, green);
  EXPECT_EQ(world.enums[0].values[0].icon, (TileRef{1, {4, 0, 4, 4}}));
  EXPECT_EQ(world.enums.at(1).values.at(0).icon, (TileRef{1, {8, 0, 4, 4}}));

  const Image picture = picture_of(load_map(path, {.level = "id-B"}));
  EXPECT_EQ(tiles_in(picture), (Ids{-1, 6, -1}));
  EXPECT_EQ(picture.pixel(0, 0), blue);
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "open the project's .ldtk file",
                         [&] { load_map(folder / "p/B.ldtkl"); }));
}

TEST_F(Ldtk, AParallaxLayerIsInPlaceWhileTheCameraIsAtTheLevelsCentre) {
  const Map map = load(
      with_layers(instance("Tiles", "\"layerDefUid\": 4, \"gridTiles\": [" + tile(4, 7) + "]")));
  EXPECT_EQ(map.layer(0).parallax, (Parallax{0.5, 1}));
  // The camera is 6 px left of the centre, and the layer follows it by half of that.
  EXPECT_EQ(picture_of(map).pixel(2, 0), white);
  EXPECT_EQ(picture_of(map, {.parallax = false}).pixel(5, 0), white);
}

TEST_F(Ldtk, TilesThatCannotBeDrawnAreWarnings) {
  const Map map = load(with_layers(
      instance("Tiles", "\"gridTiles\": [" + tile(0, 99, "\"t\": 99,") + "]") + "," +
      instance("AutoLayer", "\"__tilesetDefUid\": 1, \"autoLayerTiles\": [" + tile(0, 0) + "]")));
  const std::vector<Warning> warnings = map.visible_warnings();
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_EQ(warnings[0].kind, WarningKind::unsupported);
  EXPECT_EQ(warnings[1].kind, WarningKind::unknown_tile);
}

TEST_F(Ldtk, AFaultIsNamedByItsJsonPath) {
  EXPECT_TRUE(refuses(with_layers(instance("IntGrid", R"("intGridCsv": [1, 0])")),
                      R"(levels[0].layerInstances[0].intGridCsv in "IntGrid" in "One": )"
                      "there are 2 cells where there should be 3"));
  EXPECT_TRUE(
      refuses(with_layers(instance("Tiles", R"("gridTiles": [{"px": [0]}])")), "gridTiles[0].px"));
  EXPECT_TRUE(refuses(with_layers(instance("IntGrid", R"("__cWid": 90000, "__cHei": 90000)")),
                      "over the limit of 268435456 cells", ErrorCode::limit));
}

}  // namespace
}  // namespace calque::test
