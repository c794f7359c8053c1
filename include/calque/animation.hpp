#pragma once

#include <calque/detail/shared.hpp>
#include <calque/geometry.hpp>
#include <calque/image.hpp>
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
};

enum class Playback {
  loop,
  once,       ///< Then holds the last pose.
  ping_pong,  ///< There and back, without showing the end poses twice.
};

/// An immutable sequence of poses for a sprite. It holds no state: which pose shows is a function
/// of the Frame's time. Cheap to copy, and safe to share between threads.
class Animation {
 public:
  /// An animation with no poses, which draws nothing.
  Animation() = default;
  explicit Animation(std::vector<Pose> poses, Playback playback = Playback::loop);

  std::span<const Pose> poses() const;
  Playback playback() const;
  /// Seconds from the start until it repeats or ends.
  double duration() const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::AnimationData> data_;
};

}  // namespace calque
