#pragma once

#include <vector>

#include "gl/instance.hpp"
#include "gl/painter.hpp"

namespace calque::detail::gl {

/// The general path: it draws any quads, in as few calls as their order allows, and keeps nothing.
class QuadStream {
 public:
  QuadStream(Context& gl, Atlas& atlas, Painter& painter)
      : gl_(gl), atlas_(atlas), painter_(painter), buffer_(gl) {}

  void add(const Quad& quad, const DrawState& state);
  /// Draws what was added.
  void flush();
  /// Forgets what was added.
  void clear();

 private:
  /// What the quads of one draw call share.
  struct Batch {
    Rect clip;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    bool vast = false;  ///< They are too large to measure in steps, and come in whole pixels.

    friend bool operator==(const Batch&, const Batch&) = default;
  };

  bool overlaps_batch(const Rect& bounds) const;

  Context& gl_;
  Atlas& atlas_;
  Painter& painter_;
  InstanceBuffer buffer_;

  Batch batch_;
  bool turned_ = false;
  Rect touched_;
  std::vector<Instance> instances_;
  std::vector<Rect> bounds_;  // of each, when they need a backdrop
};

}  // namespace calque::detail::gl
