#include <calque/image_file.hpp>
#include <calque/sprite_layer.hpp>

#include "map/fixture.hpp"
#include "scenarios/back_ends.hpp"

namespace calque::test {
namespace {

class MapDrawing : public MapFolder {
 protected:
  MapDrawing() {
    for (const BackEnd& back_end : back_ends()) renderers_.push_back(back_end.start());
  }

  /// The CPU's picture, which every other back end must match.
  Image render(const Frame& frame) const {
    const Image picture = renderers_[0](frame).picture;
    for (const RenderFunction& other : std::span(renderers_).subspan(1)) {
      EXPECT_TRUE(same_picture(other(frame).picture, picture, 1));
    }
    return picture;
  }

  Image view(const Map& map, Size size, const Camera& camera = {}, double time = 0) const {
    Frame frame(size);
    frame.set_time(time);
    frame.set_camera(camera);
    frame.draw(map);
    return render(frame);
  }

  /// With a red hero.
  Image with_hero(const Map& map, const Box& hero, const MapDrawOptions& options = {}) const {
    SpriteLayer sprites;
    sprites.set_sprite_image(sprites.add_sprite(hero), plain({1, 1}, red));
    Frame frame({map.bounds().width.ceil(), map.bounds().height.ceil()});
    frame.draw(map, sprites, options);
    return render(frame);
  }

 private:
  std::vector<RenderFunction> renderers_;
};

std::string animated(int id, const Ids& frames, int milliseconds) {
  std::string text = "<tile id='" + std::to_string(id) + "'><animation>";
  for (const int frame : frames) {
    text += "<frame tileid='" + std::to_string(frame) + "' duration='" +
            std::to_string(milliseconds) + "'/>";
  }
  return text + "</animation></tile>";
}

TEST_F(MapDrawing, AnimatedTilesKeepTheirOwnTimeAndTheirFlip) {
  const Map map = load(tmx(sheet_tileset(animated(0, {4, 5}, 100) + animated(1, {8, 9, 10}, 250) +
                                         animated(2, {15, 2}, 70)) +
                               csv_layer("a", "1,2147483650,3,0") +
                               "<objectgroup><object gid='1073741825' x='12' y='4'/></objectgroup>",
                           "width='4'"));
  const std::pair<double, Ids> moments[] = {
      {0, {4, 8, 15, 4}}, {0.11, {5, 8, 2, 5}}, {0.29, {4, 9, 15, 4}}, {0.55, {5, 10, 2, 5}}};
  for (const auto& [time, ids] : moments) {
    const Image picture = view(map, {16, 4}, {}, time);
    EXPECT_EQ(tiles_in(picture), ids) << time;
    EXPECT_EQ(picture.pixel(6, 0), white);
    EXPECT_EQ(picture.pixel(13, 3), white);
  }
}

TEST_F(MapDrawing, AnInfiniteHexagonalChunkLiesLeftOfTheOrigin) {
  const Map map = load(
      tmx(sheet_tileset() + "<layer><data encoding='csv'>"
                            "<chunk x='-16' y='0' width='1' height='2'>3,4</chunk></data></layer>",
          "orientation='hexagonal' infinite='1' hexsidelength='2' "
          "staggeraxis='y' staggerindex='odd'"));
  EXPECT_EQ(map.cell_bounds(), (Rect{-16, 0, 16, 16}));
  const Image picture = view(map, {80, 8}, {.anchor = {70, 0}});
  EXPECT_EQ(tile_at(picture, 70 - 64, 1), 2);
  EXPECT_EQ(tile_at(picture, 70 - 64 + 5, 6), 3);
}

TEST_F(MapDrawing, IsometricCellsOfAnOddWidthLandWhereTiledPutsThem) {
  const auto left_edge = [&](const std::string& cells) {
    const Map map = load(tmx(sheet_tileset("<tileoffset x='1'/>") + csv_layer("a", cells),
                             "orientation='isometric' tilewidth='5' width='2' height='2'"));
    const Image picture = view(map, {10, 8});
    int x = 0;
    while (count_pixels(crop(picture, {x, 0, 1, 8}), transparent) == 8) ++x;
    return x;
  };
  // These are tmxrasterizer's. Plain rounding would give 4, 7 and 2.
  EXPECT_EQ((Ids{left_edge("1,0,0,0"), left_edge("0,1,0,0"), left_edge("0,0,1,0")}),
            (Ids{4, 6, 1}));
}

TEST_F(MapDrawing, AGroupPassesOnItsOffsetOpacityTintParallaxAndVisibility) {
  Map map = load(tmx(
      sheet_tileset() +
          "<group name='g' offsetx='4' opacity='0.5' parallaxx='0.5' "
          "tintcolor='#ffff00'>" +
          csv_layer("a", "1,0,0", "offsetx='4' tintcolor='#00ffff' parallaxx='0.5'") + "</group>",
      "parallaxoriginx='8'"));
  EXPECT_EQ(view(map, {12, 4}, {.target = {8, 0}}).pixel(1, 0), (Color{0, 255, 0, 128}));
  // The camera moves 8 px from the origin, and the layer passes by a quarter of that.
  EXPECT_EQ(view(map, {12, 4}, {}).pixel(3, 0), (Color{0, 255, 0, 128}));
  map.set_layer_visible("g", false);
  EXPECT_EQ(count_pixels(view(map, {12, 4}), transparent), 48);
}

TEST_F(MapDrawing, ATintLightensTranslucentPixelsAsInTiled) {
  save_png(plain({16, 16}, {0, 0, 0, 128}), folder / "sheet.png");
  Map map =
      load(tmx(sheet_tileset() + "<group name='g' tintcolor='#0000ff'>" + csv_layer("a", "1,0,0") +
               "<objectgroup><object gid='1' x='4' y='4'/></objectgroup>"
               "<imagelayer offsetx='8'><image source='sheet.png'/></imagelayer></group>"));
  const Image lightened = plain({12, 4}, {0, 0, 127, 128});
  EXPECT_TRUE(same_picture(view(map, {12, 4}), lightened));
  map.set_tileset(0, map.tilesets()[0].tiles);
  EXPECT_TRUE(same_picture(view(map, {12, 4}), lightened));
  MapLayer group = map.layer("g");
  group.tint = white;
  map.set_layer("g", group);
  EXPECT_TRUE(same_picture(view(map, {12, 4}), plain({12, 4}, {0, 0, 0, 128})));
}

TEST_F(MapDrawing, EveryBlendModeIsKnownByItsName) {
  int number = 0;
  for (const std::string name :
       {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
        "color-burn", "hard-light", "soft-light", "difference", "exclusion"}) {
    const Map map = load(tmx(sheet_tileset() + csv_layer("a", "4,0,0") +
                             csv_layer("b", "11,0,0", "mode='" + name + "'")));
    Frame expected({4, 4});
    expected.draw_stretched(map_sheet(), {12, 0, 4, 4}, {0, 0, 4, 4});
    expected.draw_stretched(map_sheet(), {8, 8, 4, 4}, {0, 0, 4, 4},
                            {.blend = static_cast<Blend>(number++)});
    EXPECT_TRUE(same_picture(view(map, {4, 4}), render(expected))) << name;
  }
}

TEST_F(MapDrawing, ARepeatingImageFillsAnyViewOverTheBackground) {
  const Map map = load(tmx(
      "<imagelayer offsetx='4' offsety='2' repeatx='1'><image source='sheet.png'/></imagelayer>",
      "backgroundcolor='#0000ff'"));
  EXPECT_EQ(count_pixels(view(map, {20, 4}), blue), 24);
  EXPECT_EQ(tiles_in(view(map, {20, 4}, {.target = {-16'000'000, 2}})), (Ids{3, 0, 1, 2, 3}));
}

TEST_F(MapDrawing, TileObjectsAreAlignedScaledTurnedAndOrdered) {
  const auto draw = [&](const std::string& order) {
    return view(load(tmx(sheet_tileset("", "objectalignment='center'") + "<objectgroup " + order +
                         "><object gid='2' x='2' y='3'/><object gid='3' x='2' y='2'/>"
                         "<object gid='4' x='8' y='2' width='4' height='8' rotation='90'/>"
                         "<object gid='5' x='8' y='3' visible='0'/></objectgroup>")),
                {12, 4});
  };
  EXPECT_EQ(tiles_in(draw("")), (Ids{1, 3, 3}));
  EXPECT_EQ(tiles_in(draw("draworder='index'")), (Ids{2, 3, 3}));
  EXPECT_EQ(draw("").pixel(11, 1), white);
}

TEST_F(MapDrawing, SceneryOfSeveralCellsSortsAsOneThing) {
  const std::string tree = property("sort_group", "string", "tree");
  const auto forest = [&](const std::string& tiles) {
    return load(tmx(sheet_tileset(tiles) + csv_layer("ground", "16,16,16,16") +
                        csv_layer("trees", "1,5,9,0", "", property("sorted", "bool", "true")),
                    "width='1' height='4'"));
  };
  const Map grouped = forest("<tile id='0'>" + tree + "</tile><tile id='4'>" + tree +
                             "</tile><tile id='8'>" + tree + "</tile>");
  // A hero as tall as the tree, with its feet just above the tree's foot, and just below.
  EXPECT_EQ(tiles_in(with_hero(grouped, {0, 0, 4, 11})), (Ids{0, 4, 8, 15}));
  EXPECT_EQ(count_pixels(with_hero(grouped, {0, 0, 4, 13}), red), 4 * 13);
  EXPECT_EQ(tiles_in(with_hero(forest(""), {0, 0, 4, 11})), (Ids{-1, -1, 8, 15}));
  const Map hung = forest("<tile id='0'>" + property("sort_offset", "int", "8") + "</tile>");
  EXPECT_EQ(tiles_in(with_hero(hung, {0, 0, 4, 11})), (Ids{0, -1, 8, 15}));
}

TEST_F(MapDrawing, SpritesPassAmongTheNamedLayersAndUnderThoseAbove) {
  const Map map = load(tmx(sheet_tileset() + "<group name='things'>" + csv_layer("pots", "2,0,0") +
                           "<objectgroup><object gid='3' x='4' y='5'/></objectgroup></group>" +
                           csv_layer("roof", "0,0,4")));
  const MapDrawOptions options{.sorted = {"things"}};
  EXPECT_EQ(tiles_in(with_hero(map, {0, 0, 12, 3.5}, options)), (Ids{1, 2, 3}));
  EXPECT_EQ(tiles_in(with_hero(map, {0, 0, 12, 4.5}, options)), (Ids{-1, 2, 3}));
  EXPECT_EQ(tiles_in(with_hero(map, {0, 0, 12, 6}, options)), (Ids{-1, -1, 3}));
  EXPECT_EQ(tiles_in(with_hero(map, {0, 0, 12, 3.5})), (Ids{-1, -1, -1}));
}

TEST_F(MapDrawing, OnAnIsometricGridAHeroSortsByTheCentreOfEachCell) {
  const Map map = load(tmx(sheet_tileset() + csv_layer("a", "2,0,0,0,0,0,0,0,3"),
                           "orientation='isometric' height='3'"));
  const Image picture = with_hero(map, {0, 0, 12, 9.75}, {.sorted = {"a"}});
  EXPECT_EQ(picture.pixel(6, 2), red);
  EXPECT_EQ(tile_at(picture, 6, 9), 2);
  EXPECT_EQ(with_hero(map, {0, 0, 12, 10.25}, {.sorted = {"a"}}).pixel(6, 9), red);
}

TEST_F(MapDrawing, ATextObjectIsAlignedAndClippedInItsBox) {
  if constexpr (!CALQUE_TEXT) GTEST_SKIP() << "built without text";
  const auto ink = [&](const std::string& attributes, const std::string& words) {
    const Map map =
        load(tmx("<objectgroup><object x='10' y='10' width='60' height='40'>"
                 "<text color='#ff0000' " +
                 attributes + ">" + words + "</text></object></objectgroup>"));
    const Image picture = view(map, {80, 60});
    std::array<int, 4> quarters{};  // in reading order
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        if (picture.pixel(x, y).a == 0) continue;
        EXPECT_TRUE(map.objects()[0].shape.box.contains({x, y}));
        EXPECT_EQ(picture.pixel(x, y).r, 255);
        quarters[(y < 30 ? 0U : 2U) + (x < 40 ? 0U : 1U)] = 1;
      }
    }
    return quarters;
  };
  EXPECT_EQ(ink("", "Hi"), (std::array{1, 0, 0, 0}));
  EXPECT_EQ(ink("halign='right' valign='bottom'", "Hi"), (std::array{0, 0, 0, 1}));
  EXPECT_EQ(ink("", "Home and home"), (std::array{1, 1, 0, 0}));
  EXPECT_EQ(ink("wrap='1'", "Home home"), (std::array{1, 1, 1, 1}));
}

}  // namespace
}  // namespace calque::test
