#include <calque/cpu_renderer.hpp>
#include <calque/log.hpp>
#include <calque/sprite_layer.hpp>
#include <random>

#include "core/frame_data.hpp"
#include "map/fixture.hpp"

namespace calque::test {
namespace {

Tileset sheet_tiles() { return Tileset(map_sheet(), {.tile_size = {4, 4}}); }

/// Each layer has the tile of its own index in all cells from that index on.
Map staircase(const std::vector<std::string>& names) {
  const int count = static_cast<int>(names.size());
  Map map(Grid{.cell_size = {4, 4}}, {count, 1});
  map.add_tileset({.name = "sheet", .tiles = sheet_tiles()});
  for (const std::string& name : names) {
    const int layer = map.add_layer({.name = name});
    for (int x = layer; x < count; ++x) map.set_cell({x, 0}, layer, Cell(layer));
  }
  return map;
}

std::string layer_list(const Map& map) {
  std::string list;
  for (const MapLayer& layer : map.layers()) {
    list += (layer.parent < 0 ? "" : map.layer(layer.parent).name + "/") + layer.name + " ";
  }
  return list;
}

MapObject tile_object(int id, Point at) {
  MapObject object;
  object.shape.box = {at.x, at.y, 4, 4};
  object.tile = Cell(id);
  return object;
}

Image cpu_picture(const Frame& frame) { return CpuRenderer({.threads = 1}).render(frame); }

TEST(Building, LayersAreAddedMovedAndRemovedWithTheirGroups) {
  Map map = staircase({"a", "b", "c"});
  EXPECT_EQ(map.bounds(), (Box{0, 0, 12, 4}));
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{0, 1, 2}));
  const Map before = map;

  map.add_layer({.kind = LayerKind::group, .name = "g", .offset = {-4, 0}});
  map.move_layer("b", 0, "g");
  map.add_layer({.kind = LayerKind::objects, .name = "o", .parent = *map.find_layer("g")});
  map.add_object("o", tile_object(9, {0, 0}));
  EXPECT_EQ(layer_list(map), "a c g g/b g/o ");
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{9, 1, 2}));
  EXPECT_EQ(map.move_layer("g", 1), 1);
  EXPECT_EQ(layer_list(map), "a g g/b g/o c ");
  EXPECT_EQ(map.objects()[0].layer, 3);

  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "into itself", [&] { map.move_layer("g", 0, "g"); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "not a group",
                         [&] { map.add_layer({.parent = 0}); }));
  map.remove_layer("g");
  EXPECT_EQ(layer_list(map), "a c ");
  EXPECT_EQ(tiles_in(picture_of(before)), (Ids{0, 1, 2}));
}

TEST(Building, ATilesetAddedLaterServesEveryLayerAndItsSortGroupsHold) {
  Map map = staircase({"ground", "trees"});
  map.resize({1, 2});
  Tileset trees = sheet_tiles();
  TileInfo oak;
  oak.properties.set("sort_group", "oak");
  for (const int id : {3, 7}) trees.set_tile_info(id, oak);
  const int index = map.add_tileset({.tiles = trees});
  map.set_cell({0, 0}, "trees", Cell(3, Flip::none, index));
  map.set_cell({0, 1}, "trees", Cell(7, Flip::none, index));

  SpriteLayer hero;
  hero.set_sprite_image(hero.add_sprite({0, 0, 4, 6}), plain({1, 1}, red));
  Frame frame({4, 8});
  frame.draw(map, hero, {.sorted = {"trees"}});
  EXPECT_EQ(tiles_in(cpu_picture(frame)), (Ids{3, 7}));
}

TEST(Building, ResizingMovesCellsAndObjectsAndDropsWhatFallsOutside) {
  Map map = staircase({"a", "b", "c"});
  map.add_object(map.add_layer({.kind = LayerKind::objects}), tile_object(9, {4, 0}));
  map.set_int_value({0, 0}, "a", 5);
  map.resize({3, 2}, {1, 1});
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{-1, -1, -1, -1, 0, 9}));
  EXPECT_EQ(map.int_value({1, 1}), 5);
  EXPECT_EQ(map.cell({3, 1}), std::nullopt);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "0 x 2 cells", [&] { map.resize({0, 2}); }));

  const Map fresh = map.emptied({1, 1});
  EXPECT_EQ(fresh.layers().size(), 4U);
  EXPECT_TRUE(fresh.objects().empty());
}

TEST(Building, AnInfiniteMapGrowsAroundItsCells) {
  Map map(Grid{.cell_size = {4, 4}}, {});
  map.add_tileset({.tiles = sheet_tiles()});
  map.set_cell({-1, 20}, map.add_layer({}), Cell(1));
  EXPECT_TRUE(map.infinite());
  EXPECT_EQ(map.cell_bounds(), (Rect{-16, 16, 16, 16}));
}

TEST(Building, StacksAreReadBackAndDrawnInOrder) {
  Map map = staircase({"a", "b", "c"}).emptied({3, 1});
  const std::vector<Map::StackedTile> tiles{{Cell(0)}, {Cell(8), {}, 0.5}, {Cell(6), {4, 0}}};
  map.set_stack({0, 0}, "a", tiles);
  EXPECT_EQ(map.stack({0, 0}, "a"), tiles);
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{4, 6, -1}));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "99",
                         [&] { map.set_stack({0, 0}, "a", {{Cell(1)}, {Cell(99)}}); }));
  EXPECT_EQ(map.stack({0, 0}, "a"), tiles);
  map.set_cell({0, 0}, "a", Cell(2));
  EXPECT_EQ(tiles_in(picture_of(map)), (Ids{2, -1, -1}));
}

TEST(Building, AQuestionAtAPositionUsesEachLayersOwnOffset) {
  Map map = staircase({"a", "b"});
  map.set_layer("b", {.name = "b", .offset = {-2, 0}});
  map.set_int_value({1, 0}, "b", 7);
  EXPECT_EQ(map.tile_at({3, 1}), Cell(1));
  EXPECT_EQ(map.tile_at({7, 1}), Cell(0));
  EXPECT_EQ((Ids{map.int_value_at({1, 1}), map.int_value_at({2, 1}), map.int_value_at({6, 1})}),
            (Ids{0, 7, 0}));
}

TEST(Building, AMovedFromMapOrWorldStillWorks) {
  World world{.levels = {{.name = "one", .map = staircase({"a"})}}};
  Map& map = world.levels[0].map;
  const Map taken = std::move(map);
  // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move): this is what is tested
  map.add_layer({.name = "b"});
  EXPECT_EQ(layer_list(map), "a b ");
  EXPECT_EQ(layer_list(taken), "a ");
  const World moved = std::move(world);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "one", [&] { world.level("one"); }));
  // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  EXPECT_EQ(moved.level("one").map.layers().size(), 2U);
}

TEST(Building, EditedObjectsAreFoundAndDrawnAsInAMapBuiltAnew) {
  const auto blank = [](bool top_down) {
    Map map = staircase({"a"}).emptied({16, 16});
    map.add_layer({.kind = LayerKind::objects, .name = "o", .top_down = top_down});
    return map;
  };
  std::mt19937 dice(1);
  const auto roll = [&](int below) {
    return static_cast<int>(dice() % static_cast<unsigned>(below));
  };
  for (const bool top_down : {false, true}) {
    Map map = blank(top_down);
    std::vector<MapObject> kept;
    for (int step = 0; step < 1000; ++step) {
      if (step == 800) picture_of(map);  // so that there are sprites to outdate
      const auto one = kept.begin() + (kept.empty() ? 0 : roll(static_cast<int>(kept.size())));
      if (step < 600) {
        kept.push_back(map.add_object("o", tile_object(roll(16), {roll(90), roll(90)})));
      } else if (step % 2 == 0) {
        one->shape.box.y = roll(600);
        map.set_object(*one);
      } else {
        map.remove_object(*one);
        kept.erase(one);
      }
    }
    Map anew = blank(top_down);
    for (const MapObject& object : kept) anew.add_object("o", object);
    EXPECT_TRUE(same_picture(picture_of(map), picture_of(anew)));
    const Box area{20, 30, 40, 300};
    EXPECT_EQ(std::ssize(map.objects({.area = area})),
              std::ranges::count_if(kept, [&](auto& one) { return one.shape.overlaps(area); }));
  }
}

TEST(LayerRanges, AreByNameOrIndexAndTheBackgroundGoesWithTheLowestLayer) {
  Map map = staircase({"a", "b", "c"});
  map.set_background(tile_color(9));
  EXPECT_EQ(tiles_in(picture_of(map, {.last_layer = "b"})), (Ids{0, 1, 1}));
  EXPECT_EQ(tiles_in(picture_of(map, {.first_layer = 1, .last_layer = 1})), (Ids{-1, 1, 1}));
  EXPECT_EQ(tiles_in(picture_of(map, {.first_layer = "c", .last_layer = "a"})), (Ids{-1, -1, -1}));
  map.add_layer({.kind = LayerKind::group, .name = "g"});
  map.move_layer("b", 0, "g");
  EXPECT_EQ(tiles_in(picture_of(map, {.first_layer = "g", .last_layer = "g"})), (Ids{-1, 1, 1}));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "did you mean \"b\"",
                         [&] { picture_of(map, {.first_layer = "B"}); }));
}

TEST(LayerRanges, SpritesOfOneRangeDoNotSortWithThoseOfTheNext) {
  const Map map = staircase({"river", "bridge"});
  SpriteLayer boat;
  boat.set_sprite_image(boat.add_sprite({0, 0, 8, 6}), plain({1, 1}, tile_color(9)));
  Frame frame({8, 4});
  frame.draw(map, boat, {.sorted = {"river"}, .last_layer = "river"});
  frame.draw(map, SpriteLayer(), {.sorted = {"bridge"}, .first_layer = "bridge"});
  EXPECT_EQ(tiles_in(cpu_picture(frame)), (Ids{9, 1}));
}

TEST(LayerRanges, EachSpriteLayerPassesAmongItsOwnMapLayers) {
  Map map = staircase({"river", "bridge", "roof"});
  map.resize({3, 2});
  const auto actor = [](int id, const Box& box) {
    SpriteLayer sprites;
    sprites.set_sprite_image(sprites.add_sprite(box), plain({1, 1}, tile_color(id)));
    return sprites;
  };
  const SpriteLayer boat = actor(8, {0, 0, 12, 8});
  const auto seen = [&](const std::vector<Frame::MapSprites>& sprites, double rotation = 0) {
    Frame frame({12, 4});
    frame.set_camera({.target = {6, 2}, .anchor = {6, 2}, .rotation = rotation});
    frame.draw_among(map, sprites);
    return tiles_in(cpu_picture(frame));
  };
  const SpriteLayer behind = actor(9, {0, 0, 12, 3});
  const SpriteLayer before = actor(9, {0, 0, 12, 5});
  EXPECT_EQ(seen({{behind, {"bridge"}}, {boat, {"river"}}}), (Ids{9, 1, 2}));
  EXPECT_EQ(seen({{boat, {"river"}}, {before, {"bridge"}}}), (Ids{9, 9, 2}));
  EXPECT_EQ(seen({{boat, {"river"}}, {before, {"bridge"}}}, 180), (Ids{2, 9, 9}));
  // Those that share a layer sort with one another, and one that names none goes on top.
  EXPECT_EQ(seen({{boat, {"river"}}, {before, {"river", "bridge"}}}), (Ids{8, 8, 2}));
  EXPECT_EQ(seen({{behind, {}}, {boat, {"roof"}}}), (Ids{9, 9, 9}));
}

TEST(UnknownNames, WarnOnceWithTheNearestName) {
  std::vector<std::string> lines;
  const LogHook old = set_log_hook([&](std::string_view line) { lines.emplace_back(line); });
  const Map map = staircase({"Ground", "Trees"});
  for (const Map& copy : {map, map}) {
    Frame({8, 4}).draw(copy, SpriteLayer(), {.sorted = {"Ground", "tree"}});
  }
  set_log_hook(old);
  EXPECT_EQ(lines, std::vector<std::string>{"the name \"tree\" in .sorted matches nothing in the "
                                            "map; did you mean \"Trees\"?"});
}

using WorldNames = MapFolder;

TEST_F(WorldNames, AMistypedSolidIsLoggedOnceForAllLevels) {
  for (const char* name : {"a.tmx", "b.tmx"}) {
    folder.write(name, tmx(sheet_tileset() + csv_layer("Walls", "1,1,1")));
  }
  const World world = load_world(folder.write("two.world", R"({"type": "world", "maps": [
      {"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 12, "y": 0}]})"));
  ASSERT_EQ(world.levels.size(), 2U);
  std::vector<std::string> lines;
  const LogHook old = set_log_hook([&](std::string_view line) { lines.emplace_back(line); });
  for (const Level& level : world.levels) {
    level.map.move_and_slide({0, 0, 1, 1}, {2, 0}, {.solid = {"wall"}});
  }
  set_log_hook(old);
  EXPECT_EQ(lines, std::vector<std::string>{"the name \"wall\" in .solid matches nothing in the "
                                            "map; did you mean \"Walls\"?"});
}

TEST(Culling, ALevelOutOfViewRecordsNothing) {
  Map map = staircase({"a", "b"});
  map.set_background(blue);
  Frame frame({8, 4});
  for (int level = 1; level < 100; ++level) frame.draw(map, {.offset = {level * 20, 0}});
  EXPECT_TRUE(detail::data_of(frame).draws.empty());
}

TEST(Culling, ALevelThatOnlyATurnedCameraSeesIsDrawn) {
  Frame frame({40, 4});
  frame.set_camera({.target = {2, 2}, .anchor = {2, 2}, .rotation = 90});
  frame.draw(staircase({"a"}), {.offset = {0, -32}});
  EXPECT_EQ(tile_at(cpu_picture(frame), 34, 2), 0);
}

TEST(Culling, AWorldUnderATurnedCameraIsItsUprightPictureTurned) {
  Map level = staircase({"ground", "trees", "clouds"});
  level.set_background(blue);
  MapLayer clouds = level.layer("clouds");
  clouds.parallax = {0.5, 0.5};
  level.set_layer("clouds", clouds);
  const int things = level.add_layer({.kind = LayerKind::objects, .name = "things"});
  level.add_object(things, tile_object(7, {2, 5}));
  Map with_fence = level;
  with_fence.add_layer({.kind = LayerKind::image, .image = plain({3, 1}, red), .repeat_x = true});
  SpriteLayer actors;
  actors.set_sprite_image(actors.add_sprite({5, 1, 3, 5}), plain({1, 1}, tile_color(9)));

  const auto seen = [&](Size size, double rotation) {
    Frame frame(size);
    frame.set_camera(
        {.target = {8, 4}, .anchor = {size.width / 2, size.height / 2}, .rotation = rotation});
    for (int i = 0; i < 81; ++i) {
      frame.draw(i % 7 == 0 ? with_fence : level, actors,
                 {.offset = {(i % 9 - 4) * 14, (i / 9 - 4) * 10}, .sorted = {"trees", "things"}});
    }
    return cpu_picture(frame);
  };
  const Image upright = seen({16, 64}, 0);
  EXPECT_GT(count_pixels(upright, red), 0);
  EXPECT_TRUE(same_picture(
      seen({64, 16}, 90), paint({64, 16}, [&](int x, int y) { return upright.pixel(y, 63 - x); })));
}

TEST(Culling, NeverDropsALayerThatParallaxBringsIntoView) {
  std::mt19937 dice(1);
  const auto roll = [&](int low, int high) {
    return low + static_cast<int>(dice() % static_cast<unsigned>(high - low + 1));
  };
  int showing = 0;
  for (int round = 0; round < 300; ++round) {
    Map map(Grid{.cell_size = {4, 4}}, {1, 1});
    map.add_layer({.kind = LayerKind::image,
                   .offset = {roll(-9, 9), roll(-9, 9)},
                   .parallax = {roll(-2, 6) / 4.0, roll(-2, 6) / 4.0},
                   .parallax_scale = roll(2, 6) / 4.0,
                   .image = plain({12, 12}, red)});
    const Camera camera{.target = {roll(-30, 30), roll(-30, 30)},
                        .anchor = {8, 8},
                        .zoom = roll(1, 4) / 2.0,
                        .rotation = roll(0, 2) * 30.0};
    const MapDrawOptions options{.offset = {roll(-20, 20), roll(-20, 20)},
                                 .parallax = round % 5 != 0};
    Frame alone({16, 16});
    alone.set_camera(camera);
    Frame with_sprites = alone;
    alone.draw(map, options);
    with_sprites.draw(map, SpriteLayer(), options);  // which is never skipped as a whole
    const Image expected = cpu_picture(with_sprites);
    ASSERT_TRUE(same_picture(cpu_picture(alone), expected)) << round;
    showing += count_pixels(expected, red) > 0 ? 1 : 0;
  }
  EXPECT_GT(showing, 30);
}

TEST(Culling, WhatLiesOutsideAMapsBoundsStillShows) {
  const auto seen = [](const Map& map) {
    Frame frame({4, 4});
    frame.set_camera({.target = {400, 0}});
    frame.draw(map);
    return tile_at(cpu_picture(frame), 2, 2);
  };
  const Map start = staircase({"a"});
  ASSERT_EQ(seen(start), -1);
  std::vector<Map> maps(7, start);
  maps[0].set_cell({100, 0}, "a", Cell(0));
  maps[1].set_layer("a", {.offset = {400, 0}});
  maps[2].set_layer("a", {.parallax = {0, 0}});
  maps[3].set_stack({0, 0}, "a", {{Cell(0), {400, 0}}});
  maps[4].add_object(maps[4].add_layer({.kind = LayerKind::objects}), tile_object(0, {400, 0}));
  maps[5].add_layer(
      {.kind = LayerKind::image, .image = plain({4, 4}, tile_color(0)), .repeat_x = true});
  Tileset wide = sheet_tiles();
  wide.set_tile(0, {.image = plain({404, 4}, tile_color(0))});
  maps[6].set_tileset(0, wide);
  for (const Map& map : maps) EXPECT_EQ(seen(map), 0) << &map - maps.data();
}

}  // namespace
}  // namespace calque::test
