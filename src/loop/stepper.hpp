#pragma once

#include <cstdint>

namespace calque::detail {

/// Turns the time between frames into whole updates. It counts time in updates.
class Stepper {
 public:
  static constexpr int max_catch_up = 5;

  struct Due {
    std::int64_t updates = 0;
    std::int64_t skipped = 0;
  };

  /// `elapsed` has passed since the last frame, where `usual` would with no delay.
  Due advance(double elapsed, double usual);

  /// How far the next update has come, from 0 to 1.
  double alpha() const;

 private:
  double without_jitter(double elapsed);

  double updates_owed_ = 1;  ///< The first frame shows an update.
  double drift_ = 0;         ///< Real time that was rounded away. Always less than one update.
  double mean_error_ = 0;    ///< The recent mean of that rounding.
};

}  // namespace calque::detail
