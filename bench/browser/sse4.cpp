// The CPU renderer held to SSE4, whose vectors are as wide as WebAssembly's.
//
//     bench_sse4 SCENE
//
// For each frame number that it reads, it renders a burst of frames from there on, and prints their
// milliseconds in one line. So it can take turns with the browser.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <stdexcept>

#include "player.hpp"

namespace {

void hold_to_sse4() {
  if ((hwy::SupportedTargets() & HWY_SSE4) == 0)
    throw std::runtime_error("this processor has no SSE4");
  // With DisableTargets, Highway 1.0 can still dispatch to the best that the processor has.
  hwy::SetSupportedTargetsForTest(HWY_SSE4);
}

void print_burst(bench::Player& player, int first) {
  using Clock = std::chrono::steady_clock;
  constexpr int warm_up = 3;
  constexpr int frames = 32;
  for (int i = -warm_up; i < frames; ++i) {
    player.go_to(first + i);
    const Clock::time_point start = Clock::now();
    player.render();
    const std::chrono::duration<double, std::milli> taken = Clock::now() - start;
    if (i >= 0) fmt::print("{} ", taken.count());
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("name one scene: scroll, crowd or spin");
  hold_to_sse4();
  bench::Player player(argv[1]);
  for (int first = 0; std::cin >> first;) print_burst(player, first);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_sse4: %s\n", error.what());
  return 1;
}
