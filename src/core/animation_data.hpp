#pragma once

#include <calque/animation.hpp>
#include <vector>

#include "core/access.hpp"
#include "core/timeline.hpp"

namespace calque::detail {

struct AnimationData : Counted {
  std::vector<Pose> poses;  ///< Never empty, and each with an explicit source.
  Playback playback = Playback::loop;
  Timeline timeline;  ///< For ping-pong, the way back follows the way there.

  const Pose& pose_at(Micros time) const {
    if (poses.size() == 1) return poses.front();
    const std::size_t step = timeline.step_at(time, playback != Playback::once);
    return poses[step < poses.size() ? step : 2 * (poses.size() - 1) - step];
  }
};

}  // namespace calque::detail
