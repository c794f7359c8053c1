#pragma once

#include <cstdint>
#include <vector>

namespace calque {

/// How a loop is keeping up. Rates and times cover its last 120 steps.
struct LoopStats {
  double frames_per_second = 0;
  double updates_per_second = 0;
  double frame_seconds = 0;  ///< The mean time from one frame to the next.
  double worst_frame_seconds = 0;
  double work_seconds = 0;  ///< The mean part of `frame_seconds` that was not spent asleep.
  std::vector<double> recent_frame_seconds = {};  ///< Each of those times, oldest first.

  // Since the loop began.
  std::int64_t frames = 0;  ///< Those that were painted.
  std::int64_t updates = 0;
  std::int64_t skipped_frames = 0;   ///< Deadlines that passed with no frame begun.
  std::int64_t skipped_updates = 0;  ///< Those given up after a stall.
};

}  // namespace calque
