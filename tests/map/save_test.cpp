#include <fmt/core.h>

#include <calque/image_file.hpp>
#include <filesystem>
#include <limits>
#include <sstream>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

std::string replaced(std::string text, std::string_view old, std::string_view now) {
  EXPECT_NE(text.find(old), std::string::npos) << old;
  return text.replace(text.find(old), old.size(), now);
}

/// What a game can tell of a map, but for its picture.
std::string facts_of(const Map& map) {
  std::ostringstream out;
  out << map.bounds() << map.class_name() << Property(map.properties()) << '\n';
  for (const MapLayer& layer : map.layers()) {
    out << layer.name << layer.parent << layer.offset << layer.visible << layer.opacity
        << Property(layer.properties) << '\n';
  }
  for (const MapObject& object : map.objects()) {
    out << object.id << object.name << object.class_name << Property(object.properties)
        << object.tile.value_or(Cell(-1)) << object.text.value_or(ObjectText()).text;
    for (const Point corner : object.shape.outline()) {
      out << GridPoint{(corner.x * 4 + 0.13).round(), (corner.y * 4 + 0.13).round()};
    }
    out << '\n';
  }
  return out.str();
}

class Saves : public MapFolder {
 protected:
  Saves() { std::filesystem::create_directory(folder / "out"); }

  /// The file's text, from a save that lost nothing.
  std::string saved(const Map& map, const std::string& name) const {
    EXPECT_EQ(losses(map, name), "");
    return folder.read(name);
  }
  std::string losses(const Map& map, const std::string& name) const {
    std::string all;
    for (const Warning& warning : map.save(folder / name)) all += warning.message + '\n';
    return all;
  }
  /// In both syntaxes, and from each of them into the other.
  void expect_round_trips(const Map& map) const {
    for (const auto& [first, second] : {std::pair("out/a.tmx", "b.tmj"), {"out/a.tmj", "b.tmx"}}) {
      Map copy = map;
      for (const char* name : {first, second}) {
        const std::string text = saved(copy, name);
        copy = load_map(folder / name);
        EXPECT_EQ(facts_of(copy), facts_of(map)) << text;
        EXPECT_EQ(picture_of(copy).to_rgba(), picture_of(map).to_rgba()) << text;
      }
    }
  }
};

constexpr const char* authored_tmx = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- by hand -->
<map width="3" height="1" tilewidth="4" tileheight="4" nextobjectid="3" mood="odd">
 <tileset firstgid="1" source="sheet.tsx"/>
 <plugin a="&lt;1&gt;" target="boss">kept</plugin>
 <layer id="1" name="ground" width="3" height="1" locked="1">
  <data encoding="csv">
1,99,3
</data>
 </layer>
 <objectgroup id="2" name="things">
  <!-- the boss -->
  <object id="1" template="bat.tx" x="1.23456" y="2"/>
  <object id="2" name="door" type="Door" x="4" y="0" width="4" height="4">
   <properties>
    <property name="to" type="file" value="inn/hall.tmx"/>
   </properties>
  </object>
 </objectgroup>
</map>
)";

class SavesAuthored : public Saves {
 protected:
  SavesAuthored() {
    folder.write("sheet.tsx", sheet_tileset());
    folder.write("bat.tx", "<template><object name='bat' width='2' height='2' rotation='90'>" +
                               property("hp", "int", "3") + "</object></template>");
    folder.write("a.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Door",
        "members": [{"name": "locked", "type": "bool", "value": true}]}]})");
    map = load(authored_tmx, {.project = (folder / "a.tiled-project").generic_string()});
  }

  Map map;
};

TEST_F(SavesAuthored, AnUneditedMapIsItsFileAgain) {
  EXPECT_EQ(saved(map, "a.tmx"), authored_tmx);
  std::string windows = authored_tmx;
  for (auto at = windows.find('\n'); at != std::string::npos; at = windows.find('\n', at + 2)) {
    windows.insert(at, "\r");
  }
  EXPECT_EQ(saved(load("\xEF\xBB\xBF" + windows), "a.tmx"), windows);
}

TEST_F(SavesAuthored, OnlyWhatWasEditedChanges) {
  map.set_cell({0, 0}, "ground", Cell(1, Flip::horizontal));
  MapObject bat = map.object("bat");
  bat.shape.box.y += 1;
  map.set_object(bat);
  MapObject door = map.object("door");
  door.properties.set("to", FileRef{(folder / "cave.tmx").generic_string()});
  map.set_object(door);

  std::string expected = replaced(authored_tmx, "1,99,3", "2147483650,99,3");
  expected = replaced(expected, R"(y="2")", R"(y="3")");
  EXPECT_EQ(saved(map, "a.tmx"), replaced(expected, "inn/hall.tmx", "cave.tmx"));
}

TEST_F(SavesAuthored, PathsAreRightFromTheNewPlace) {
  std::string expected = authored_tmx;
  for (const std::string name : {"sheet.tsx", "bat.tx", "inn/hall.tmx"}) {
    const std::string from_above = "../" + name;
    expected = replaced(expected, name, from_above);
  }
  EXPECT_EQ(saved(map, "out/a.tmx"), expected);
  EXPECT_EQ(saved(load_map("map", {.files = confined_to(folder.path())}), "out/b.tmx"), expected);
}

TEST_F(SavesAuthored, AnInstanceOverridesItsTemplateButCannotTakeFromIt) {
  MapObject bat = map.object("bat");
  bat.shape.rotation = 0;
  bat.properties.set("awake", true);
  map.set_object(bat);
  const std::string text = saved(map, "a.tmx");
  EXPECT_NE(text.find("template="), std::string::npos);
  EXPECT_EQ(text.find("\"hp\""), std::string::npos);
  EXPECT_EQ(load_map(folder / "a.tmx").object("bat").shape, bat.shape);

  bat.properties = {};
  map.set_object(bat);
  EXPECT_NE(losses(map, "a.tmx").find("\"bat\" still inherits"), std::string::npos);
}

TEST_F(SavesAuthored, TheOtherSyntaxKeepsTemplatesAndReportsWhatItCannotHold) {
  EXPECT_NE(losses(map, "a.tmj").find("no place for the element \"plugin\""), std::string::npos);
  for (const char* kept : {R"("template": "bat.tx")", R"("mood": "odd")", "[1,99,3]"}) {
    EXPECT_NE(folder.read("a.tmj").find(kept), std::string::npos) << kept;
  }
}

TEST_F(SavesAuthored, AnEditedTilesetIsCopiedIntoTheMap) {
  Tileset tiles = map.tilesets()[0].tiles;
  tiles.set_tile_info(2, {.class_name = "lava"});
  map.set_tileset(0, tiles);
  EXPECT_NE(losses(map, "a.tmx").find("holds a copy"), std::string::npos);
  EXPECT_EQ(load_map(folder / "a.tmx").tile_info({2, 0}).class_name, "lava");
  EXPECT_EQ(folder.read("sheet.tsx"), sheet_tileset());
}

TEST_F(SavesAuthored, ABuiltMapNamesTheTilesetThatItTookFromAnother) {
  Map built({.cell_size = {4, 4}}, {2, 1});
  built.add_tileset(map.tilesets()[0]);
  built.set_cell({1, 0}, built.add_layer({.name = "a"}), Cell(5));
  EXPECT_NE(saved(built, "out/a.tmx").find(R"(source="../sheet.tsx")"), std::string::npos);
  expect_round_trips(built);
}

TEST_F(Saves, JsonKeepsItsLayoutAndWhatIsUnknown) {
  const std::string text = tmj(R"( "extra": {"image": "text", "deep": [1e2, "\u00e9"]},
 "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "sheet.png"}],
 "layers": [{"type": "tilelayer", "name": "a", "width": 3, "height": 1, "data": [1, 2, 3]},
            {"type": "objectgroup", "objects": [{"id": 1, "name": "o", "x": 1.50, "properties": [
               {"name": "p", "type": "class", "value": {"n": 1, "source": "text"}}]}]}])");
  Map map = load(text);
  EXPECT_EQ(saved(map, "a.json"), text);
  map.set_cell({1, 0}, "a", std::nullopt);
  MapObject object = map.object("o");
  object.properties.set("p", Properties({{"n", 2}, {"source", "text"}}));
  map.set_object(object);
  const std::string edited =
      replaced(replaced(text, "[1, 2, 3]", "[1,0,3]"), "\"n\": 1", "\"n\": 2");
  EXPECT_EQ(saved(map, "out/a.json"), replaced(edited, "sheet.png", "../sheet.png"));
}

TEST_F(Saves, JsonSpellsOutTheSizeOfATileObject) {
  const Map map = load(tmx(sheet_tileset() + "<objectgroup><object gid='2' y='4'/></objectgroup>"));
  const std::string text = saved(map, "a.tmj");
  for (const char* side : {R"("width": 4)", R"("height": 4)"}) {
    EXPECT_NE(text.find(side), std::string::npos) << text;
  }
}

TEST_F(Saves, AnEditedLayerKeepsItsEncoding) {
  std::vector<std::pair<std::string, std::string>> layers{
      {"<tile gid=\"8\"/>", "<data><tile gid='1'/></data>"},
      {"encoding=\"base64\"", "<data encoding='base64'>AQAAAAAAAAADAACA</data>"}};
  for (const std::string method : {"zlib", "gzip", "zstd"}) {
    if (method == "zstd" && !CALQUE_WITH_ZSTD) continue;
    layers.emplace_back(method, "<data encoding='base64' compression='" + method + "'/>");
  }
  for (const auto& [mark, data] : layers) {
    for (const char* infinite : {"infinite='0'", "infinite='1'"}) {
      Map map = load(tmx(sheet_tileset() + "<layer name='a'>" + data + "</layer>", infinite));
      map.set_cell({0, 0}, "a", Cell(7));
      if (map.infinite()) map.set_cell({-20, 40}, "a", Cell(9));
      EXPECT_NE(saved(map, "a.tmx").find(mark), std::string::npos) << data;
      saved(map, "a.tmj");
      for (const char* name : {"a.tmx", "a.tmj"}) {
        const Map copy = load_map(folder / name);
        for (const GridPoint at : {GridPoint{0, 0}, {2, 0}, {-20, 40}}) {
          EXPECT_EQ(copy.cell(at), map.cell(at)) << name << data;
        }
      }
    }
  }
}

TEST_F(Saves, AnEditedLayerKeepsTheSizeOfItsChunks) {
  Map map = load(tmx(
      sheet_tileset() + "<layer name='a'><data encoding='csv'><chunk x='0' y='0' width='5' "
                        "height='4'>1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</chunk></data></layer>",
      "infinite='1'"));
  map.set_cell({-1, -5}, "a", Cell(2));
  EXPECT_NE(saved(map, "a.tmx").find(R"(<chunk x="-5" y="-8" width="5" height="4">)"),
            std::string::npos);
  EXPECT_EQ(load_map(folder / "a.tmx").cell({-1, -5}), Cell(2));
}

TEST_F(Saves, AnImageThatIsInNoFileGetsOneUnlessTheSaveIsToBytes) {
  Map map({.cell_size = {4, 4}}, {1, 1});
  map.add_tileset({.tiles = Tileset(map_sheet(), {.tile_size = {4, 4}})});
  map.set_cell({0, 0}, map.add_layer({}), Cell(3));
  for (const char* name : {"a.tmx", "a.tmj"}) {
    EXPECT_EQ(saved(map, name).find("base64"), std::string::npos);
    const Map copy = load_map(map.save_to_bytes(name).bytes, name);
    EXPECT_EQ(picture_of(copy).to_rgba(), picture_of(map).to_rgba());
    EXPECT_NE(saved(copy, name).find("base64"), std::string::npos) << "it was the file's own";
  }
}

TEST_F(Saves, LayersAreAddedMovedRemovedAndResized) {
  for (const char* source : {"a.tmx", "a.tmj"}) {
    load(tmx(sheet_tileset() + csv_layer("a", "1,2,3") + "<group name='g'>" +
             csv_layer("b", "0,4,0") + csv_layer("c", "5,0,0") + "</group>"))
        .save(folder / source);
    Map map = load_map(folder / source);
    map.remove_layer("c");
    map.move_layer("a", 1, "g");
    map.add_object(map.add_layer({.kind = LayerKind::objects, .name = "new"}), {.name = "o"});
    MapLayer settings = map.layer("b");
    settings.opacity = 0.5;
    settings.properties.set("solid", true);
    map.set_layer("b", settings);
    map.set_properties(Properties({{"music", Property("cave")}}));
    map.resize({4, 2}, {1, 1});
    expect_round_trips(map);
  }
}

TEST_F(Saves, ATilesetThatOutgrowsItsIdsGetsNewOnes) {
  Map map =
      load(tmx(sheet_tileset() + sheet_tileset("", "firstgid='17'") + csv_layer("a", "1,18,3") +
               "<objectgroup><object id='1' gid='4' x='1' y='4'/></objectgroup>"));
  map.set_tileset(0, Tileset(paint({16, 32}, [](int x, int y) { return tile_color((x + y) % 16); }),
                             {.tile_size = {4, 4}}));
  map.set_cell({2, 0}, "a", Cell(20));
  saved(map, "a.tmx");
  EXPECT_EQ(picture_of(load_map(folder / "a.tmx")).to_rgba(), picture_of(map).to_rgba());
}

TEST_F(Saves, ABuiltMapComesBackOnEveryGrid) {
  Tileset tiles(map_sheet(), {.tile_size = {4, 4}, .offset = {1, 0}});
  const int water = tiles.add_terrain({.name = "water", .set = "ground"});
  tiles.set_tile_info(3, {.class_name = "pool",
                          .shapes = {{.kind = ShapeKind::ellipse, .box = {0, 1, 2, 3}}},
                          .terrains = {{-1, water, -1, water, -1, water, -1, water}}});
  for (const Orientation orientation :
       {Orientation::orthogonal, Orientation::isometric, Orientation::staggered,
        Orientation::hexagonal, Orientation::oblique}) {
    Grid grid{.cell_size = {8, 4}, .orientation = orientation};
    if (orientation == Orientation::hexagonal) grid.hex_side = 2;
    if (orientation == Orientation::oblique) grid.skew = {2, 0};
    Map map(grid, {3, 3});
    map.add_tileset({.name = "made", .tiles = tiles});
    map.add_layer({.kind = LayerKind::image, .offset = {1, 1}, .image = map_sheet()});
    map.set_cell({1, 2}, map.add_layer({.name = "ground"}), Cell(3, Flip::vertical));
    const int things = map.add_layer({.kind = LayerKind::objects, .offset = {2, 1}});
    map.add_object(things, {.shape = {.box = {4, 2, 8, 4}, .rotation = 90}, .tile = Cell(5)});
    map.add_object(things, {.shape = {.box = {1, 2, 6, 4}, .rotation = 30}});
    map.add_object(things, {.shape = {ShapeKind::polyline, {3, 1, 4, 2}, 45, {{0, 0}, {4, 2}}}});
    map.add_object(things, {.shape = {ShapeKind::point, {5, 6, 0, 0}}});
    map.set_properties(Properties({{"big", std::int64_t{1} << 60},
                                   {"half", 0.5},
                                   {"list", std::vector<Property>{1, "two", red}},
                                   {"members", Properties({{"on", true}})},
                                   {"who", ObjectRef{"2"}}}));
    expect_round_trips(map);
    const Map copy = load_map(folder / "b.tmx");
    EXPECT_EQ(copy.terrain({1, 2}).name, "water");
    EXPECT_EQ(copy.tile_info({1, 2}).shapes, tiles.tile_info(3).shapes);
  }
}

TEST_F(Saves, UserTextStaysText) {
  const std::string text = "\"'/><x a=\"&amp;]]> \\u0041\\\" \t\r\n  é🙂 ";
  Map map({}, {1, 1});
  map.set_properties(Properties({{text, text}}));
  map.add_object(map.add_layer({.kind = LayerKind::objects, .name = text}),
                 {.name = text, .class_name = text});
  expect_round_trips(map);

  map.set_class_name("a\x01\xFF");
  for (const auto& [name, kept] : {std::pair("a.tmx", "a\uFFFD\uFFFD"), {"a.tmj", "a\x01\uFFFD"}}) {
    EXPECT_NE(losses(map, name).find("U+FFFD"), std::string::npos);
    EXPECT_EQ(load_map(folder / name).class_name(), kept);
  }
}

TEST_F(Saves, AValueKeepsItsTypeOrIsReported) {
  Map map({}, {1, 1});
  map.set_properties(Properties({{"whole", 2.0}, {"hero", Properties({{"speed", 2.0}})}}));
  for (const char* name : {"a.tmx", "a.tmj"}) {
    saved(map, name);
    EXPECT_EQ(load_map(folder / name).properties(), map.properties()) << name;
  }
  map.set_properties(Properties({{"hero", Properties({{"target", ObjectRef{"1"}}})}}));
  saved(map, "a.tmx");
  EXPECT_NE(losses(map, "a.tmj").find("\"target\" is of the type object"), std::string::npos);
  map.set_properties(Properties({{"range", std::numeric_limits<double>::infinity()}}));
  EXPECT_NE(losses(map, "a.tmx").find("infinite"), std::string::npos);
}

TEST_F(Saves, AFailedSaveLeavesTheOldFile) {
  folder.write("a.tmx", "old");
  Map huge({}, {1 << 15, 1 << 15});
  huge.add_layer({});
  EXPECT_TRUE(fails_with(ErrorCode::limit, "32768 x 32768", [&] { huge.save(folder / "a.tmx"); }));
  EXPECT_EQ(folder.read("a.tmx"), "old");
  const Map map({}, {1, 1});
  EXPECT_TRUE(fails_with(ErrorCode::io, "no/a.tmx", [&] { map.save(folder / "no/a.tmx"); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, ".tmj", [&] { map.save(folder / "a.png"); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "only a level from an LDtk project",
                         [&] { map.save(folder / "a.ldtk"); }));
}

std::string saved_level(const std::string& name) {
  return replaced(replaced(R"({"identifier": "NAME", "iid": "NAME", "pxWid": 8, "pxHei": 4,
    "layerInstances": [
      {"__identifier": "Things", "__type": "Entities", "__gridSize": 4, "iid": "t", "entityInstances": [
        {"__identifier": "Door", "iid": "d", "px": [0,0], "__grid": [0,0], "width": 4, "height": 4,
         "fieldInstances": [{"__identifier": "note", "__type": "String", "__value": null}]}]},
      {"__identifier": "Art", "__type": "Tiles", "__gridSize": 4, "__cWid": 2, "__cHei": 1,
       "__tilesetDefUid": 1, "gridTiles": [{ "px": [0,0], "src": [4,0], "t": 1 }]},
      {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 4, "__cWid": 2, "__cHei": 1,
       "intGridCsv": [0,1]}]})",
                           "NAME", name),
                  "NAME", name);
}

std::string saved_project(const std::string& levels = saved_level("A") + ", " + saved_level("B")) {
  return R"({"jsonVersion": "1.5.3", "iid": "p", "unknown": [1.0], "defs": {
    "tilesets": [{"uid": 1, "identifier": "S", "relPath": "sheet.png", "tileGridSize": 4}],
    "entities": [{"identifier": "Door", "uid": 2, "pivotX": 0.5, "pivotY": 1, "fieldDefs": [
      {"identifier": "note", "__type": "String", "uid": 3, "canBeNull": true},
      {"identifier": "to", "__type": "EntityRef", "uid": 4, "canBeNull": true},
      {"identifier": "hp", "__type": "Int", "uid": 5, "defaultOverride": {"params": [7]}}]}]},
    "levels": [)" +
         levels + "]}";
}

TEST_F(Saves, AnLdtkProjectDiffersOnlyInWhatWasEdited) {
  Map map = load(saved_project());
  EXPECT_EQ(saved(map, "a.ldtk"), saved_project());
  map.set_int_value({0, 0}, "Walls", 2);
  map.set_cell({0, 0}, "Art", Cell(6, Flip::vertical));
  const std::string expected =
      replaced(replaced(saved_project(), "[0,1]", "[2,1]"), R"([4,0], "t": 1)",
               R"([8,4], "f": 2, "t": 6, "d": [0], "a": 1)");
  EXPECT_EQ(saved(map, "out/a.ldtk"), replaced(expected, "sheet.png", "../sheet.png"));
}

TEST_F(Saves, EntitiesTakeTheirDefinitionsFields) {
  Map map = load(saved_project());
  const MapObject added =
      map.add_object("Things", {.class_name = "Door", .shape = {.box = {2, 0, 4, 4}}});
  MapObject door = map.object("Door");
  door.shape.box.x = 4;
  door.properties = Properties({{"note", "a\n\"b\""}, {"to", ObjectRef{added.id}}});
  map.set_object(door);
  EXPECT_NE(saved(map, "a.ldtk").find(R"("params": ["a\\n\"b\""])"), std::string::npos);

  const std::vector<MapObject> doors = load_map(folder / "a.ldtk").objects();
  ASSERT_EQ(doors.size(), 2U);
  EXPECT_EQ(doors[0].shape, door.shape);
  EXPECT_EQ(doors[0].properties["note"], door.properties["note"]);
  EXPECT_EQ(doors[0].properties["to"].as_object(), (ObjectRef{doors[1].id, "A"}));
  EXPECT_EQ(doors[1].shape, added.shape);
  EXPECT_EQ(doors[1].properties["hp"], Property(7));
}

TEST_F(Saves, WhatAnLdtkProjectDoesNotDefineIsReported) {
  Map map = load(saved_project());
  map.add_layer({.name = "Fog"});
  map.add_object("Things", {.name = "Ghost"});
  map.add_object("Things",
                 {.name = "Door", .properties = Properties({{"hp", "many"}, {"odd", 1}})});
  map.set_cell({1, 0}, "Art", Cell(1, Flip::diagonal));
  const std::string report = losses(map, "a.ldtk");
  for (const char* named : {"\"Fog\"", "\"Ghost\"", "\"hp\"", "\"odd\"", "turned"}) {
    EXPECT_NE(report.find(named), std::string::npos) << named << report;
  }
  EXPECT_EQ(load_map(folder / "a.ldtk").objects().size(), 2U);
}

TEST_F(Saves, LevelsThatAreSavedInTurnAllKeepTheirEdits) {
  const std::string external = saved_project(R"({"iid": "A", "externalRelPath": "game/A.ldtkl"},
                                                {"iid": "B", "externalRelPath": "game/B.ldtkl"})");
  for (const std::string& project : {saved_project(), external}) {
    for (const std::string name : {"game.ldtk", "out/copy.ldtk"}) {
      folder.write("game/A.ldtkl", saved_level("A"));
      folder.write("game/B.ldtkl", saved_level("B"));
      World world = load_world(folder.write("game.ldtk", project));
      std::filesystem::remove(folder / "out/copy.ldtk");
      for (Level& level : world.levels) {
        level.map.set_int_value({0, 0}, "Walls", 5);
        saved(level.map, name);
      }
      const World copy = load_world(folder / name);
      ASSERT_EQ(copy.levels.size(), 2U);
      for (const Level& level : copy.levels) {
        EXPECT_EQ(level.map.int_value({0, 0}), 5) << name;
        EXPECT_TRUE(level.map.warnings().empty());
      }
      EXPECT_EQ(load_map(folder / "game.ldtk").int_value({0, 0}), name == "game.ldtk" ? 5 : 0);

      world.levels[1].map.set_int_value({0, 0}, "Walls", 6);
      const Map::Saved game = world.levels[1].map.save_to_bytes("game.ldtk");
      EXPECT_EQ(load_map(game.bytes, "game.ldtk", {.level = "B"}).int_value({0, 0}), 6);
    }
  }
}

TEST_F(Saves, AnLdtkLevelLooksTheSameAsATiledMap) {
  // LDtk counts the column that overhangs this sheet, and Tiled does not.
  save_png(paint({10, 8}, [](int x, int y) { return tile_color(y / 4 * 3 + x / 4); }),
           folder / "sheet.png");
  for (const int id : {3, 2}) {
    Map map = load(saved_project());
    map.set_stack({1, 0}, "Art", {{Cell(0)}, {Cell(id)}, {Cell(4), {2, 0}, 0.5}});
    for (const char* name : {"out/a.tmx", "out/a.tmj"}) {
      const std::string report = losses(map, name);
      EXPECT_NE(report.find("\"Walls\" lost its IntGrid values"), std::string::npos);
      EXPECT_EQ(folder.read(name).find("../sheet.png") != std::string::npos, id == 3);
      const Map copy = load_map(folder / name);
      EXPECT_EQ(picture_of(copy).to_rgba(), picture_of(map).to_rgba());
      EXPECT_EQ(copy.object("Door").shape, map.object("Door").shape);
    }
  }
}

}  // namespace
}  // namespace calque::test
