#include <algorithm>
#include <array>
#include <cmath>

#include "collision/dice.hpp"
#include "collision/level.hpp"
#include "collision/random_maps.hpp"
#include "support/scratch.hpp"

namespace calque::test {
namespace {

CollisionOptions random_gait(Dice& dice) {
  return {.max_slope = dice.one_in(4) ? 0.0 : dice.between(1, 90),
          .step_height = dice.one_in(2) ? 0 : dice.coord(0, 12),
          .contacts = dice.one_in(2)};
}

TEST(CollisionProperties, TheOptionsOfTheFirstReleaseGiveItsResults) {
  // Printed by random_maps.cpp, built against release 0.1, for the seeds from 0 up.
  constexpr std::array<std::uint32_t, 24> digests{
      0xd63b38f3, 0x68f4b7cc, 0xa6725cad, 0xaf335765, 0x72b55418, 0x6ae7ce10,
      0x611e09b9, 0xfeb31afb, 0xce1fbef9, 0x78b43759, 0xf3089722, 0xe245c6c5,
      0xb5727f33, 0xe182f42c, 0x0a4cb0e3, 0x6ad7ba06, 0xe797a7a3, 0xd430bc97,
      0xd56840a8, 0x9de71b7d, 0x36df3f09, 0x4aaf9d9a, 0x38c0c5c3, 0x0bf152da};
  const Scratch folder;
  int seed = 0;
  for (const std::uint32_t digest : digests) {
    EXPECT_EQ(digest_of_moves(seed, folder.path()), digest) << "seed " << seed;
    ++seed;
  }
}

TEST(CollisionProperties, ABoxIsNeverInsideASolid) {
  const Scratch folder;
  for (int seed = 0; seed < 12; ++seed) {
    const Map map = random_map(seed, folder.path());
    Dice dice(seed);
    for (int actor = 0; actor < 30; ++actor) {
      CollisionOptions options = random_gait(dice);
      options.solid = {"things", "water"};
      options.edges = true;
      Box box{dice.coord(0, 180), dice.coord(0, 180), dice.coord(0, 14), dice.coord(0, 14)};
      if (is_inside(map, box, options)) continue;
      for (int move = 0; move < 25; ++move) {
        const Box from = box;
        const Point by = dice.one_in(9) ? dice.point(-200, 200) : dice.point(-6, 6) + Point{0, 3};
        if (const auto hit = map.cast_box(from, by, options)) {
          ASSERT_FALSE(is_inside(map, hit->box, options)) << seed << from << by;
        }
        box = map.move_and_slide(from, by, options).box;
        ASSERT_FALSE(is_inside(map, box, options)) << seed << from << by;
      }
    }
  }
}

TEST(CollisionProperties, ABoxNeverLeavesARoomOfLines) {
  for (int seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    Shape room{.kind = ShapeKind::polygon};
    for (int corner = 0; corner < 12; ++corner) {
      const double angle = corner * 0.5236;
      room.points.push_back(Point{std::cos(angle), std::sin(angle)} * dice.between(20, 70));
    }
    room.box = {0, 0, 1, 1};
    Shape walls = room;
    walls.kind = ShapeKind::polyline;
    walls.points.push_back(walls.points[0]);
    Map map = level({});
    map.add_object("Things", {.shape = walls, .properties = flags({"solid"})});

    const CollisionOptions options = random_gait(dice);
    Box box{0, 0, dice.coord(0, 10), dice.coord(0, 10)};
    for (int move = 0; move < 100; ++move) {
      const Point by = dice.one_in(9) ? dice.point(-900, 900) : dice.point(-20, 20);
      const Point outwards = by * (200 / std::max(by.length(), 1.0));
      if (by.length() >= 1) {
        ASSERT_TRUE(map.cast_box(box, outwards)) << seed << box << by;
      }
      box = map.move_and_slide(box, by, options).box;
      ASSERT_TRUE(room.overlaps(box) && !walls.overlaps(box)) << seed << box << by;
    }
  }
}

/// Flat ground and slopes of both steepnesses, up and down, with level ground at both ends.
Map random_hills(Dice& dice, int width) {
  Map map = level({});
  int top = 0;  // the highest row of blocks
  for (int x = 0; x < width;) {
    const std::array<std::string_view, 3> runs{"", "/", "ab"};
    const auto run =
        runs[x < 2 || x > width - 6 ? 0 : static_cast<std::size_t>(dice.between(0, 2))];
    const bool down = !run.empty() && dice.one_in(2);
    if (down) ++top;
    for (std::size_t i = 0; i < std::max<std::size_t>(run.size(), 1); ++i, ++x) {
      map.set_cell({x, top}, "Ground", tile_for('#'));
      if (run.empty()) continue;
      const int id = tile_for(run[down ? run.size() - 1 - i : i]).id;
      map.set_cell({x, top - 1}, "Ground", Cell(id, down ? Flip::horizontal : Flip::none));
    }
    if (!run.empty() && !down) --top;
  }
  return map;
}

TEST(CollisionProperties, AWalkerIsNeverCaughtOnASeamAndNeverHops) {
  constexpr int width = 30;
  for (int seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    const Map map = random_hills(dice, width);
    const CollisionOptions options{.max_slope = 46, .step_height = dice.between(0, 1) * 4};
    Box box{1, -30, dice.coord(1, 24), dice.coord(1, 24)};
    box = map.move_and_slide(box, {0, 99}, options).box;
    for (const int sign : {1, -1}) {
      while (sign > 0 ? box.x < (width - 3) * 16 : box.x > 12) {
        const Point by{dice.coord(0, 9) * sign, dice.coord(0, 2)};
        const Slide slide = map.move_and_slide(box, by, options);
        ASSERT_EQ(slide.box.x, box.x + by.x) << seed << box << by;
        ASSERT_TRUE(slide.bottom && !slide.left && !slide.right) << seed << box << by;
        ASSERT_FALSE(is_inside(map, slide.box)) << seed << box << by;
        box = slide.box;
      }
    }
  }
}

TEST(CollisionProperties, ABoxPressedAgainstAnySideOfARoomSlidesAlongIt) {
  std::vector<std::string> rows(12, "#..........#");
  rows.front() = rows.back() = "############";
  Map map = level(rows);
  MapLayer ground = map.layer("Ground");
  ground.offset = {0.3, -0.7};
  map.set_layer("Ground", ground);
  const Box room = Box{16, 16, 160, 160}.moved(ground.offset);
  Dice dice(1);
  for (int actor = 0; actor < 20; ++actor) {
    CollisionOptions options = random_gait(dice);
    options.step_height = 0;
    Box box{50, 50, dice.coord(1, 20), dice.coord(1, 20)};
    for (int move = 0; move < 100; ++move) {
      const Point by = dice.point(-60, 60);
      Box expected = box.moved(by);
      expected.x = std::clamp(expected.x, room.x, room.right() - box.width);
      expected.y = std::clamp(expected.y, room.y, room.bottom() - box.height);
      box = map.move_and_slide(box, by, options).box;
      ASSERT_EQ(box, expected) << by;
    }
  }
}

TEST(CollisionProperties, ARayCrossesNoSolidBeforeItsHit) {
  const Scratch folder;
  int hits = 0;
  for (int seed = 0; seed < 6; ++seed) {
    const Map map = random_map(seed, folder.path());
    Dice dice(seed);
    for (int ray = 0; ray < 60; ++ray) {
      const Point from = dice.point(0, 190) + Point{0.3, 0.6};
      const Point by = dice.point(-150, 150);
      const auto hit = map.cast_ray(from, by);
      const auto around = [](Point point) { return Box{point.x, point.y, 0, 0}.grown(0.02); };
      if (hit) {
        ++hits;
        ASSERT_TRUE(hit->collider.shape.overlaps(around(hit->point))) << seed << from << by;
      }
      const double free = (hit ? hit->fraction : 1) * by.length();
      for (int gone = 1; gone < free - 1; gone += 2) {
        const Point at = from + by * (gone / by.length());
        const auto holds = [&](Point aside) { return is_inside(map, Box{}.moved(at + aside)); };
        ASSERT_FALSE(holds({0.02, 0}) && holds({-0.02, 0}) && holds({0, 0.02}) && holds({0, -0.02}))
            << seed << from << by;
      }
    }
  }
  EXPECT_GT(hits, 100);
}

}  // namespace
}  // namespace calque::test
