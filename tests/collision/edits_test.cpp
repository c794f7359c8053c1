#include <thread>

#include "collision/dice.hpp"
#include "collision/level.hpp"

namespace calque::test {
namespace {

using Listing = std::vector<std::tuple<int, std::string, bool, std::vector<Point>>>;

Listing listing(const Map& map, const Box& area, const CollisionOptions& options) {
  Listing all;
  for (const auto& found : {map.colliders(area, options), map.sensors(area, options)}) {
    for (const Collider& one : found) {
      all.emplace_back(one.layer, one.object, one.one_way, one.shape.outline());
    }
    all.emplace_back();
  }
  return all;
}

Cell random_tile(Dice& dice) {
  return Cell(dice.between(0, static_cast<int>(tile_letters.size()) - 1),
              static_cast<Flip>(dice.between(0, 7)));
}

void edit_an_object(Map& map, Dice& dice) {
  const std::vector<MapObject> objects = map.objects();
  const int size = dice.one_in(6) ? 900 : 20;
  const Box box{dice.coord(-40, 140), dice.coord(-40, 140), dice.coord(1, size),
                dice.coord(1, size)};
  if (objects.size() < 6) {
    map.add_object("Things", {.shape = {.box = box}, .tile = random_tile(dice)});
    add_box(map, box.moved({9, 9}));
    return;
  }
  MapObject object = objects[static_cast<std::size_t>(dice.between(0, 5))];
  object.shape.box = box;
  object.properties.set("solid", dice.one_in(2));
  dice.one_in(4) ? map.remove_object(object) : map.set_object(object);
}

void edit_a_layer(Map& map, Dice& dice) {
  const char* name = dice.one_in(2) ? "Ground" : "Things";
  MapLayer layer = map.layer(name);
  layer.offset = dice.point(-20, 20);
  if (dice.one_in(2)) layer.properties = dice.one_in(2) ? flags({"solid"}) : Properties();
  map.set_layer(name, layer);
  if (dice.one_in(4)) map.move_layer(name, 0);
}

void edit_the_tileset(Map& map, Dice& dice) {
  Tileset tiles = map.tilesets()[0].tiles;
  const int a = random_tile(dice).id;
  const int b = random_tile(dice).id;
  const TileInfo first = tiles.tile_info(a);
  tiles.set_tile_info(a, tiles.tile_info(b));
  tiles.set_tile_info(b, first);
  map.set_tileset(0, tiles);
}

void edit_anything(Map& map, Dice& dice) {
  const GridPoint at{dice.between(0, 7), dice.between(0, 7)};
  switch (dice.between(0, 9)) {
    case 0:
      return edit_a_layer(map, dice);
    case 1:
      return edit_the_tileset(map, dice);
    case 2:
    case 3:
      return edit_an_object(map, dice);
    case 4:
      return map.set_stack(at, "Ground",
                           {{random_tile(dice)}, {random_tile(dice), dice.point(0, 3)}});
    case 5:
      return map.set_int_value(at, "Ground", dice.between(0, 1));
    case 6:
      return map.set_cell(at, "Ground", std::nullopt);
    default:
      return map.set_cell(at, "Ground", random_tile(dice));
  }
}

TEST(Edits, SolidsThatWereUpdatedEqualThoseCompiledAnew) {
  const CollisionOptions choices[] = {{}, {.solid = {"rock"}}};
  for (int seed = 0; seed < 6; ++seed) {
    Map asked = level({});
    Map never_asked = level({});
    Dice dice(seed);
    for (int round = 0; round < 120; ++round) {
      const Box area = round % 2 == 0 ? Box{-999, -999, 1999, 1999}
                                      : Box{0, 0, 30, 30}.moved(dice.point(0, 100));
      const Map snapshot = round % 3 == 0 ? asked : Map();
      const Listing before = listing(snapshot, area, {});

      Dice same_dice = dice;
      edit_anything(asked, dice);
      edit_anything(never_asked, same_dice);
      Map fresh = never_asked;
      fresh.set_class_name("a copy of its own");
      for (const CollisionOptions& options : choices) {
        ASSERT_TRUE(listing(asked, area, options) == listing(fresh, area, options))
            << "seed " << seed << ", round " << round;
      }
      ASSERT_TRUE(listing(snapshot, area, {}) == before);
    }
  }
}

TEST(Edits, ResizingMovesTheSolids) {
  Map map = level({"#"});
  EXPECT_EQ(map.colliders({0, 0, 99, 99}).at(0).shape.box.x, 0);
  map.resize({3, 1}, {2, 0});
  EXPECT_EQ(map.colliders({0, 0, 99, 99}).at(0).shape.box.x, 32);
}

TEST(CollisionThreads, OneMapIsAskedFromSeveralWhileItsCopiesAreEdited) {
  for (int round = 0; round < 20; ++round) {
    const Map map = level({"..r.#"});
    const auto ask = [&map](bool rocks) {
      const CollisionOptions options =
          rocks ? CollisionOptions{.solid = {"rock"}} : CollisionOptions{};
      for (int i = 0; i < 10; ++i) {
        EXPECT_EQ(map.move_and_slide({0, 0, 8, 8}, {99, 0}, options).box.right(), rocks ? 32 : 64);
        Map copy = map;
        copy.set_cell({1, 0}, "Ground", tile_for('#'));
        EXPECT_EQ(copy.move_and_slide({0, 0, 8, 8}, {99, 0}, options).box.right(), 16);
      }
    };
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (int i = 0; i < 4; ++i) threads.emplace_back(ask, i % 2 == 0);
    for (std::thread& thread : threads) thread.join();
  }
}

}  // namespace
}  // namespace calque::test
