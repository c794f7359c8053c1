#include "core/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"

namespace calque::detail {

Micros to_micros(double seconds, const char* what) {
  if (std::isnan(seconds)) fail(ErrorCode::invalid_argument, "{} is NaN", what);
  if (std::abs(seconds) > 1e12) {
    fail(ErrorCode::out_of_range, "{} of {} seconds is beyond 10^12", what, seconds);
  }
  return std::llround(seconds * 1e6);
}

void Timeline::append(double seconds) {
  const Micros length = to_micros(seconds, "an animation step");
  if (length < 0) fail(ErrorCode::invalid_argument, "an animation step lasts {} seconds", seconds);
  if (duration() > Micros{1} << 61) fail(ErrorCode::out_of_range, "an animation lasts too long");
  ends_.push_back(duration() + length);
}

std::uint64_t Timeline::steps_started_before(Micros time, bool looping) const {
  if (time <= 0) return 0;
  if (duration() == 0) return 1;
  const auto rounds = static_cast<std::uint64_t>(looping ? (time - 1) / duration() : 0);
  return rounds * ends_.size() + step_at(time, looping) + 1;
}

std::size_t Timeline::step_at(Micros time, bool looping) const {
  if (time <= 0 || duration() == 0) return 0;
  if (!looping && time > duration()) return ends_.size() - 1;
  const Micros moment = (time - 1) % duration();
  return static_cast<std::size_t>(std::ranges::upper_bound(ends_, moment) - ends_.begin());
}

}  // namespace calque::detail
