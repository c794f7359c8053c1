#include "loop/stepper.hpp"

#include <algorithm>
#include <cmath>

namespace calque::detail {

namespace {

constexpr double max_jitter = 0.25;
constexpr double max_mean_error = 0.02;
/// The clock is read in whole microseconds, so an update may seem this much short of due.
constexpr double clock_slack = 1e-3;

}  // namespace

Stepper::Due Stepper::advance(double elapsed, double usual) {
  updates_owed_ += without_jitter(elapsed);
  const double due = std::floor(updates_owed_ + clock_slack);
  updates_owed_ -= due;
  const double updates = std::min(due, std::max<double>(max_catch_up, std::ceil(usual) + 1));
  return {static_cast<std::int64_t>(updates), static_cast<std::int64_t>(due - updates)};
}

double Stepper::alpha() const { return std::clamp(updates_owed_, 0.0, 1.0); }

// Frames that come at the rate of updates, give or take some jitter, would run none and then two
// whenever they fall near a boundary. So while the rates match on average, each frame counts as a
// whole number of updates, and the difference is settled once it adds up to one.
double Stepper::without_jitter(double elapsed) {
  const double whole = std::round(elapsed);
  const double error = elapsed - whole;
  const bool near_whole = whole >= 1 && std::abs(error) < max_jitter;
  if (near_whole) mean_error_ += (error - mean_error_) / 16;
  if (!near_whole || std::abs(mean_error_) > max_mean_error) {
    const double repaid = std::max(drift_, -elapsed);  // Time never runs backwards.
    drift_ -= repaid;
    return elapsed + repaid;
  }

  drift_ += error;
  const double settled = std::trunc(drift_);
  drift_ -= settled;
  return whole + settled;
}

}  // namespace calque::detail
