#include <gtest/gtest.h>

#include <cmath>
#include <utility>

#include "lighting/stage.hpp"
#include "support/errors.hpp"

namespace calque::test {
namespace {

TEST(Lights, LeaveTheAmbientColourWhereNoneShines) {
  Lighting lighting({.ambient = {10, 20, 30}});
  EXPECT_EQ(count_pixels(lit(lighting, {}), {10, 20, 30}), 128 * 128);
  lighting.set_ambient(white);
  EXPECT_EQ(count_pixels(lit(lighting, {{.position = {64, 64}}}), white), 128 * 128);
}

TEST(Lights, FadeByTheFormula) {
  Lighting lighting;
  const Image picture =
      lit(lighting, {{.position = {60.5, 70.5}, .radius = 50, .color = {255, 128, 0}}});
  const Image expected = paint({128, 128}, [](int x, int y) {
    const double left = std::max(1 - ((x - 60) * (x - 60) + (y - 70) * (y - 70)) / 2500.0, 0.0);
    const auto channel = [&](int full) {
      return static_cast<std::uint8_t>(std::lround(full * left * left));
    };
    return Color{channel(255), channel(128), 0};
  });
  EXPECT_TRUE(same_picture(picture, expected, 1));
}

TEST(Lights, AddUpWithNoCapOnTheirNumber) {
  Lighting lighting({.ambient = {0, 7, 0}});
  std::vector<Light> lights(200, {.position = {8.5, 8.5}, .radius = 6, .color = {1, 0, 255}});
  const Color sum = lit(lighting, lights).pixel(8, 8);
  EXPECT_NEAR(sum.r, 200, 200 / 8.0);  // each light is rounded down to an eighth of a step
  EXPECT_EQ(sum.g, 7);
  EXPECT_EQ(sum.b, 255);
  EXPECT_EQ(lighting.stats().lights, 200);
}

TEST(Lights, ShineOnlyInsideTheirCone) {
  Lighting lighting;
  Light torch = flood({64, 64});
  torch.cone = 60;
  torch.rotation = 90;
  const Image down = lit(lighting, {torch});
  EXPECT_EQ(down.pixel(64, 120), white);
  EXPECT_EQ(down.pixel(84, 120), white);
  EXPECT_EQ(down.pixel(99, 120), black);
  EXPECT_EQ(down.pixel(64, 50), black);

  torch.cone = 300;
  const Image wide = lit(lighting, {torch});
  EXPECT_EQ(wide.pixel(10, 50), white);
  EXPECT_EQ(wide.pixel(64, 10), black);
}

TEST(Lights, ShowTheirPictureTurnedAndTinted) {
  Lighting lighting;
  const Image halves = paint({8, 4}, [](int x, int) { return x < 4 ? red : white; });
  Light window{.position = {64, 64}, .radius = 40, .color = {255, 255, 0}, .picture = halves};
  const Image upright = lit(lighting, {window});
  EXPECT_EQ(upright.pixel(26, 46), red);
  EXPECT_EQ(upright.pixel(102, 82), (Color{255, 255, 0}));
  EXPECT_EQ(upright.pixel(102, 86), black);

  window.rotation = 90;
  EXPECT_EQ(lit(lighting, {window}).pixel(64, 30), red);
  lighting.set_shapes({wall(0, 40, 128, 4)});
  EXPECT_EQ(lit(lighting, {window}).pixel(64, 30), black);
}

TEST(Lights, GlowOverWhatIsBlack) {
  Lighting lighting({.glow = 0.5});
  Frame frame({16, 16});
  frame.clear(black);
  lighting.draw(frame, {flood({8, 8})});
  EXPECT_EQ(CpuRenderer().render(frame).pixel(3, 3), (Color{127, 127, 127}));
}

TEST(Lights, KeepToTheClipAndLeaveTheCameraAlone) {
  Lighting lighting;
  for (const double zoom : {1.0 / 65536, 0.01, 1.0, 128.0}) {
    Frame frame({40, 40});
    frame.clear(white);
    frame.set_clip({5, 6, 20, 10});
    const Camera camera{.target = {1e6, -1e6}, .zoom = zoom};
    frame.set_camera(camera);
    lighting.draw(frame, {});
    EXPECT_EQ(count_pixels(CpuRenderer().render(frame), black), 200) << zoom;
    EXPECT_TRUE(frame.camera() == camera);
  }
}

TEST(Lights, RepaintNothingWhileTheyStayTheSame) {
  Lighting lighting({.glow = 0.2});
  CpuRenderer renderer({.threads = 1});
  std::vector<std::uint32_t> pixels(std::size_t{64} * 64);
  int age = 0;
  const auto repaints = [&](Point position) {
    Frame frame({64, 64});
    frame.clear(white);
    lighting.set_shapes({wall(30, 30, 8, 8)});
    lighting.draw(frame, {{.position = position}});
    return !renderer.render(frame, {pixels.data(), frame.size(), 0, std::exchange(age, 1)}).empty();
  };
  EXPECT_TRUE(repaints({10, 10}));
  EXPECT_FALSE(repaints({10, 10}));
  EXPECT_TRUE(repaints({50, 10}));
  EXPECT_TRUE(same_picture(Image::from_premultiplied({64, 64}, pixels),
                           lit(lighting, {{.position = {50, 10}}}, {}, {64, 64})));
}

TEST(Lights, RefuseBadNumbersAndDrawNothing) {
  Lighting lighting;
  Frame frame({8, 8});
  const auto refused = [&](ErrorCode code, std::string_view words, const Light& light) {
    return fails_with(code, words, [&] { lighting.draw(frame, {flood({}), light}); });
  };
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "intensity", {.intensity = NAN}));
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "cone", {.cone = NAN}));
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "rotation", {.rotation = HUGE_VAL}));
  EXPECT_TRUE(refused(ErrorCode::out_of_range, "8192", {.radius = 1e9}));
  EXPECT_TRUE(refused(ErrorCode::out_of_range, "radius", {.radius = -1}));
  EXPECT_TRUE(refused(ErrorCode::out_of_range, "2^30", {.position = {1e12, 0}}));
  EXPECT_TRUE(refused(ErrorCode::out_of_range, "picture", {.picture = plain({1, 999}, red)}));
  EXPECT_EQ(count_pixels(CpuRenderer().render(frame), transparent), 64);

  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "glow", [] { Lighting({.glow = NAN}); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "rotation",
                         [&] { lighting.set_shapes({{.rotation = NAN}}); }));
}

TEST(Lights, TakeExtremeNumbers) {
  Lighting lighting;
  lighting.set_shapes({wall(-1e11, 100, 2e11, 1e11),
                       wall(5, 5, 0, 0),
                       {.kind = ShapeKind::polygon},
                       line_through({{-1e11, -1e11}, {1e11, -9e10}})});
  const Image picture =
      lit(lighting, {{.position = {64, 64}, .radius = 1000, .intensity = 1e300, .rotation = 1e300},
                     {.position = {3, 3}, .radius = 0.004, .source_radius = 8000},
                     {.position = {9, 9}, .radius = 0}});
  EXPECT_EQ(picture.pixel(64, 90), white);
  EXPECT_EQ(picture.pixel(64, 126), black);
}

}  // namespace
}  // namespace calque::test
