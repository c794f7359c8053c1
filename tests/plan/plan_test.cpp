#include "plan/blend.hpp"
#include "plan/cell_walk.hpp"
#include "plan/region.hpp"
#include "reference/blending.hpp"
#include "reference/random_scene.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

Channels channels_of(detail::Pixel pixel) {
  const auto at = [pixel](int shift) { return static_cast<int>(pixel >> shift & 255); };
  return {at(0), at(8), at(16), at(24)};
}

TEST(Blend, EveryModeIsWithinOneLevelOfItsDefinition) {
  Dice dice(1);
  for (int mode = 0; mode <= static_cast<int>(Blend::keep_inside); ++mode) {
    for (int i = 0; i < 3000; ++i) {
      const detail::Pixel source = detail::premultiply(dice.color(dice.one_in(3)));
      const detail::Pixel dest = detail::premultiply(dice.color(dice.one_in(3)));
      const auto blend = static_cast<Blend>(mode);
      const Channels actual = channels_of(detail::blend(blend, source, dest));
      const Channels expected = blend_reference(blend, channels_of(source), channels_of(dest));
      for (std::size_t channel = 0; channel < 4; ++channel) {
        ASSERT_NEAR(actual[channel], expected[channel], 1)
            << "mode " << mode << std::hex << ": " << source << " on " << dest;
      }
    }
  }
}

// A walk over every cell in this view would not end within the test's time limit.
TEST(CellWalk, AViewOfBillionsOfCellsVisitsOnlyTheFilledOnes) {
  for (const Orientation orientation : {Orientation::orthogonal, Orientation::isometric,
                                        Orientation::staggered, Orientation::hexagonal}) {
    TileLayer layer(Tileset(plain({16, 16}, red)), {.orientation = orientation, .hex_side = 8});
    for (const int distant : {-3'000'000, 0, 3'000'000})
      layer.set_cell({distant, distant / 2}, Cell{0});
    std::vector<int> visited;
    detail::for_each_cell(*detail::Access::data(layer), Box{-1e8, -1e8, 2e8, 2e8},
                          [&](GridPoint at, detail::CellWord) { visited.push_back(at.x); });
    EXPECT_EQ(visited, (std::vector{-3'000'000, 0, 3'000'000}));
  }
}

TEST(Region, CoversWhatWasAddedWithDisjointRectanglesThatStayInTheirBands) {
  Dice dice(2);
  detail::Region region;
  for (int round = 0; round < 30; ++round) {
    const Size size{dice.between(1, 150), dice.between(1, 100)};
    region.reset(size);
    std::vector<Rect> added(static_cast<std::size_t>(dice.between(1, 6)));
    for (Rect& rect : added) {
      rect = {dice.between(-9, 150), dice.between(-9, 100), dice.between(1, 50), 20};
      region.add(rect);
    }
    const std::span<const Rect> rects = region.rects();
    for (const Rect& rect : rects) {
      ASSERT_TRUE(detail::encloses(detail::whole(size), rect));
      ASSERT_EQ(rect.y / detail::band_height, (rect.bottom() - 1) / detail::band_height);
    }
    for (int i = 0; i < size.width * size.height; i += 7) {
      const auto holds = [&](const Rect& rect) {
        return detail::encloses(rect, {i % size.width, i / size.width, 1, 1});
      };
      const auto holders = std::ranges::count_if(rects, holds);
      ASSERT_LE(holders, 1);
      ASSERT_GE(holders, std::ranges::any_of(added, holds) ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace calque::test
