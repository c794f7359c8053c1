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
  double rotation = 0;  ///< As `Camera::rotation`.
};

/// Keeps a camera on a moving subject without jitter: neither the subject nor the world ever steps
/// a pixel back and forth on the screen. A plain value.
///
///     Follower follower(hero, {.zoom = 3, .smoothing = 0.2, .bounds = map.bounds()});
///     follower.update(hero, tick.dt);                          // in each update
///     frame.set_camera(follower.camera(frame.clip(), alpha));  // in each render
class Follower {
 public:
  /// Starts at rest, centred on the subject. Make a new one to jump.
  explicit Follower(Point subject = {}, const FollowerOptions& options = {});

  const FollowerOptions& options() const { return options_; }
  /// Keeps the camera where it is.
  void set_options(const FollowerOptions& options);

  /// Call once in every update, with where the subject now is and the update's length.
  void update(Point subject, double seconds);
  /// Jolts the view by up to `strength` world pixels, dying away over `seconds` of updates. A
  /// weaker shake does not cut a stronger one short. It is the same in every replay.
  void shake(double strength, double seconds);

  /// Where to draw the subject, `alpha` of the way from the previous update to the last.
  Point subject(double alpha = 1) const;
  /// The camera for that moment and for a view of these screen pixels, such as `Frame::clip()`.
  Camera camera(const Rect& view, double alpha = 1) const;
  /// The same before it is rounded to the screen's pixels, for `Gui::smooth_layer`.
  Camera exact_camera(const Rect& view, double alpha = 1) const;

 private:
  /// One axis after an update.
  struct Track {
    Coord subject;
    double lag = 0;          ///< How far the subject is ahead of the camera, in world pixels.
    std::int64_t pixel = 0;  ///< Where the camera is shown, in screen pixels from the origin.
  };

  struct Shake {
    double strength = 0;
    double seconds = 0;
    double elapsed = 0;

    double strength_now() const {
      return elapsed < seconds ? strength * (1 - elapsed / seconds) : 0;
    }
  };

  Point shake_offset() const;
  Track advanced(const Track& from, Coord subject, int dead_zone, double seconds) const;
  std::int64_t pixel_between(const Track& from, const Track& to, Coord subject, double alpha) const;

  FollowerOptions options_;
  Track x_, y_, previous_x_, previous_y_;
  Shake shake_;
  Point jolt_, previous_jolt_;  // how far the shake moves the view
};

}  // namespace calque
