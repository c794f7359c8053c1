#pragma once

#include <array>

#include "cpu/lattice_painter.hpp"
#include "cpu/quad_painter.hpp"
#include "cpu/schedule.hpp"

namespace calque::detail {

/// All that one thread needs to paint parts of frames. It shares nothing and allocates nothing.
class Painter {
 public:
  explicit Painter(const Kernels& kernels) : kernels_(kernels) {}

  /// Paints every pass on `part`, which lies within one band. `frame` starts at the frame's corner.
  void paint(const Schedule& schedule, const Rect& part, TargetRows frame);

  /// How many tiles of lattices it drew since the last call.
  std::int64_t take_tile_count() { return std::exchange(tile_count_, 0); }

 private:
  void paint_run(const Schedule& schedule, const Rect& part, TargetRows frame);
  void clear_around(const Rect& hole, const Rect& part, TargetRows frame);

  alignas(64) std::array<Pixel, max_run> background_{};
  std::int64_t tile_count_ = 0;
  const Kernels& kernels_;
  Sampler sampler_{kernels_};
  StampCache stamps_{kernels_, sampler_};
  LatticePainter lattices_{kernels_, stamps_};
  QuadPainter quads_{kernels_, sampler_, stamps_};
};

}  // namespace calque::detail
