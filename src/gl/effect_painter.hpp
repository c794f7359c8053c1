#pragma once

#include <map>
#include <vector>

#include "gl/call_list.hpp"
#include "plan/plan.hpp"

namespace calque::detail::gl {

/// Runs effects on the pictures of inner Frames, without those leaving the GPU. Each step of an
/// effect is one or more stages: a call of effect.frag from one picture of the atlas to another.
class EffectPainter {
 public:
  EffectPainter(Context& gl, Atlas& atlas, CallList& calls)
      : gl_(gl), atlas_(atlas), calls_(calls) {}

  void paint(const EffectPass& pass);
  /// Frees the room for results between stages, unless this frame needed it.
  void free_unused();

 private:
  /// Room for pictures of one size. Passes run one after another, so they all share it.
  struct Scratch {
    std::vector<Allocation> pictures;
    FrameNumber last_used = 0;
  };

  AtlasImage scratch_picture(Size size, std::size_t index);

  Context& gl_;
  Atlas& atlas_;
  CallList& calls_;
  std::map<std::pair<int, int>, Scratch> scratch_;  // by width and height
};

}  // namespace calque::detail::gl
