#include "loop/step_history.hpp"

#include <algorithm>

namespace calque::detail {

void StepHistory::end_step(double seconds, double work_seconds) {
  recent_[steps_++ % recent_.size()] = {seconds, work_seconds, current_.updates, current_.frames};
  current_ = {};
}

void StepHistory::count_update() {
  ++current_.updates;
  ++totals_.updates;
}

void StepHistory::count_frame() {
  ++current_.frames;
  ++totals_.frames;
}

LoopStats StepHistory::stats() const {
  LoopStats stats = totals_;
  const std::size_t count = std::min(steps_, recent_.size());
  Step sum;
  for (std::size_t i = steps_ - count; i < steps_; ++i) {
    const Step& step = recent_[i % recent_.size()];
    sum = {sum.seconds + step.seconds, sum.work_seconds + step.work_seconds,
           sum.updates + step.updates, sum.frames + step.frames};
    stats.recent_frame_seconds.push_back(step.seconds);
    stats.worst_frame_seconds = std::max(stats.worst_frame_seconds, step.seconds);
  }
  if (sum.seconds > 0) {
    stats.frames_per_second = sum.frames / sum.seconds;
    stats.updates_per_second = sum.updates / sum.seconds;
    stats.frame_seconds = sum.seconds / static_cast<double>(count);
    stats.work_seconds = sum.work_seconds / static_cast<double>(count);
  }
  return stats;
}

}  // namespace calque::detail
