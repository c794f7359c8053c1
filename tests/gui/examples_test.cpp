#include <calque/gui.hpp>
#include <calque/image_file.hpp>

#include "gui/rig.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// The last frame of an example that is run with these variables.
Image shot_of(const std::string& example, std::vector<std::string> variables) {
  const Scratch scratch;
  variables.insert(variables.begin(), {"env", "--chdir", scratch.path()});
  variables.insert(variables.end(),
                   {"CALQUE_SAVES=.", "CALQUE_SCREENSHOT=shot.png", program_folder() / example});
  execute(variables);
  return load_image(scratch / "shot.png");
}

class Example : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, Example, testing::Values(CALQUE_GUI_EXAMPLES),
                         [](const auto& test) { return test.param; });

TEST_P(Example, RunsInAWindowOnEachBackEndAndReplaysHeadless) {
  const std::optional<XServer> desktop = any_desktop({1400, 900});
  const Scratch scratch;
  const std::string recording = scratch / "run.rec";
  for (const Backend backend : built_backends()) {
    const Image shown = shot_of(GetParam(), {"CALQUE_BACKEND=" + name_of(backend),
                                             "CALQUE_FRAMES=3", "CALQUE_RECORD=" + recording});
    EXPECT_LT(count_pixels(shown, shown.pixel(0, 0)), shown.width() * shown.height());
    const Image replayed = shot_of(GetParam(), {"CALQUE_HEADLESS=1", "CALQUE_REPLAY=" + recording});
    // OpenGL may be a level off for each translucent draw over a pixel.
    EXPECT_TRUE(same_picture(shown, replayed, backend == Backend::cpu ? 0 : 3)) << backend;
  }
}

TEST(Town, TheSecondRoofCoversTheFirstBase) {
  const Image ground = load_image(program_folder() / "assets/town/ground.png");
  const Image houses = load_image(program_folder() / "assets/town/buildings.png");
  for (const Backend backend : built_backends()) {
    const Image town = shot_of(
        "town", {"CALQUE_HEADLESS=1", "CALQUE_FRAMES=1", "CALQUE_BACKEND=" + name_of(backend)});
    ASSERT_EQ(town.size(), (Size{544, 544}));
    int covered = 0;
    int peeping = 0;
    for (int i = 0; i < 32 * 32; ++i) {
      const int x = i % 32;
      const int y = i / 32;
      const Color base = houses.pixel(x / 2, 3 * 16 + y / 2);
      const Color roof = houses.pixel(x / 2, 4 * 16 + y / 2);
      const Color shown = town.pixel(8 * 32 + x, 7 * 32 + y);
      if (roof.a == 255) {
        ASSERT_EQ(shown, roof);
        covered += base.a == 255 && base != roof ? 1 : 0;
      } else if (roof.a == 0 && base.a == 255) {
        ASSERT_EQ(shown, base);
        ++peeping;
      }
      ASSERT_EQ(town.pixel(8 * 32 + x, 4 * 32 + y), ground.pixel(7 * 16 + x / 2, y / 2));
    }
    EXPECT_GT(covered, 200);
    EXPECT_GT(peeping, 200);
  }
}

TEST(Ball, BouncesOnWhiteAndStaysInTheWindow) {
  const auto shot = [](int frames) {
    return shot_of("ball", {"CALQUE_HEADLESS=1", "CALQUE_FRAMES=" + std::to_string(frames)});
  };
  const Image first = shot(1);
  const Image later = shot(400);
  EXPECT_FALSE(same_picture(first, later));
  EXPECT_GT(count_pixels(first, white), 640 * 480 - 96 * 96);
  EXPECT_EQ(count_pixels(later, white), count_pixels(first, white));
}

}  // namespace
}  // namespace calque::test
