#include <calque/cpu_renderer.hpp>
#include <calque/follower.hpp>
#include <calque/panel.hpp>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// A picture in which each pixel tells where it is.
Image gradient(Size size) {
  return paint(size, [](int x, int y) {
    return Color{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 0};
  });
}

TEST(Views, EachHalfOfASplitScreenFollowsItsOwnPlayer) {
  const Image world = gradient({200, 200});
  const Follower players[] = {Follower({50, 60}),
                              Follower({195, 5}, {.bounds = Box{0, 0, 200, 200}})};
  Frame frame({80, 30});
  for (int i = 0; i < 2; ++i) {
    frame.set_clip({40 * i, 0, 40, 30});
    frame.set_camera(players[i].camera(frame.clip()));
    frame.draw_image(world, {});
  }
  const Image picture = CpuRenderer().render(frame);
  EXPECT_TRUE(same_picture(crop(picture, {0, 0, 40, 30}), crop(world, {30, 45, 40, 30})));
  EXPECT_TRUE(same_picture(crop(picture, {40, 0, 40, 30}), crop(world, {160, 0, 40, 30})));
}

TEST(Views, ARenderedFrameServesAsAMinimap) {
  CpuRenderer cpu;
  Frame little({10, 10});
  little.set_camera({.zoom = 1.0 / 16});
  little.fill_rect({32, 48, 16, 16}, red);
  Frame frame({40, 40});
  frame.draw_image(cpu.render(little), {30, 0});
  const Image picture = cpu.render(frame);
  EXPECT_EQ(count_pixels(picture, red), 1);
  EXPECT_EQ(picture.pixel(32, 3), red);
}

TEST(Views, APolygonIsClosed) {
  Frame polygon({9, 9});
  polygon.draw_polygon({{1, 1}, {6, 1}, {6, 4}, {1, 4}}, red);
  Frame rect({9, 9});
  rect.draw_rect({1, 1, 6, 4}, red);
  EXPECT_TRUE(same_picture(CpuRenderer().render(polygon), CpuRenderer().render(rect)));
}

Image panel_picture(const Panel& panel, Size size) {
  Frame frame(size);
  frame.draw(panel, {0, 0, size.width, size.height});
  return CpuRenderer().render(frame);
}

TEST(Panel, KeepsItsCornersAndStretchesTheRest) {
  const Image sheet = gradient({20, 20});
  const Image expected = paint({12, 9}, [&](int x, int y) {
    return sheet.pixel(10 + (x < 2 ? x : std::max(2, x - 6)), 5 + (y < 1 ? y : std::max(1, y - 5)));
  });
  EXPECT_TRUE(same_picture(panel_picture({sheet, {2, 1, 1, 1}, {10, 5, 6, 4}}, {12, 9}), expected));
}

TEST(Panel, CoversASmallBoxExactlyOnce) {
  const Color glass{0, 0, 255, 128};
  for (const Size size : {Size{1, 1}, Size{3, 7}, Size{8, 8}, Size{9, 30}}) {
    EXPECT_TRUE(same_picture(panel_picture({plain({9, 9}, glass), {4, 0, 1, 5}}, size),
                             plain(size, glass)));
  }
}

TEST(Panel, ItsCenterMustLieInside) {
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "center",
                         [] { panel_picture({plain({4, 4}, red), {2, 2, 3, 1}}, {8, 8}); }));
}

}  // namespace
}  // namespace calque::test
