// Files that are broken, missing, hostile or changing.
#include <calque/image_file.hpp>
#include <calque/live.hpp>
#include <calque/sprite_layer.hpp>
#include <cstring>

#include "map/fixture.hpp"

namespace calque::test {
namespace {

using BadFile = MapFolder;
using Limits = MapFolder;
using Resolver = MapFolder;

std::string image_layer(const std::string& source) {
  return "<imagelayer name='sky'><image source='" + source + "'/></imagelayer>\n";
}

std::string packed_layer(const std::string& method, const std::string& text) {
  return "<layer><data encoding='base64' compression='" + method + "'>" + text + "</data></layer>";
}

TEST_F(BadFile, TheMessageNamesTheFileThePlaceAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "/map: the file is empty"},
      {"hello", "/map:1: the file is neither XML nor a JSON object"},
      {"<map>\n\n<layer</map>", "/map:3: the XML is broken"},
      {"{\n\"a\": [1,,2]}", "/map:2: the JSON is broken"},
      {"{\n\n\"a\": \"\xE9\"}", "/map:3: the JSON is broken"},
      {"{}\n{}", "/map:2: there is more after the JSON's end"},
      {"<tileset/>", R"(this is a "tileset", not a Tiled map)"},
      {"<map width='1' height='1'/>", "/map:1: map.tilewidth: this is missing"},
      {tmx("", "orientation='round'"), R"(map.orientation: "round" is not orthogonal)"},
      {tmx("", "width='-1'"), R"(map.width: "-1" is not from 0)"},
      {tmx(csv_layer("Hill", "1,2")),
       R"(:2: layer.data in "Hill": there are 2 cells where there should be 3)"},
      {tmx(csv_layer("Hill", "1,2,3,4")), "there are more than 3 cells"},
      {tmx(csv_layer("Hill", "1,x,3")), R"(cell 2 is "x")"},
      {tmx(csv_layer("Hill", "0,0,0", "opacity='0,5'")),
       R"(layer.opacity in "Hill": "0,5" is not a number)"},
      {tmx(csv_layer("Hill", "0,0,0", "offsetx='nan'")), R"("nan" is not a number)"},
      {tmx(csv_layer("a&#27;[2J", "0")), R"(in "a\x1b[2J")"},
      {tmx(packed_layer("", "AA*A")), "the byte 0x2A is not base64"},
      {tmx(packed_layer("zlib", "eJxjZIAAZga")), "the zlib data is corrupt or cut short"},
      {tmx(packed_layer("lzma", "AAAA")), R"("lzma" is not zlib, gzip or zstd)"},
      {tmx(sheet_tileset("", "tilewidth='0'")), R"(:2: tileset in "sheet": a sheet cannot be cut)"},
      {tmx("<objectgroup><object name='Pit'><polygon points='1,2 3'/></object></objectgroup>"),
       R"(polygon.points in "Pit": "3" is not a point)"},
      {tmj(R"("layers": [{"type": "tilelayer", "name": "Hill", "data": [1, -2, 3]}])"),
       R"(:2: layers[0].data in "Hill": cell 2 is "-2")"},
      {tmj(R"("layers": 7)"), R"(:2: layers: "7" is not a list)"}};
  for (const auto& [text, words] : cases) EXPECT_TRUE(refuses(text, words)) << text;
  EXPECT_TRUE(fails_with(ErrorCode::io, "none.tmx: cannot be read: No such file",
                         [&] { load_map(folder / "none.tmx"); }));
}

TEST_F(BadFile, ZstdIsCheckedOrElseItsSwitchIsNamed) {
  const std::string text = tmx(packed_layer("zstd", "KLUv/QBYYQAA"));
  EXPECT_TRUE(CALQUE_WITH_ZSTD ? refuses(text, "the zstd data is corrupt or cut short")
                               : refuses(text, "-DCALQUE_ZSTD=ON", ErrorCode::unavailable));
}

TEST_F(BadFile, NoMapThatIsCutShortLoads) {
  for (const std::string& text :
       {tmx(csv_layer("a", "0,0,0")),
        tmj(R"("layers": [{"type": "tilelayer", "visible": true, "data": [0, 0, 0]}])") + "\n"}) {
    const std::vector<std::uint8_t> bytes(text.begin(), text.end());
    for (std::size_t size = 0; size + 1 < bytes.size(); ++size) {
      EXPECT_TRUE(fails_with(ErrorCode::bad_file, "a.map:", [&] {
        load_map(std::span(bytes).first(size), "a.map");
      })) << text.substr(0, size);
    }
  }
}

TEST_F(BadFile, WhatCannotBeDrawnIsAWarningAndTheRestLoads) {
  folder.write("a.svg", "<svg/>");
  const std::tuple<std::string, WarningKind, std::string> cases[] = {
      {image_layer("gone.png"), WarningKind::missing_file, "gone.png: cannot be read"},
      {image_layer("a.svg"), WarningKind::missing_file, "SVG is not supported"},
      {image_layer("/dev/null"), WarningKind::missing_file, "not a plain file"},
      {"<tileset firstgid='90' source='gone.tsx'/>" + csv_layer("b", "0,0,91"),
       WarningKind::missing_file, "gone.tsx"},
      {"<objectgroup><object template='gone.tx'/></objectgroup>", WarningKind::missing_file,
       "gone.tx"},
      {csv_layer("b", "0,17,18"), WarningKind::unknown_tile, "id 17, first used at cell (1, 0)"},
      {csv_layer("b", "0,0,0", "mode='glow'"), WarningKind::unsupported, "not a blend mode"}};
  for (const auto& [part, kind, words] : cases) {
    const Map map = load(tmx(sheet_tileset() + csv_layer("a", "1,0,0") + part));
    EXPECT_EQ(tiles_in(picture_of(map)), (Ids{0, -1, -1}));
    ASSERT_EQ(map.visible_warnings().size(), 1U) << part;
    EXPECT_EQ(map.warnings()[0].kind, kind) << part;
    EXPECT_NE(map.warnings()[0].message.find(words), std::string::npos)
        << map.warnings()[0].message;
  }
}

TEST_F(BadFile, AWarningIsVisibleOnlyWhereItLeavesAGap) {
  Map map = load(tmx(sheet_tileset() + csv_layer("a", "1,0,99") + image_layer("gone.png")));
  map.set_layer_visible("sky", false);
  EXPECT_EQ(map.visible_warnings().size(), 1U);
  EXPECT_TRUE(map.visible_warnings(Box{0, 0, 8, 4}).empty());
  map.set_cell({2, 0}, "a", Cell(1));
  EXPECT_TRUE(map.visible_warnings().empty());
  EXPECT_EQ(map.warnings().size(), 2U);
}

TEST_F(BadFile, TilesKeepTheirMeaningWhenTheirSheetIsMissing) {
  const Map map =
      load(tmx("<tileset firstgid='1' tilewidth='4' tileheight='4'>"
               "<image source='gone.png' width='8' height='4'/>"
               "<tile id='1' type='wall'/></tileset>" +
               csv_layer("a", "1,2,0")));
  EXPECT_EQ(map.tile_info({1, 0}).class_name, "wall");
}

TEST_F(Limits, SizesAreRefusedBeforeTheirDataIsRead) {
  EXPECT_TRUE(refuses(tmx(packed_layer("zlib", "broken"), "width='70000' height='70000'"),
                      "over the limit of 268435456 cells", ErrorCode::limit));
  EXPECT_TRUE(
      refuses(tmx("<tileset><tile id='500000000'/></tileset>"), "ids are below", ErrorCode::limit));
  // 4000 bytes of zeros, for 12.
  EXPECT_TRUE(refuses(tmx(packed_layer("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB")),
                      "there are more than 3 cells"));
}

/// The header of a 24-bit BMP, whose pixels are missing.
std::string bmp_header(int side) {
  std::string bytes = "BM" + std::string(52, '\0');
  const auto put = [&](std::size_t at, int value) { std::memcpy(&bytes[at], &value, 4); };
  put(10, 54);
  put(14, 40);
  put(18, side);
  put(22, side);
  put(26, 1 | 24 << 16);
  return bytes;
}

TEST_F(Limits, ManyLargeImagesAreAddedUpBeforeTheyAreDecoded) {
  std::string layers;
  for (const std::string name : {"a.bmp", "b.bmp", "c.bmp"}) {
    folder.write(name, bmp_header(4100));
    layers += image_layer(name);
  }
  std::vector<std::string> reads;
  const FileResolver disk = confined_to(folder.path());
  LoadMapOptions options{.files = {[&](const std::string& path, std::uint64_t most) {
                           reads.push_back(path);
                           return disk.read(path, most);
                         }},
                         .limits = {.image_pixels = 3 * 4100 * 4100 - 1}};
  folder.write("map", tmx(layers));
  EXPECT_TRUE(fails_with(ErrorCode::limit, "over the limit of 50429999 image pixels",
                         [&] { load_map("map", options); }));
  EXPECT_EQ(reads, (std::vector<std::string>{"map", "a.bmp", "b.bmp", "c.bmp"}));

  ++options.limits.image_pixels;
  folder.write("map", tmx(layers + "<layer><data encoding='csv'>x</data></layer>"));
  EXPECT_TRUE(fails_with(ErrorCode::bad_file, "data", [&] { load_map("map", options); }));
  folder.write("map", tmx(layers));
  EXPECT_EQ(load_map("map", options).warnings().size(), 3U);
}

TEST_F(Limits, GlyphsCountAsImagePixelsUnlessTheyLieOutsideTheirBox) {
  if (!CALQUE_TEXT) GTEST_SKIP() << "built without text";
  std::string words = "Hello from 🇫🇷 ";
  while (words.size() < 4000) words += "abcdefghijklmnopqrstuvwxyz";
  const std::string text =
      tmx("<objectgroup><object width='9' height='9'>"
          "<text pixelsize='1024' wrap='1'>" +
          words + "</text></object></objectgroup>");
  EXPECT_TRUE(refuses(text, "over the limit of 100000", ErrorCode::limit,
                      {.limits = {.image_pixels = 100'000}}));
  EXPECT_EQ(load(text, {.limits = {.image_pixels = 20'000'000}}).objects()[0].text->text, words);
}

TEST_F(Limits, TextCountsByItsLengthEvenWhereNoneOfItShows) {
  if (!CALQUE_TEXT) GTEST_SKIP() << "built without text";
  const std::string text = tmx("<objectgroup><object width='9' height='9'><text>a" +
                               std::string(9000, '\n') + "b</text></object></objectgroup>");
  EXPECT_TRUE(refuses(text, "over the limit of 100000", ErrorCode::limit,
                      {.limits = {.image_pixels = 100'000}}));
  EXPECT_EQ(load(text).objects().size(), 1U);
}

TEST_F(Limits, TheCallerSetsEachOne) {
  const std::string text =
      tmx(sheet_tileset() + "<group><group>" +
              packed_layer("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB") + "</group></group>",
          "width='1000'");
  EXPECT_NO_THROW(
      load(text, {.limits = {.cells = 1000, .image_pixels = 256, .bytes = 4000, .nesting = 2}}));
  const std::pair<MapLimits, std::string> cases[] = {{{.cells = 999}, "999 cells"},
                                                     {{.image_pixels = 255}, "255 pixels"},
                                                     {{.bytes = 3999}, "3999 decompressed bytes"},
                                                     {{.bytes = 99}, "99 bytes"},
                                                     {{.items = 20}, "20 items"},
                                                     {{.nesting = 1}, "1 on nesting"}};
  for (const auto& [limits, words] : cases) {
    EXPECT_TRUE(refuses(text, "over the limit of " + words, ErrorCode::limit, {.limits = limits}));
  }
}

TEST_F(Limits, AFileCannotHoldEndlessValuesThatNothingReads) {
  std::string list = "0";
  for (int i = 0; i < 5000; ++i) list += ",0";
  EXPECT_TRUE(refuses(tmj("\"junk\": [" + list + "]"), "more values than the limit on items",
                      ErrorCode::limit, {.limits = {.items = 100}}));
}

TEST_F(Limits, DeepNestingNeverOverflowsTheStack) {
  std::string open;
  std::string close;
  for (int i = 0; i < 20000; ++i) {
    open += "<group>";
    close += "</group>";
  }
  EXPECT_TRUE(refuses(tmx(open + close), "nest", ErrorCode::limit));
  EXPECT_TRUE(refuses(tmj("\"a\": " + std::string(20000, '[') + std::string(20000, ']')), "nest",
                      ErrorCode::limit));
}

TEST_F(Limits, FilesThatNameOneAnotherAreACycle) {
  folder.write(
      "a.tsx",
      sheet_tileset("<tile id='0'><objectgroup><object template='a.tx'/></objectgroup></tile>"));
  folder.write("a.tx", "<template><tileset firstgid='1' source='a.tsx'/><object/></template>");
  EXPECT_TRUE(refuses(tmx("<tileset firstgid='1' source='a.tsx'/>"), "this makes a cycle"));
}

TEST_F(Resolver, ServesEveryFileOfAMapThatCameAsBytes) {
  const std::string png = folder.read("sheet.png");
  const std::map<std::string, std::string> archive{{"art/a.tsx", sheet_tileset()},
                                                   {"art/sheet.png", png}};
  const auto read = [&](const std::string& path, std::uint64_t /*max_bytes*/) {
    return std::vector<std::uint8_t>(archive.at(path).begin(), archive.at(path).end());
  };
  const std::string text =
      tmx("<tileset firstgid='1' source='../art/a.tsx'/>" + csv_layer("a", "4,5,6"));
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  EXPECT_EQ(tiles_in(picture_of(load_map(bytes, "maps/a.tmx", {.files = {read}}))), (Ids{3, 4, 5}));

  // With no resolver, the disk is not touched.
  folder.write("art/a.tsx", sheet_tileset());
  EXPECT_EQ(load_map(bytes, folder / "maps/a.tmx").warnings()[0].file, folder / "art/a.tsx");
}

TEST_F(Resolver, ConfinedToAFolderReadsNothingOutsideIt) {
  folder.write("mods/in.png", folder.read("sheet.png"));
  folder.write("mods2/out.png", folder.read("sheet.png"));
  std::filesystem::create_symlink(folder / "sheet.png", folder / "mods/link.png");
  std::filesystem::create_directory_symlink(folder.path(), folder / "mods/up");
  const LoadMapOptions options{.files = confined_to(folder / "mods")};
  const auto picture_from = [&](const std::string& source) {
    folder.write("mods/maps/a.tmx", tmx(image_layer(source)));
    return load_map("maps/a.tmx", options).layer("sky").image;
  };
  EXPECT_FALSE(picture_from("../in.png").empty());
  for (const std::string source : {"../../sheet.png", "..\\..\\sheet.png", "../../mods2/out.png",
                                   "../link.png", "../up/sheet.png", "../no/../up/sheet.png"}) {
    EXPECT_TRUE(picture_from(source).empty()) << source;
  }
  EXPECT_TRUE(picture_from((folder / "sheet.png").string()).empty());
  EXPECT_TRUE(
      fails_with(ErrorCode::io, "outside the folder", [&] { load_map("../a.tmx", options); }));
}

class LiveReload : public MapFolder {
 protected:
  /// Files can be written faster than their times tick.
  void save(std::string_view name, const std::string& content) {
    time_ += std::chrono::seconds(1);
    std::filesystem::last_write_time(folder.write(name, content), time_);
  }
  std::string png_of(Color color) const {
    save_png(plain({16, 16}, color), folder / "draft.png");
    return folder.read("draft.png");
  }

  const LiveOptions eager{.interval = 0, .print_errors = false};

 private:
  std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

TEST_F(LiveReload, ABrokenSaveKeepsTheLastGoodMapAndSaysWhy) {
  save("a.tmx", tmx(sheet_tileset() + csv_layer("a", "1,2,3")));
  Live<Map> map(folder / "a.tmx", eager);
  EXPECT_FALSE(map.reload());
  save("a.tmx", "<map>\n<lay");
  EXPECT_FALSE(map.reload());
  EXPECT_NE(map.error().find("a.tmx:2"), std::string::npos);
  std::filesystem::remove(folder / "a.tmx");
  EXPECT_FALSE(map.reload());
  EXPECT_EQ(tiles_in(picture_of(*map)), (Ids{0, 1, 2}));

  save("a.tmx", tmx(sheet_tileset() + csv_layer("a", "3,2,1")));
  EXPECT_TRUE(map.reload());
  EXPECT_EQ(map.error(), "");
  EXPECT_EQ(tiles_in(picture_of(*map)), (Ids{2, 1, 0}));
}

TEST_F(LiveReload, AHalfWrittenSheetNeverShowsAndSpritesSurviveTheNewOne) {
  save("a.tmx", tmx(sheet_tileset() + csv_layer("a", "1,2,3")));
  Live<Map> map(folder / "a.tmx", eager);
  Live<Image> sheet(folder / "sheet.png", eager);
  SpriteLayer sprites;
  sprites.set_tile_size({4, 4});
  sprites.set_texture(*sheet);
  const SpriteId hero = sprites.add_sprite({0, 0, 4, 4});
  sprites.set_sprite_texture(hero, Rect{1, 2, 1, 1});

  const std::string whole = png_of(red);
  save("sheet.png", whole.substr(0, whole.size() / 2));
  EXPECT_FALSE(map.reload() || sheet.reload());
  EXPECT_NE(map.error().find("sheet.png"), std::string::npos);
  EXPECT_EQ(tiles_in(picture_of(*map)), (Ids{0, 1, 2}));
  EXPECT_TRUE(same_picture(*sheet, map_sheet()));

  save("sheet.png", whole);
  EXPECT_TRUE(map.reload() && sheet.reload());
  EXPECT_EQ(count_pixels(picture_of(*map), red), 48);
  sprites.set_texture(*sheet);
  EXPECT_EQ(sprites.sprite_texture(hero), (Rect{1, 2, 1, 1}));
  EXPECT_EQ(sprites.texture().pixel(4, 8), red);
}

TEST_F(LiveReload, AMissingFileIsPickedUpWhenItAppears) {
  save("a.tmx", tmx(image_layer("late.png")));
  Live<World> world(folder / "a.tmx", eager);
  Live<World> patient(folder / "a.tmx", {.interval = 3600});
  save("late.png", png_of(blue));
  EXPECT_TRUE(world.reload());
  EXPECT_EQ(picture_of(world->levels[0].map).pixel(0, 0), blue);
  EXPECT_FALSE(patient.reload());
}

}  // namespace
}  // namespace calque::test
