#include <algorithm>
#include <cmath>
#include <limits>

#include "core/animation_data.hpp"
#include "core/fail.hpp"
#include "core/image_data.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr std::uint64_t max_poses_begun = 1 << 20;

Micros time_since_start(double seconds) { return to_micros(seconds, "an animation's time"); }

}  // namespace

Micros AnimationData::scale_by_speed(Micros time) const {
  constexpr double longest = 0x1p62;
  return std::llround(std::clamp(static_cast<double>(time) * speed, -longest, longest));
}

Animation::Animation(std::vector<Pose> poses, Playback playback) {
  if (poses.empty()) return;
  AnimationData& data = data_.edit();
  for (Pose& pose : poses) {
    pose.source = checked_source(pose.image, pose.source);
    data.own_timeline.append(pose.seconds);
  }
  if (playback == Playback::ping_pong) {
    for (std::size_t i = poses.size() - 1; i > 1; --i)
      data.own_timeline.append(poses[i - 1].seconds);
  }
  data.own_poses = std::move(poses);
  data.poses = data.own_poses;
  data.playback = playback;
}

std::span<const Pose> Animation::poses() const {
  return data_ ? data_->poses : std::span<const Pose>();
}

Playback Animation::playback() const { return data_ ? data_->playback : Playback::loop; }

double Animation::duration() const {
  if (!data_) return 0;
  if (data_->speed == 0) return std::numeric_limits<double>::infinity();
  return static_cast<double>(data_->timeline().duration()) / 1e6 / data_->speed;
}

const Pose& Animation::pose_at(double seconds) const {
  static const Pose no_pose{.seconds = 0};
  const std::size_t index = pose_index_at(seconds);
  return data_ ? data_->poses[index] : no_pose;
}

std::size_t Animation::pose_index_at(double seconds) const {
  const Micros time = time_since_start(seconds);
  return data_ ? data_->pose_index_at(time) : 0;
}

bool Animation::has_ended(double seconds) const {
  const Micros time = time_since_start(seconds);
  if (!data_) return true;
  if (data_->repeats() || data_->speed == 0) return false;
  // Compared in the caller's time, so that it has ended at `duration()` whatever the rounding.
  return static_cast<double>(time) >= std::floor(duration() * 1e6 + 0.5);
}

std::vector<std::size_t> Animation::poses_begun(double from, double to) const {
  const Micros start = time_since_start(from);
  const Micros end = time_since_start(to);
  if (!data_ || end <= start) return {};

  const Timeline& timeline = data_->timeline();
  const auto steps_before = [&](Micros time) {
    // The first pose begins with the animation, even at a speed at which no time passes.
    const Micros on_timeline = time > 0 ? std::max<Micros>(data_->timeline_time(time), 1) : 0;
    return timeline.steps_started_before(on_timeline, data_->repeats());
  };
  const std::uint64_t first = steps_before(start);
  const std::uint64_t count = steps_before(end) - first;
  if (count > max_poses_begun) {
    fail(ErrorCode::limit, "over {} poses begin between {} and {} seconds", max_poses_begun, from,
         to);
  }
  std::vector<std::size_t> indices;
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto step = static_cast<std::size_t>((first + i) % timeline.step_count());
    indices.push_back(data_->pose_of_step(step));
  }
  return indices;
}

Animation Animation::at_speed(double speed) const {
  if (!std::isfinite(speed) || speed < 0) {
    fail(ErrorCode::invalid_argument, "an animation's speed is 0 or more, not {}", speed);
  }
  if (!data_ || speed == data_->speed) return *this;
  Animation result;
  AnimationData& data = result.data_.edit();
  data.original = data_->original ? data_->original : data_;
  data.poses = data_->poses;
  data.playback = data_->playback;
  data.speed = speed;
  return result;
}

double Animation::speed() const { return data_ ? data_->speed : 1; }

}  // namespace calque
