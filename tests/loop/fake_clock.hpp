#pragma once

#include <algorithm>
#include <calque/clock.hpp>

namespace calque::test {

/// Time that moves only when a test or a sleep moves it.
struct FakeClock {
  double time = 1000;
  double overshoot = 0;  ///< How late every sleep ends.
  int sleeps = 0;

  /// Valid while this lives.
  Clock clock() {
    return {[this] { return time; },
            [this](double deadline) {
              time = std::max(time, deadline) + overshoot;
              ++sleeps;
            }};
  }
};

}  // namespace calque::test
