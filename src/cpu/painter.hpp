#pragma once

#include <array>
#include <utility>

#include "cpu/piece_painter.hpp"
#include "cpu/schedule.hpp"
#include "cpu/tile_painter.hpp"

namespace calque::detail {

/// All that one thread needs to paint parts of frames. It shares nothing.
class Painter {
 public:
  explicit Painter(const Kernels& kernels) : kernels_(kernels) {}

  /// Paints every step on `part`, which lies within one band. `frame` starts at the frame's corner.
  void paint(const Schedule& schedule, const Rect& part, TargetRows frame);

  /// How many tiles of batches it drew since the last call.
  std::int64_t take_tile_count() { return std::exchange(tile_count_, 0); }

 private:
  void paint_run(const Schedule& schedule, const Rect& part, TargetRows frame);
  void clear_around(const Rect& hole, const Rect& part, TargetRows frame);

  alignas(64) std::array<Pixel, max_run> background_{};
  std::int64_t tile_count_ = 0;
  const Kernels& kernels_;
  DirectPainter direct_{kernels_};
  StampCache stamps_{kernels_, direct_};
  TilePainter tiles_{kernels_, stamps_};
  PiecePainter pieces_{kernels_, direct_, stamps_};
};

}  // namespace calque::detail
