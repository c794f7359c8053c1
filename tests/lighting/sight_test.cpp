#include <gtest/gtest.h>

#include <algorithm>
#include <calque/vec2.hpp>

#include "lighting/stage.hpp"
#include "support/errors.hpp"

namespace calque::test {
namespace {

bool is_inside(const std::vector<Point>& polygon, Point point) {
  bool inside = false;
  Vec2 a(polygon.back() - point);
  for (const Point corner : polygon) {
    const Vec2 b(corner - point);
    if ((a.y > 0) != (b.y > 0) && a.x - a.y * (b.x - a.x) / (b.y - a.y) > 0) inside = !inside;
    a = b;
  }
  return inside;
}

TEST(Sight, IsARoomsOwnCornersFromInsideIt) {
  Lighting lighting({.wall_depth = 0});
  lighting.set_shapes(
      {wall(0, 0, 100, 10), wall(0, 90, 100, 10), wall(0, 0, 10, 100), wall(90, 0, 10, 100)});
  const std::vector<Point> polygon = lighting.visibility_polygon({30, 40}, 500);
  const std::vector<Point> corners{{90, 90}, {10, 90}, {10, 10}, {90, 10}};
  EXPECT_TRUE(std::ranges::is_permutation(polygon, corners)) << polygon.size();
}

TEST(Sight, TakesInTheFacesOfWallsAndEndsAtItsRadius) {
  Lighting lighting;
  lighting.set_shapes({wall(20, -50, 10, 100)});
  const std::vector<Point> polygon = lighting.visibility_polygon({}, 100);
  EXPECT_TRUE(is_inside(polygon, {29, 1}));
  EXPECT_FALSE(is_inside(polygon, {31, 1}));
  EXPECT_TRUE(is_inside(polygon, {-70, 70}));
  EXPECT_FALSE(is_inside(polygon, {-72, 72}));
  EXPECT_TRUE(lighting.visibility_polygon({}, 0).empty());
}

/// Shapes that cross, overlap and share corners. The polygon and the line test share no geometry.
TEST(Sight, AgreesWithLinesOfSightInRandomScenes) {
  std::mt19937 random(2);
  int seen = 0;
  int hidden = 0;
  for (int scene = 0; scene < 60; ++scene) {
    const auto place = [&] {
      return Point{below(random, 33) * 8 - 128, below(random, 33) * 8 - 128};
    };
    std::vector<Shape> shapes;
    for (int i = 0; i < 24; ++i) {
      const Point at = place();
      Shape shape = wall(at.x, at.y, 8 + below(random, 3) * 8, 8 + below(random, 3) * 8);
      if (i % 4 == 1) shape.rotation = below(random, 360);
      if (i % 8 == 2) shape.kind = ShapeKind::ellipse;
      if (i % 8 == 3) shape = line_through({at, at + place() / 4, at + place() / 4});
      shapes.push_back(shape);
    }
    Lighting lighting({.wall_depth = 0});
    lighting.set_shapes(shapes);
    const Point eye = place() / 2 + Point{0.5, scene % 2 * 0.25};
    const std::vector<Point> polygon = lighting.visibility_polygon(eye, 400);
    for (int i = 0; i < 60; ++i) {
      const Point target = place() + Point{3.3, 1.9};
      const auto near_target = [&](const Shape& shape) {
        return shape.overlaps(Box{target.x, target.y, 0, 0}.grown(0.5));
      };
      const bool is_seen = lighting.has_line_of_sight(eye, target);
      // The polygon's corners are rounded, so points at the very edge of a shadow are left out.
      const auto differs_at = [&](Point by) {
        return lighting.has_line_of_sight(eye, target + by) != is_seen;
      };
      if (std::ranges::any_of(shapes, near_target) ||
          (is_inside(polygon, target) != is_seen &&
           (differs_at({0.05, 0}) || differs_at({-0.05, 0}) || differs_at({0, 0.05}) ||
            differs_at({0, -0.05})))) {
        continue;
      }
      ASSERT_EQ(is_inside(polygon, target), is_seen) << scene << ": " << eye << " to " << target;
      ++(is_seen ? seen : hidden);
    }
  }
  EXPECT_GT(std::min(seen, hidden), 600);
}

TEST(Sight, PassesNoCornerBetweenTilesButReachesAWallsFace) {
  Lighting lighting;
  lighting.set_shapes({wall(16, 0, 16, 16), wall(0, 16, 16, 16), wall(5000, -10, 1, 10)});
  EXPECT_FALSE(lighting.has_line_of_sight({8, 8}, {24, 24}));
  EXPECT_TRUE(lighting.has_line_of_sight({8, 8}, {16, 8}));
  EXPECT_TRUE(lighting.has_line_of_sight({8, 8}, {8, 8}));
  EXPECT_FALSE(lighting.has_line_of_sight({0, -5}, {9000, -5}));
  EXPECT_TRUE(lighting.has_line_of_sight({0, -15}, {9000, -15}));
  EXPECT_TRUE(lighting.has_line_of_sight({0, -5}, {5000.5, -5}));  // to someone who casts a shadow
}

TEST(Sight, RefusesWhatIsTooFar) {
  Lighting lighting;
  EXPECT_TRUE(
      fails_with(ErrorCode::out_of_range, "8192", [&] { lighting.visibility_polygon({}, 1e6); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "65536",
                         [&] { lighting.has_line_of_sight({}, {1e9, 0}); }));
}

}  // namespace
}  // namespace calque::test
