#include <gtest/gtest.h>

#include <calque/cpu_renderer.hpp>
#include <calque/lighting.hpp>

#include "gl/host.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

TEST(LightOnOpenGl, IsWithinALinearFilterAndABlendOfTheCpus) {
  Lighting lighting({.ambient = {20, 20, 60}, .texel_size = 4});
  lighting.set_shapes({{.box = {60, 30, 12, 30}}});
  Frame frame({128, 96});
  frame.draw_image(speckled(frame.size()), {});
  frame.set_camera({.target = {3, 5}, .zoom = 1.25});
  lighting.draw(frame, {{.position = {30, 40}, .color = {255, 200, 90}, .source_radius = 3},
                        {.position = {90, 70}, .cone = 70, .rotation = 231}});
  EXPECT_TRUE(same_picture(GlRenderer().render(frame), CpuRenderer().render(frame), 2 + 1));
}

}  // namespace
}  // namespace calque::test
