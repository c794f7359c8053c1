#include <fmt/core.h>

#include <calque/image_file.hpp>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

using Tiled = MapFolder;

constexpr const char* json_sheet =
    R"("tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 4, "tileheight": 4}],)";

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
  std::vector<std::string> files{
      tmx(sheet_tileset() + csv_layer("a", "\r\n1, 0,\r\n2147483651\r\n")),
      tmx(sheet_tileset() + "<layer><data><tile gid='1'/><tile/><tile gid='2147483651'/></data>"
                            "</layer>"),
      tmj(json_sheet + std::string(R"("layers": [{"type": "tilelayer",
                                                  "data": [1, 0, 2147483651]}])"))};
  const std::pair<std::string, std::string> packed[] = {
      {"", "AQAAAAAA AAADAACA"},
      {"zlib", "eJxjZIAAZgaGBgAApACF"},
      {"gzip", "H4sIAAAAAAACA2NkgABmBoYGAM6mfR8MAAAA"},
      {"zstd", "KLUv/QBYYQAAAQAAAAAAAAADAACA"}};
  for (const auto& [method, text] : packed) {
    if (method == "zstd" && !CALQUE_WITH_ZSTD) continue;
    files.push_back(tmj(json_sheet + fmt::format(R"("layers": [{{"type": "tilelayer",
        "encoding": "base64", "compression": "{}", "data": "{}"}}])",
                                                 method, text)));
    files.push_back(
        tmx(sheet_tileset() +
            fmt::format("<layer><data encoding='base64' compression='{}'>\n {}\n</data></layer>",
                        method, text)));
  }
  for (const std::string& file : files) {
    const Map map = load(file);
    EXPECT_EQ(map.cell({0, 0}), Cell(0)) << file;
    EXPECT_EQ(map.cell({1, 0}), std::nullopt) << file;
    EXPECT_EQ(map.cell({2, 0}), Cell(2, Flip::horizontal)) << file;
  }
}

TEST_F(Tiled, AnOldTilesetTakesItsCountsFromTheImage) {
  const Map map =
      load(tmx("<tileset firstgid='1' tilewidth='8' tileheight='4'>"
               "<image source='sheet.png' width='999' height='1'/></tileset>"
               "<layer><data><tile gid='1'/><tile gid='8'/></data></layer>",
               "renderorder='left-up'"));
  EXPECT_EQ(map.tilesets()[0].tiles.tile_count(), 8);
  // Each tile is two cells wide, and the left one is drawn last.
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{0, 1, 15}));
}

TEST_F(Tiled, FormatsMixWhateverTheirFilesAreCalled) {
  folder.write("sets/a.xml",
               "<tileset name='a' tilewidth='4' tileheight='4'>"
               "<image source='../sheet.png'/></tileset>");
  folder.write("b.tsx", R"({"name": "b", "image": "sheet.png", "tilewidth": 4, "tileheight": 4})");
  folder.write("sets/pot.tj", R"({"type": "template",
      "tileset": {"firstgid": 1, "source": "../b.tsx"}, "object": {"gid": 8, "name": "pot"}})");
  const std::string text = tmj(R"("tilesets": [{"firstgid": 1, "source": "sets/a.xml"}],
      "layers": [{"type": "tilelayer", "data": [3, 0, 0]},
                 {"type": "objectgroup", "objects": [{"template": "sets/pot.tj", "x": 8, "y": 4}]}])");
  const Map map = load(text);
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{2, -1, 7}));
  EXPECT_EQ(map.object("pot").tile, Cell(7, Flip::none, 1));
  EXPECT_EQ(map.tilesets()[0].file, folder / "sets/a.xml");

  folder.write("b.tsx", "{\n\"tilewidth\": \"wide\"}");
  EXPECT_TRUE(refuses(text, "/b.tsx:2: tilewidth: \"wide\" is not a whole number"));
}

TEST_F(Tiled, MarginSpacingOffsetAndColourKeyCutTheSheet) {
  const Map map =
      load(tmx("<tileset firstgid='1' tilewidth='4' tileheight='4' margin='4' "
               "spacing='4'><tileoffset x='4' y='0'/>"
               "<image source='sheet.png' trans='708064'/></tileset>" +
               csv_layer("a", "3,2,0")));
  EXPECT_EQ(map.tilesets()[0].tiles.tile_count(), 4);
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{-1, 13, -1}));
  EXPECT_EQ(picture_of(map).pixel(9, 0), white);
}

TEST_F(Tiled, AColourIsWhatTiledAcceptsAndAnyOtherIsIgnored) {
  const std::vector<std::pair<std::string, std::optional<Color>>> spellings{
      {"#123456", Color{0x12, 0x34, 0x56}},
      {"#80123456", Color{0x12, 0x34, 0x56, 0x80}},
      {"#f80", Color{255, 136, 0}},
      {"#fff888000", Color{255, 136, 0}},
      {"#ffff88880000", Color{255, 136, 0}},
      {"Sky Blue", Color{135, 206, 235}},
      {"transparent", Color{0, 0, 0, 0}},
      {"123456", {}},
      {"#1234", {}},
      {"#12345g", {}},
      {"#123456 ", {}},
      {"sky", {}}};
  for (const auto& [text, color] : spellings) {
    const Map map = load(tmx(
        sheet_tileset("<wangsets><wangset><wangcolor color='" + text + "'/></wangset></wangsets>") +
            fmt::format("<objectgroup color='{0}' tintcolor='{0}'><object name='sign'>"
                        "<text color='{0}'/></object></objectgroup>",
                        text) +
            property("paint", "color", text),
        "backgroundcolor='" + text + "'"));
    EXPECT_EQ(map.background(), color.value_or(Map().background())) << text;
    EXPECT_EQ(map.layer(0).tint, color.value_or(white)) << text;
    EXPECT_EQ(map.layer(0).color, color.value_or(MapLayer{}.color)) << text;
    EXPECT_EQ(map.object("sign").text->color, color.value_or(ObjectText{}.color)) << text;
    EXPECT_EQ(map.tilesets()[0].tiles.terrains()[0].color, color.value_or(Color{})) << text;
    EXPECT_EQ(map.properties()["paint"], color ? Property(*color) : Property(text));
  }
}

TEST_F(Tiled, OnlyAColourKeyInXmlNeedsNoHash) {
  const auto keyed_out = [&](const std::string& text) {
    return load(text).layer(0).image.pixel(1, 0).a == 0;
  };
  const auto xml = [](const std::string& key) {
    return tmx("<imagelayer><image source='sheet.png' trans='" + key + "'/></imagelayer>");
  };
  const auto json = [](const std::string& key) {
    return tmj(R"("layers": [{"type": "imagelayer", "image": "sheet.png", "transparentcolor": ")" +
               key + "\"}]");
  };
  EXPECT_TRUE(keyed_out(xml("ffffff")));
  EXPECT_TRUE(keyed_out(xml("#ffffff")));
  EXPECT_FALSE(keyed_out(xml("white")));
  EXPECT_FALSE(keyed_out(json("ffffff")));
  EXPECT_TRUE(keyed_out(json("#ffffff")));
  EXPECT_TRUE(keyed_out(json("white")));
}

TEST_F(Tiled, ACollectionHasGapsRectanglesAndEmbeddedImages) {
  const Map map = load(tmx(
      "<tileset firstgid='1' tilerendersize='grid'>"
      "<tile id='2' x='4' y='4' width='4' height='4'><image source='sheet.png'/></tile>"
      "<tile id='9'><image format='png'><data encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB"
      "CAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC</data></image></tile>"
      "</tileset>" +
      csv_layer("a", "3,10,5")));
  EXPECT_EQ(tile_at(picture_of(map), 2, 2), 5);
  EXPECT_EQ(count_pixels(picture_of(map), blue), 16);
  ASSERT_EQ(map.warnings().size(), 1U);
  EXPECT_EQ(map.warnings()[0].kind, WarningKind::unknown_tile);
}

TEST_F(Tiled, PropertiesKeepTheirTypesInBothFormats) {
  const Properties xml = load(tmx(R"(<properties>
      <property name="flag" type="bool" value="true"/><property name="n" type="int" value="-3"/>
      <property name="speed" type="float" value="2"/><property name="tint" type="color" value="#80102030"/>
      <property name="next" type="file" value="a/../cave.tmx"/><property name="door" type="object" value="7"/>
      <property name="speech">one &amp;&#10;two</property>
      <property name="way" propertytype="Side" value="north"/>
      <property name="foe" type="class" propertytype="Foe"><properties>
        <property name="life" type="int" value="5"/></properties></property>
      <property name="loot" type="list"><item type="int" value="1"/>
        <item type="list"><item value="gem"/></item></property></properties>)"))
                             .properties();
  EXPECT_EQ(xml["flag"], Property(true));
  EXPECT_EQ(xml["n"], Property(-3));
  EXPECT_EQ(xml["speed"], Property(2.0));
  EXPECT_EQ(xml["tint"], Property(Color{16, 32, 48, 128}));
  EXPECT_EQ(xml["next"].as_string(), folder / "cave.tmx");
  EXPECT_EQ(xml["door"].as_object().id, "7");
  EXPECT_EQ(xml["speech"], Property("one &\ntwo"));
  EXPECT_EQ(xml["way"].class_name(), "Side");
  EXPECT_EQ(xml["foe"]["life"], Property(5));
  EXPECT_EQ(xml["loot"].to_string(), "[1, [gem]]");

  EXPECT_EQ(xml, load(tmj(R"("properties": [
      {"name": "flag", "type": "bool", "value": true}, {"name": "n", "type": "int", "value": -3},
      {"name": "speed", "type": "float", "value": 2}, {"name": "tint", "type": "color", "value": "#80102030"},
      {"name": "next", "type": "file", "value": "cave.tmx"}, {"name": "door", "type": "object", "value": 7},
      {"name": "speech", "type": "string", "value": "one \u0026\ntwo"},
      {"name": "way", "type": "string", "propertytype": "Side", "value": "north"},
      {"name": "foe", "type": "class", "propertytype": "Foe", "value": {"life": 5}},
      {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1},
          {"type": "list", "value": [{"type": "string", "value": "gem"}]}]}])"))
                     .properties());
}

TEST_F(Tiled, JsonFromBeforeVersionOnePointTwoLoads) {
  const Map map = load(tmj(R"("properties": {"n": "4", "fog": "#ff0000"},
      "propertytypes": {"fog": "color"},
      "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 4, "tileheight": 4,
          "terrains": [{"name": "mud"}], "tiles": {"1": {"terrain": [0, 0, -1, 0]}},
          "tileproperties": {"1": {"cost": 2}}, "tilepropertytypes": {"1": {"cost": "float"}}}],
      "layers": [{"type": "tilelayer", "data": [2, 0, 0]}])"));
  EXPECT_EQ(map.properties()["n"].as_int(), 4);
  EXPECT_EQ(map.properties()["fog"], Property(red));
  EXPECT_EQ(map.cell_property({0, 0}, "cost"), Property(2.0));
  EXPECT_EQ(map.terrain({0, 0}).name, "mud");
}

TEST_F(Tiled, AnObjectInheritsFromItsClassItsTileAndItsTemplate) {
  const auto strings = [](std::string_view names, const std::string& value) {
    std::string text = "<properties>";
    for (const char name : names) {
      text += std::string("<property name='") + name + "' value='" + value + "'/>";
    }
    return text + "</properties>";
  };
  const auto project = folder.write("a.tiled-project", R"({"propertyTypes": [{"type": "class",
      "name": "Pot", "members": [{"name": "a", "type": "string", "value": "class"},
                                 {"name": "b", "type": "string", "value": "class"}]}]})");
  folder.write("a.tsx",
               sheet_tileset("<tile id='0' type='Pot'>" + strings("bcd", "tile") + "</tile>"));
  folder.write("a.tx",
               "<template><tileset firstgid='5' source='a.tsx'/>"
               "<object name='big' gid='5' width='8' height='8'>" +
                   strings("cd", "template") + "</object></template>");
  const Map map = load(tmx("<tileset firstgid='1' source='a.tsx'/><objectgroup>"
                           "<object id='3' template='a.tx' x='1' y='9' width='2'>" +
                           strings("d", "own") + "</object></objectgroup>"),
                       {.project = project.string()});
  const MapObject pot = map.object("Pot");
  EXPECT_EQ(Property(pot.properties).to_string(), "{a: class, b: tile, c: template, d: own}");
  EXPECT_EQ(pot.name, "big");
  EXPECT_EQ(pot.shape.box, (Box{1, 1, 2, 8}));
  EXPECT_EQ(pot.position(), (Point{1, 9}));
  EXPECT_EQ(map.tilesets().size(), 1U);
}

TEST_F(Tiled, ShapesAreInMapPixelsAndTurnAboutTheirPosition) {
  const auto objects = load(tmx("<group offsetx='100'><objectgroup offsety='10'>"
                                "<object x='1' y='2' width='4' height='2' rotation='90'/>"
                                "<object width='4' height='2'><ellipse/></object>"
                                "<object width='6' height='2'><capsule/></object>"
                                "<object x='3' y='4'><point/></object>"
                                "<object x='5'><polygon points='0,0 -2,3 2.5,3'/></object>"
                                "<object><polyline points='0,0 2,3'/></object>"
                                "</objectgroup></group>"))
                           .objects();
  const Box bounds[] = {{99, 12, 2, 4},  {100, 10, 4, 2},   {100, 10, 6, 2},
                        {103, 14, 0, 0}, {103, 10, 4.5, 3}, {100, 10, 2, 3}};
  ASSERT_EQ(objects.size(), 6U);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    EXPECT_EQ(objects[i].shape.kind, static_cast<ShapeKind>(i));
    EXPECT_EQ(objects[i].shape.bounds(), bounds[i]) << i;
    EXPECT_EQ(objects[i].id, std::to_string(i + 1));
  }
  EXPECT_EQ(objects[0].position(), (Point{101, 12}));
}

TEST_F(Tiled, ARectangleOverOneCellHasThatCellsOutlineOnASlantedGrid) {
  for (const std::string grid : {"orientation='isometric' tilewidth='8' height='3'",
                                 "orientation='oblique' skewx='2' skewy='-1' height='3'"}) {
    const Map map =
        load(tmx("<objectgroup><object x='8' y='4' width='4' height='4'/></objectgroup>", grid));
    EXPECT_EQ(map.objects()[0].shape.outline(), map.grid().cell_outline({2, 1})) << grid;
  }
}

TEST_F(Tiled, AWorldListsMapsAndFindsOthersByPattern) {
  if (!CALQUE_WITH_PCRE2) GTEST_SKIP();
  for (const char* name : {"home.tmx", "x1_y0.tmx", "x-1_y1.tmx", "other.tmx"}) {
    folder.write(name, tmx(sheet_tileset() + csv_layer(name, "1,2,3")));
  }
  const auto path = folder.write("a.world", R"({"type": "world",
      "maps": [{"fileName": "home.tmx", "x": 0, "y": 0}, {"fileName": "gone.tmx"}],
      "patterns": [{"regexp": "x(-?\\d+)_y(\\d+)\\.tmx", "multiplierX": 12, "multiplierY": 4}]})");
  const World world = load_world(path);
  ASSERT_EQ(world.levels.size(), 3U);
  EXPECT_EQ(world.level("x-1_y1").position, (Point{-12, 4}));
  std::map<std::string, Side> sides;
  for (const auto [level, side] : world.level("home").neighbors) {
    sides[world.levels[static_cast<std::size_t>(level)].name] = side;
  }
  EXPECT_EQ(sides, (decltype(sides){{"x1_y0", Side::east}, {"x-1_y1", Side::south_west}}));
  EXPECT_EQ(world.levels[0].map.tilesets()[0].image.premultiplied().data(),
            world.levels[1].map.tilesets()[0].image.premultiplied().data());
  ASSERT_EQ(world.warnings.size(), 1U);
  EXPECT_EQ(world.warnings[0].file, folder / "gone.tmx");

  EXPECT_EQ(load_map(path, {.level = "x1_y0"}).layer(0).name, "x1_y0.tmx");
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, R"(no level is named "b": there are "home")",
                         [&] { load_map(path, {.level = "b"}); }));
}

TEST_F(Tiled, XmlLoadsHoweverItWasSaved) {
  std::filesystem::create_directory(folder / "é t");
  save_png(map_sheet(), folder / "é t/a.png");
  const auto text = [](const std::string& letter) {
    return tmx(
        "<!-- note --><tileset firstgid='1' tilewidth='4' tileheight='4' mood='odd'>\r\n"
        "<image source='.\\" +
        letter + " t\\a.png'/><novelty/></tileset>\r\n" + csv_layer(letter, "1,<!-- cut -->2,3"));
  };
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : text("\xE9")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& file :
       {"\xEF\xBB\xBF" + text("é"), little, big, text("&#233;"),
        "<?xml version='1.0' encoding='ISO-8859-1'?>" + text("\xE9"),
        "<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n" + text("é")}) {
    const Map map = load(file);
    EXPECT_EQ(map.layer(0).name, "é");
    EXPECT_EQ(tiles_in(picture_of(map)), (Ids{0, 1, 2}));
    EXPECT_TRUE(map.warnings().empty());
  }
}

TEST_F(Tiled, JsonMayHaveAByteOrderMarkAndWholeNumbersWithAPoint) {
  const Map map = load("\xEF\xBB\xBF" + tmj(json_sheet + std::string(R"("novelty": [null, {}],
      "layers": [{"type": "tilelayer", "width": 3.0, "data": [1.0, 2, 3]}])")) +
                       "\r\n");
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{0, 1, 2}));
}

}  // namespace
}  // namespace calque::test
