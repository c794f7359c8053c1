#include "gui/cpu_fallback.hpp"

#include <calque/log.hpp>
#include <string>
#include <vector>

#include "core/frame_data.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

/// Stands in for a driver that fails on anything but one image.
struct ImageOnlyDriver {
  ErrorCode failure;
  int failures = 0;
  Image shown = {};

  void operator()(const Frame& frame) {
    if (detail::data_of(frame).draws.size() > 1) {
      ++failures;
      throw Error(failure, "cannot build a shader");
    }
    shown = CpuRenderer({.threads = 1}).render(frame);
  }
};

Frame two_shapes() {
  Frame frame({20, 12});
  frame.fill_rect({0, 0, 9, 9}, {255, 0, 0, 128});
  frame.fill_circle({10, 6}, 5, green);
  return frame;
}

TEST(CpuFallback, TakesOverForGoodWhenAShaderFailsInMidGame) {
  std::vector<std::string> warnings;
  const LogHook before = set_log_hook([&](std::string_view line) { warnings.emplace_back(line); });
  detail::CpuFallback fallback({.backend = Backend::automatic});
  ImageOnlyDriver driver{ErrorCode::unavailable};
  for (int i = 0; i < 2; ++i) fallback.render(two_shapes(), std::ref(driver));
  set_log_hook(before);

  EXPECT_TRUE(same_picture(driver.shown, CpuRenderer().render(two_shapes())));
  EXPECT_EQ(driver.failures, 1);
  EXPECT_EQ(warnings,
            std::vector<std::string>{"cannot build a shader; the CPU renders from now on"});
}

TEST(CpuFallback, HidesNoOtherErrorAndNoneFromAGameThatAskedForOpenGl) {
  const auto passes_on = [](Backend backend, ErrorCode code) {
    return fails_with(code, "shader", [&] {
      detail::CpuFallback({.backend = backend}).render(two_shapes(), ImageOnlyDriver{code});
    });
  };
  EXPECT_TRUE(passes_on(Backend::opengl, ErrorCode::unavailable));
  EXPECT_TRUE(passes_on(Backend::automatic, ErrorCode::wrong_state));
}

}  // namespace
}  // namespace calque::test
