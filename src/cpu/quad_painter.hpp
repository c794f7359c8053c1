#pragma once

#include <span>

#include "cpu/schedule.hpp"
#include "cpu/stamp_cache.hpp"

namespace calque::detail {

/// Paints quads, on one thread.
class QuadPainter {
 public:
  QuadPainter(const Kernels& kernels, Sampler& sampler, StampCache& stamps)
      : kernels_(kernels), sampler_(sampler), stamps_(stamps) {}

  /// Paints what `quads[i]`, for each of `indices`, shows in `part`, which is at most `max_run`
  /// wide. `frame` starts at the frame's corner.
  void paint(std::span<const ScheduledQuad> quads, std::span<const std::uint32_t> indices,
             const Rect& part, TargetRows frame);

 private:
  void paint_from_stamp(const Quad& quad, const DrawState& state, const Rect& visible);
  void paint_from_image(const Quad& quad, const DrawState& state, const Rect& visible);
  void draw(Rows source, const Rect& where, Coverage coverage, Blend blend);

  const Kernels& kernels_;
  Sampler& sampler_;
  StampCache& stamps_;
  TargetRows frame_;
};

}  // namespace calque::detail
