// These run on staged_egl.cpp.
#include <gtest/gtest.h>

#include <cstdlib>

#include "platform/headless_context.hpp"

extern "C" int staged_egl_contexts();

namespace calque::test {
namespace {

using detail::HeadlessContext;

std::string chosen_driver() {
  const HeadlessContext context(false);
  const HeadlessContext::Scope scope(context);
  EXPECT_EQ(staged_egl_contexts(), 1);
  return reinterpret_cast<const char* (*)(unsigned)>(
      HeadlessContext::get_proc_address("glGetString"))(0);
}

TEST(HeadlessOpenGl, TakesAGraphicsCardOverSoftwareThatIsListedFirst) {
  unsetenv("LIBGL_ALWAYS_SOFTWARE");
  EXPECT_EQ(chosen_driver(), "A graphics card");
}

TEST(HeadlessOpenGl, TakesSoftwareWhenThatIsAskedFor) {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  EXPECT_EQ(chosen_driver(), "llvmpipe");
}

}  // namespace
}  // namespace calque::test
