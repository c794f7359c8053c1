#pragma once

#include <array>
#include <calque/loop_stats.hpp>
#include <cstddef>

namespace calque::detail {

/// What a loop's statistics are made from.
class StepHistory {
 public:
  /// Closes the step that is under way: it took `seconds`, and was awake for `work_seconds`.
  void end_step(double seconds, double work_seconds);
  /// Forgets the step that is under way, whose length is unknown.
  void drop_step() { current_ = {}; }

  void count_update();
  void count_frame();
  void count_skipped_updates(std::int64_t count) { totals_.skipped_updates += count; }
  void count_skipped_frames(std::int64_t count) { totals_.skipped_frames += count; }

  std::int64_t updates() const { return totals_.updates; }
  LoopStats stats() const;

 private:
  struct Step {
    double seconds = 0;
    double work_seconds = 0;
    int updates = 0;
    int frames = 0;
  };

  Step current_;
  std::array<Step, 120> recent_;  ///< A ring.
  std::size_t steps_ = 0;
  LoopStats totals_;
};

}  // namespace calque::detail
