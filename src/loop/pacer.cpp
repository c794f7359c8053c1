#include "loop/pacer.hpp"

#include <algorithm>
#include <cmath>

namespace calque::detail {

std::int64_t Pacer::wait(const Clock& clock, double period, bool after_vsync) {
  const double now = clock.now();
  const std::int64_t missed = advance(now, period);
  // A display's 60 Hz is never quite the clock's. When the swap returned about on time or late, it
  // did the waiting, and sleeping as well would in the end miss a refresh.
  if (after_vsync && now > deadline_ - period / 20) deadline_ = now;
  if (now < deadline_) clock.sleep_until(deadline_);
  return missed;
}

std::int64_t Pacer::wait_for_refreshes(const Clock& clock, double period,
                                       const WaitForRefresh& wait_for_refresh) {
  const double early_enough = period / 4;
  const double max_correction = period / 100;
  const std::int64_t missed = advance(clock.now(), period);
  do {
    wait_for_refresh();
  } while (clock.now() < deadline_ - early_enough);
  // Leaning towards the display locks on to one that is close to the cap, so that none of its
  // refreshes is left out.
  deadline_ += std::clamp(clock.now() - deadline_, -max_correction, max_correction);
  return missed;
}

std::int64_t Pacer::advance(double now, double period) {
  if (period == 0) {
    deadline_ = now;
    return 0;
  }
  deadline_ += period;
  // A frame that is a little late is made up for. Whole periods are given up.
  const double missed = std::max(0.0, std::floor((now - deadline_) / period));
  deadline_ += missed * period;
  return static_cast<std::int64_t>(missed);
}

}  // namespace calque::detail
