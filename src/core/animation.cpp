#include "core/animation_data.hpp"
#include "core/image_data.hpp"

namespace calque {

Animation::Animation(std::vector<Pose> poses, Playback playback) {
  if (poses.empty()) return;
  detail::AnimationData& data = data_.edit();
  for (Pose& pose : poses) {
    pose.source = detail::checked_source(pose.image, pose.source);
    data.timeline.append(pose.seconds);
  }
  if (playback == Playback::ping_pong) {
    for (std::size_t i = poses.size() - 1; i > 1; --i) data.timeline.append(poses[i - 1].seconds);
  }
  data.poses = std::move(poses);
  data.playback = playback;
}

std::span<const Pose> Animation::poses() const {
  return data_ ? std::span(data_->poses) : std::span<const Pose>();
}

Playback Animation::playback() const { return data_ ? data_->playback : Playback::loop; }

double Animation::duration() const {
  return data_ ? static_cast<double>(data_->timeline.duration()) / 1e6 : 0;
}

}  // namespace calque
