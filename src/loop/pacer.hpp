#pragma once

#include <calque/clock.hpp>
#include <cstdint>

namespace calque::detail {

/// Returns at the next refresh of the display.
using WaitForRefresh = std::function<void()>;

/// Holds a frame rate by sleeping to absolute deadlines, so that no lateness adds up.
class Pacer {
 public:
  /// Counts deadlines from the moment at which a frame begins.
  void start(double now) { deadline_ = now; }
  /// Sleeps until `period` seconds after the last deadline. Returns how many were missed.
  std::int64_t wait(const Clock& clock, double period, bool after_vsync);
  /// The same by waiting for whole refreshes, at least one, instead of sleeping.
  std::int64_t wait_for_refreshes(const Clock& clock, double period,
                                  const WaitForRefresh& wait_for_refresh);

 private:
  /// Moves on to the next deadline. Returns how many were missed.
  std::int64_t advance(double now, double period);

  double deadline_ = 0;
};

}  // namespace calque::detail
