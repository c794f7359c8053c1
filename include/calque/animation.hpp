#pragma once

#include <calque/detail/shared.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
#include <cstddef>
#include <span>
#include <vector>

namespace calque {

namespace detail {
struct AnimationData;
}

/// One picture of an Animation.
struct Pose {
  Image image = {};
  Rect source = {};  ///< In pixels. Empty means the whole image.
  double seconds = 0.1;
  int frame = 0;  ///< Which frame of its file this is, from 0. A SpriteSheet finds slices by it.
};

enum class Playback {
  loop,
  once,       ///< Then holds the last pose.
  ping_pong,  ///< There and back, without showing the end poses twice.
};

/// A sequence of poses for a sprite. It holds no clock: which pose shows is a function of the time
/// since it started, so many sprites share one Animation, and the game can ask about any moment.
/// Immutable, cheap to copy, and safe to share between threads.
///
///   const Animation attack = load_animations("hero.aseprite").at("attack");
///   sprites.set_sprite_animation(hero, attack, started);
///
///   if (attack.pose_index_at(now - started) == 2) strike();
///   if (attack.has_ended(now - started)) stand();
class Animation {
 public:
  /// An animation with no poses, which draws nothing.
  Animation() = default;
  explicit Animation(std::vector<Pose> poses, Playback playback = Playback::loop);

  std::span<const Pose> poses() const;
  Playback playback() const;
  /// Seconds from the start until it repeats or ends, at its speed.
  double duration() const;

  /// Returns the pose that a sprite shows this long after the start, or an empty one if there are
  /// no poses. It is valid while a copy of this animation lives.
  const Pose& pose_at(double seconds) const;
  /// Returns where that pose is in `poses()`, or 0 if there are none.
  std::size_t pose_index_at(double seconds) const;
  /// Whether one that plays `once` has shown its last pose in full. One that repeats never ends.
  bool has_ended(double seconds) const;
  /// Returns the indices of the poses that begin at or after `from` and before `to`, in order. Pass
  /// each update's start and end, and no pose is missed or reported twice, however short it is.
  std::vector<std::size_t> poses_begun(double from, double to) const;

  /// Returns the same poses, played `speed` times as fast as their own `seconds` say. At 0 the
  /// first pose stays. The poses are shared and not copied, so each sprite may have its own speed.
  Animation at_speed(double speed) const;
  double speed() const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::AnimationData> data_;
};

}  // namespace calque
