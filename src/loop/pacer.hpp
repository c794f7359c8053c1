#pragma once

#include <calque/clock.hpp>
#include <cstdint>

namespace calque::detail {

/// Holds a frame rate by sleeping to absolute deadlines, so that no lateness adds up.
class Pacer {
 public:
  /// Counts deadlines from the moment at which a frame begins.
  void start(double now) { deadline_ = now; }
  /// Sleeps until `period` seconds after the last deadline. Returns how many were missed.
  std::int64_t wait(const Clock& clock, double period, bool after_vsync);

 private:
  double deadline_ = 0;
};

}  // namespace calque::detail
