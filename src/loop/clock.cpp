#include "loop/clock.hpp"

#include <algorithm>
#include <memory>

#include "core/fail.hpp"
#include "platform/time.hpp"

namespace calque {

using namespace detail;

namespace {

/// The system wakes a thread late. So this asks to be woken early, by a margin that two wake-ups
/// in three stay within, and spins through what is left: a few microseconds as a rule.
class PunctualSleep {
 public:
  void operator()(double deadline) {
    const double alarm = deadline - margin_;
    if (const double now = steady_seconds(); now < alarm) {
      sleep_seconds(alarm - now);
      const bool late = steady_seconds() > deadline;
      margin_ = std::clamp(margin_ + (late ? 2 * nudge : -nudge), 0.0, max_margin);
    }
    while (steady_seconds() < deadline) {
    }
  }

 private:
  static constexpr double nudge = 2e-6;
  static constexpr double max_margin = 250e-6;
  double margin_ = 80e-6;
};

}  // namespace

Clock virtual_clock() {
  const auto time = std::make_shared<double>(0);
  return {[time] { return *time; }, [time](double deadline) { *time = std::max(*time, deadline); }};
}

Clock detail::system_clock() { return {steady_seconds, PunctualSleep()}; }

Clock detail::complete(const Clock& clock) {
  if (!clock.now != !clock.sleep_until) {
    fail(ErrorCode::invalid_argument, "a Clock needs both now and sleep_until, or neither");
  }
  return clock.now ? clock : system_clock();
}

}  // namespace calque
