#pragma once

#include <calque/camera.hpp>
#include <calque/geometry.hpp>
#include <cstdint>
#include <optional>

namespace calque {

struct FollowerOptions {
  double zoom = 1;      ///< As `Camera::zoom`.
  Size dead_zone = {};  ///< World pixels at the view's centre in which the subject moves freely.
  /// Seconds in which the camera makes up 63% of its lag. With 0 it never lags.
  double smoothing = 0;
  /// The view stays inside this part of the world, or is centred on it where that is too small.
  std::optional<Box> bounds = {};
};

/// Keeps a camera on a moving subject without jitter: neither the subject nor the world ever steps
/// a pixel back and forth on the screen. A plain value.
class Follower {
 public:
  /// Starts at rest, centred on the subject. Make a new one to jump.
  explicit Follower(Point subject = {}, const FollowerOptions& options = {});

  const FollowerOptions& options() const { return options_; }
  /// Keeps the camera where it is.
  void set_options(const FollowerOptions& options);

  /// Call once in every update, with where the subject now is and the update's length.
  void update(Point subject, double seconds);

  /// Where to draw the subject, `alpha` of the way from the previous update to the last.
  Point subject(double alpha = 1) const;
  /// The camera for that moment and for a view of these screen pixels, such as `Frame::clip()`.
  Camera camera(const Rect& view, double alpha = 1) const;

 private:
  /// One axis after an update.
  struct Track {
    Coord subject;
    double lag = 0;          ///< How far the subject is ahead of the camera, in world pixels.
    std::int64_t pixel = 0;  ///< Where the camera is shown, in screen pixels from the origin.
  };

  Track advanced(const Track& from, Coord subject, int dead_zone, double seconds) const;
  std::int64_t pixel_between(const Track& from, const Track& to, Coord subject, double alpha) const;

  FollowerOptions options_;
  Track x_, y_, previous_x_, previous_y_;
};

}  // namespace calque
