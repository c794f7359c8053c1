#include "lighting/edges.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "lighting/stage.hpp"

namespace calque::test {
namespace {

using detail::lighting::Edge;
using detail::lighting::merged_edges;

constexpr Box whole_area{-100, -100, 300, 300};

TEST(MergedEdges, TurnABlockOfTilesIntoItsFourSides) {
  std::vector<Shape> tiles;
  tiles.reserve(13);
  for (int i = 0; i < 12; ++i) tiles.push_back(wall(i % 4 * 16, i / 4 * 16, 16, 16));
  tiles.push_back(tiles[5]);  // two layers may be solid in one cell
  const std::vector<Edge> sides{
      {{0, 0}, {64, 0}}, {{64, 0}, {64, 48}}, {{64, 48}, {0, 48}}, {{0, 48}, {0, 0}}};
  EXPECT_TRUE(std::ranges::is_permutation(merged_edges(tiles, whole_area), sides));
}

TEST(MergedEdges, DropTheSideThatTwoDiamondsShareHoweverTheyAreWound) {
  Shape left{.kind = ShapeKind::polygon, .points = {{16, 0}, {32, 8}, {16, 16}, {0, 8}}};
  Shape right = left;
  right.box = {16, 8, 0, 0};
  std::ranges::reverse(right.points);
  EXPECT_EQ(merged_edges(std::vector{left, right}, whole_area).size(), 6U);
}

TEST(MergedEdges, KeepOnlyWhatCrossesTheArea) {
  const std::vector<Edge> top{{{0, 10}, {50, 10}}};
  EXPECT_TRUE(merged_edges(std::vector{wall(-1000, 10, 5000, 5000)}, {0, 0, 50, 50}) == top);
}

}  // namespace
}  // namespace calque::test
