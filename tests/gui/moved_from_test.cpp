// The public classes that the tests of their own folders do not move from.
#include <calque/cpu_renderer.hpp>
#include <calque/gl_renderer.hpp>
#include <calque/properties.hpp>

#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace calque::test {
namespace {

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move, performance-move-const-arg)
template <class Renderer>
void expect_named_errors_after_a_move(Renderer renderer) {
  Frame frame({2, 2});
  frame.clear(red);
  Renderer taken = std::move(renderer);
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "moved from", [&] { renderer.render(frame); }));
  EXPECT_TRUE(fails_with(ErrorCode::wrong_state, "moved from", [&] { renderer.stats(); }));
  renderer = std::move(taken);
  EXPECT_EQ(renderer.render(frame).pixel(1, 1), red);
}

TEST(MovedFrom, ARendererThrowsUntilItIsAssigned) {
  expect_named_errors_after_a_move(CpuRenderer());
  if (CALQUE_OPENGL) expect_named_errors_after_a_move(GlRenderer());
}

TEST(MovedFrom, PropertiesKeepTheirValues) {
  Property one(7);
  Properties all;
  all.set("seven", std::move(one));
  const Properties taken = std::move(all);
  EXPECT_EQ(one.as_int(), 7);
  EXPECT_EQ(all["seven"].as_int(), 7);
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move, performance-move-const-arg)

}  // namespace
}  // namespace calque::test
