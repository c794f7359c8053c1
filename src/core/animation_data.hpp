#pragma once

#include <calque/animation.hpp>
#include <span>
#include <vector>

#include "core/access.hpp"
#include "core/timeline.hpp"

namespace calque::detail {

/// It is never edited once it is made, so `poses` may point into it or into `original`.
struct AnimationData : Counted {
  std::span<const Pose> poses;  ///< Never empty, and each with an explicit source.
  Playback playback = Playback::loop;
  double speed = 1;

  /// Set by `at_speed`: the animation that owns the poses and the timeline.
  Shared<AnimationData> original;
  std::vector<Pose> own_poses;
  Timeline own_timeline;

  /// At a speed of 1. For ping-pong, the steps of the way back follow those of the way there.
  const Timeline& timeline() const { return original ? original->own_timeline : own_timeline; }
  /// Converts a time since the start to a time on the timeline.
  Micros timeline_time(Micros time) const { return original ? scale_by_speed(time) : time; }
  Micros scale_by_speed(Micros time) const;
  bool repeats() const { return playback != Playback::once; }

  std::size_t pose_of_step(std::size_t step) const {
    return step < poses.size() ? step : 2 * (poses.size() - 1) - step;
  }
  std::size_t pose_index_at(Micros time) const {
    if (poses.size() == 1) return 0;
    return pose_of_step(timeline().step_at(timeline_time(time), repeats()));
  }
  const Pose& pose_at(Micros time) const { return poses[pose_index_at(time)]; }
};

}  // namespace calque::detail
