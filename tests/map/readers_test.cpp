// Corners of the formats, where the editors' own behaviour decides.
#include <fmt/core.h>

#include <calque/cpu_renderer.hpp>
#include <calque/image_file.hpp>
#include <calque/live.hpp>
#include <limits>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

using TiledRules = MapFolder;
using LdtkRules = MapFolder;
using WrongFile = MapFolder;

TEST_F(TiledRules, AClassGivesItsDefaultsOnlyToWhatItMayBeUsedAs) {
  const auto project = folder.write("a.tiled-project", R"({"propertyTypes": [
      {"type": "class", "name": "Prop", "useAs": ["object", "tile"], "members": [
        {"name": "hp", "type": "int", "value": 1}, {"name": "solid", "type": "bool", "value": true}]},
      {"type": "class", "name": "Chest", "useAs": ["object"], "members": [
        {"name": "hp", "type": "int", "value": 50}]},
      {"type": "class", "name": "Chest", "useAs": ["map"], "members": [
        {"name": "hp", "type": "int", "value": 7}]}]})");
  const Map map = load(
      tmx(sheet_tileset("<tile id='0' type='Prop'>" + property("own", "int", "2") + "</tile>") +
              "<objectgroup class='Chest'><object name='chest' type='Chest' gid='1'/>"
              "<object name='plain' gid='1'/></objectgroup>",
          "class='Chest'"),
      {.project = project.generic_string()});
  EXPECT_EQ(Property(map.object("chest").properties).to_string(), "{hp: 50, own: 2}");
  EXPECT_EQ(Property(map.object("plain").properties).to_string(), "{hp: 1, own: 2, solid: true}");
  EXPECT_TRUE(map.layer(0).properties.empty());
  EXPECT_EQ(map.properties()["hp"], Property(7));
}

int tile_shown(const Map& map, double seconds) {
  Frame frame({4, 4});
  frame.set_time(seconds);
  frame.draw(map);
  return tile_at(CpuRenderer({.threads = 1}).render(frame), 2, 2);
}

TEST_F(TiledRules, AFrameOfNoDurationStopsTheAnimation) {
  const std::string tileset = sheet_tileset(
      "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' duration='0'/>"
      "<frame tileid='3' duration='100'/></animation></tile>");
  for (const std::string& user :
       {csv_layer("a", "1,0,0"),
        std::string("<objectgroup><object gid='1' y='4'/></objectgroup>")}) {
    const Map map = load(tmx(tileset + user));
    EXPECT_EQ(tile_shown(map, 0.05), 1);
    for (const double seconds : {0.15, 1.05, 1e6, 1e12}) EXPECT_EQ(tile_shown(map, seconds), 2);
  }
}

TEST_F(TiledRules, OldFilesAnimateByPropertiesAndKeepThemOnTheirShapes) {
  const Map map = load(
      tmx(sheet_tileset("<tile id='0'><properties><property name='animation-frame0' value='4'/>"
                        "<property name='animation-delay0' value='10'/>"
                        "<property name='animation-frame1' value='5'/>"
                        "<property name='animation-delay1' value='10'/></properties><objectgroup>" +
                        property("hard", "bool", "true") + "</objectgroup></tile>") +
          csv_layer("a", "1,0,0")));
  EXPECT_EQ(tile_shown(map, 0.05), 4);
  EXPECT_EQ(tile_shown(map, 0.15), 5);
  EXPECT_TRUE(map.cell_property({0, 0}, "hard").as_bool());
}

TEST_F(TiledRules, TextTakesItsLayersOpacityButNotItsTintOrBlendMode) {
  if (!CALQUE_TEXT) GTEST_SKIP();
  const auto picture = [&](const std::string& group, const std::string& layer) {
    return picture_of(load(tmx(
        sheet_tileset() + "<group " + group + "><objectgroup draworder='index' " + layer +
            "><object width='64' height='64'><text pixelsize='48' color='#ffffff'>H</text></object>"
            "<object gid='16' x='60' y='64'/></objectgroup></group>",
        "width='16' height='16' backgroundcolor='#000000'")));
  };
  const auto letter = count_pixels(picture("", ""), white) - 1;  // the tile has one white pixel
  ASSERT_GT(letter, 100);
  EXPECT_EQ(count_pixels(picture("tintcolor='#80ff0000'", ""), white), letter);
  EXPECT_EQ(count_pixels(picture("", "mode='multiply'"), white), letter);
  EXPECT_EQ(picture("", "tintcolor='#ff0000'").pixel(61, 60), red);
  EXPECT_GE(count_pixels(picture("opacity='0.5'", "tintcolor='#ff0000'"), {128, 128, 128}), letter);
}

TEST_F(TiledRules, AnImageOfACollectionHasNoColourKey) {
  for (const std::string& text :
       {tmx("<tileset firstgid='1'><tile id='0'><image source='sheet.png' trans='ffffff'/></tile>"
            "</tileset>"),
        tmj(R"("tilesets": [{"firstgid": 1, "tiles": [
            {"id": 0, "image": "sheet.png", "transparentcolor": "#ffffff"}]}])")}) {
    EXPECT_EQ(load(text).tilesets()[0].tiles.tile(0).image.pixel(1, 0), white);
  }
}

TEST_F(TiledRules, AFileUrlNamesAFileAndAnyOtherUrlDoesNot) {
  folder.write("my art/a.png", folder.read("sheet.png"));
  const std::string here = folder.path().generic_string();
  const auto layer_from = [&](const std::string& url) {
    return load(tmx("<imagelayer><image source='" + url + "'/></imagelayer>" +
                    property("next", "file", url)));
  };
  const std::string path = (here[0] == '/' ? "" : "/") + here + "/my%20art/a.png";
  for (const std::string start : {"file://", "file://localhost"}) {
    const Map map = layer_from(start + path);
    EXPECT_FALSE(map.layer(0).image.empty()) << start;
    EXPECT_EQ(map.properties()["next"].as_string(), here + "/my art/a.png");
  }
  const Map map = layer_from("https://example.org/a.png");
  EXPECT_NE(map.warnings()[0].message.find("it is a URL"), std::string::npos);
  EXPECT_EQ(map.properties()["next"].as_string(), "https://example.org/a.png");
}

TEST_F(TiledRules, ItsBuiltInTilesetIsNamedAsSuch) {
  const Map map = load(tmx("<tileset firstgid='90' source=':/automap-tiles.tsx'/>" +
                           sheet_tileset() + csv_layer("a", "1,91,0")));
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{0, -1, -1}));
  ASSERT_EQ(map.warnings().size(), 1U);
  EXPECT_EQ(map.warnings()[0].kind, WarningKind::unsupported);
  EXPECT_NE(map.warnings()[0].message.find(":/automap-tiles.tsx is built into Tiled"),
            std::string::npos);
}

TEST_F(TiledRules, ASizeOfZeroLeavesTheTemplates) {
  folder.write("a.tx", "<template><object name='big' width='8' height='6'/></template>");
  const Map map =
      load(tmx("<objectgroup><object template='a.tx' width='0' height='0'/></objectgroup>"));
  EXPECT_EQ(map.object("big").shape.box, (Box{0, 0, 8, 6}));
}

TEST_F(TiledRules, AWorldHasPropertiesAndSkipsPatternsThatCannotWork) {
  folder.write("1_2.tmx", tmx(""));
  const auto path = folder.write("a.world", R"json({"maps": [{"fileName": "1_2.tmx"}],
      "properties": [{"name": "music", "type": "string", "value": "cave"}],
      "patterns": [{"regexp": "(.*)\\.tmx"}, {"regexp": "(("}, {},
                   {"regexp": "(\\d)_(\\d)", "multiplierX": 0},
                   {"regexp": "(\\d)_(\\d)", "mapHeight": -1}]})json");
  if (!CALQUE_WITH_PCRE2) {
    EXPECT_TRUE(fails_with(ErrorCode::unavailable, "-DCALQUE_PCRE2=ON", [&] { load_world(path); }));
    return;
  }
  const World world = load_world(path);
  EXPECT_EQ(world.properties["music"], Property("cave"));
  EXPECT_EQ(world.levels.size(), 1U);
  ASSERT_EQ(world.warnings.size(), 5U);
  EXPECT_NE(world.warnings[0].message.find("two groups"), std::string::npos);
}

TEST_F(TiledRules, WholeNumbersKeepAll64Bits) {
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  for (const char* type : {"int", "string"}) {
    const Map map = load(tmx(property("seed", type, std::to_string(most))));
    EXPECT_EQ(map.properties()["seed"].as_int64(), most);
  }
  EXPECT_EQ(Property().as_int64(5), 5);
  EXPECT_EQ(Property(0x1p40).as_int64(), std::int64_t{1} << 40);
  for (const Property& other : {Property(0.5), Property("9223372036854775808"), Property(red)}) {
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "64 bits", [&] { other.as_int64(); }));
  }
}

/// One level, which shows the tile at (0, `top`) of its sheet.
std::string one_tile_project(const std::string& sheet, int top, const std::string& members = {}) {
  return fmt::format(R"({{{} "jsonVersion": "1.5.3",
      "defs": {{"tilesets": [{{"uid": 1, "relPath": "{}", "tileGridSize": 4}}]}},
      "levels": [{{"pxWid": 4, "pxHei": 4, "layerInstances": [{{"__type": "Tiles", "__gridSize": 4,
        "__tilesetDefUid": 1, "gridTiles": [{{"px": [0, 0], "src": [0, {}]}}]}}]}}]}})",
                     members, sheet, top);
}

TEST_F(LdtkRules, ATileThatOverhangsItsSheetRepeatsTheEdge) {
  save_png(paint({3, 6}, [](int /*x*/, int y) { return y == 5 ? blue : red; }), folder / "odd.png");
  const Image picture = picture_of(load(one_tile_project("odd.png", 4)));
  EXPECT_EQ(count_pixels(picture, red), 4);
  EXPECT_EQ(count_pixels(picture, blue), 12);
}

TEST_F(LdtkRules, ABackupNamesFilesFromTheProjectThatItCopies) {
  for (const char* name : {"game/backups/backup_2023-01-01_10-00-00/game.ldtk",
                           "game/backups/a1b2_2024-11-30_23-59-01_crash/game.ldtk",
                           "game/backups/game___2021-03-01__10-00-00.backup.ldtk",
                           "old/a1b2_2024-11-30_23-59-01/game.ldtk"}) {
    const auto path =
        folder.write(name, one_tile_project("sheet.png", 4, R"("backupRelPath": "old",)"));
    EXPECT_EQ(tiles_in(picture_of(load_map(path))), Ids{4}) << name;
  }
  const auto other =
      folder.write("jam_2023-01-01_10-00-00/a.ldtk", one_tile_project("../sheet.png", 4));
  EXPECT_TRUE(load_map(other).warnings().empty());
}

TEST_F(WrongFile, TheMessageSaysWhatItIs) {
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
  folder.write("a.tsx", pointer);
  EXPECT_TRUE(refuses(pointer, "/map: this is a Git LFS pointer"));
  EXPECT_TRUE(refuses(tmx("<tileset source='a.tsx'/>"), "/a.tsx: this is a Git LFS pointer"));
  EXPECT_TRUE(refuses(R"({"identifier": "L", "uniqueIdentifer": "l", "layers": ["T.png"]})",
                      "simplified export of a level: open the project's .ldtk file"));
  EXPECT_TRUE(refuses(R"({"folders": ["."], "propertyTypes": []})", "this is a Tiled project"));
}

TEST_F(WrongFile, ObjectsAreCountedBeforeAnyIsRead) {
  std::string xml = "<object x='broken'/>";
  std::string json = R"({"x": "broken"})";
  for (int i = 0; i < 100; ++i) {
    xml += "<object/>";
    json += ", {}";
  }
  for (const std::string& text :
       {tmx("<objectgroup>" + xml + "</objectgroup>"),
        tmj(R"("layers": [{"type": "objectgroup", "objects": [)" + json + "]}]")}) {
    for (const std::uint64_t items : {100U, 101U}) {
      EXPECT_TRUE(refuses(text, fmt::format("over the limit of {} items", items), ErrorCode::limit,
                          {.limits = {.items = items}}));
    }
  }
}

TEST_F(WrongFile, ALoadReportsEachFileThatItReadsOrMisses) {
  folder.write("a.tsx", sheet_tileset());
  std::vector<std::string> names;
  const auto note = [&](const std::string& path) { names.push_back(path.substr(path.rfind('/'))); };
  load(tmx("<tileset source='a.tsx'/><objectgroup><object template='gone.tx'/></objectgroup>"),
       {.on_file = note});
  EXPECT_EQ(names, (std::vector<std::string>{"/map", "/a.tsx", "/sheet.png", "/gone.tx"}));
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
TEST_F(WrongFile, AMovedFromWorldOrLiveMapThrowsOrWorks) {
  const auto path = folder.write("a.tmx", tmx(sheet_tileset() + csv_layer("a", "1,2,3")));
  World world = load_world(path);
  const World taken = std::move(world);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "there are none", [&] { world.level("a"); }));

  Live<Map> live(path, {.interval = 0});
  Live<Map> other = std::move(live);
  EXPECT_FALSE(live.reload() || other.reload());
  EXPECT_EQ(tiles_in(picture_of(*live)), (Ids{0, 1, 2}));
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

}  // namespace
}  // namespace calque::test
