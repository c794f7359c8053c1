#pragma once

#include <functional>

namespace calque {

/// Where a loop reads the time, and how it waits. Give both functions, or neither for the system's
/// steady clock. A test gives a loop one that never really sleeps:
///
///     Loop loop({.updates_per_second = 60}, virtual_clock());
struct Clock {
  /// Seconds from any fixed moment.
  std::function<double()> now = {};
  /// Returns when `now` has reached `deadline`, or soon after.
  std::function<void(double deadline)> sleep_until = {};
};

/// A clock that starts at 0 and moves only by sleeping, which takes no real time.
Clock virtual_clock();

}  // namespace calque
