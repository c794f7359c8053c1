#include "gl/shelf_packer.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/rects.hpp"

namespace calque::detail::gl {
namespace {

TEST(ShelfPacker, RectanglesNeverOverlapAndAllRoomComesBack) {
  constexpr Size size{256, 4096};
  ShelfPacker shelves(size);
  std::mt19937 random(1);
  std::vector<Rect> taken;
  for (int step = 0; step < 3000; ++step) {
    const Size wanted{1 + static_cast<int>(random() % 256), 1 + static_cast<int>(random() % 70)};
    if (const auto rect = random() % 5 < 3 ? shelves.take(wanted) : std::nullopt) {
      ASSERT_EQ(rect->size(), wanted);
      ASSERT_TRUE(encloses({0, 0, size.width, shelves.extent()}, *rect));
      for (const Rect& other : taken) ASSERT_TRUE(intersect(other, *rect).empty());
      taken.push_back(*rect);
    } else if (!taken.empty()) {
      std::swap(taken[random() % taken.size()], taken.back());
      shelves.give_back(taken.back());
      taken.pop_back();
    }
  }
  for (const Rect& rect : taken) shelves.give_back(rect);
  EXPECT_EQ(shelves.extent(), 0);
  EXPECT_TRUE(shelves.take(size));
  EXPECT_FALSE(shelves.take({1, 1}));
}

}  // namespace
}  // namespace calque::detail::gl
