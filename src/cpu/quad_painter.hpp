#pragma once

#include <span>
#include <vector>

#include "cpu/cover.hpp"
#include "cpu/quad_list.hpp"
#include "cpu/stamp_cache.hpp"

namespace calque::detail {

/// Paints quads, on one thread. It first meets many quads from the front to the back, and only
/// then paints them, so that in a crowd the rows that others hide can be left out.
class QuadPainter {
 public:
  QuadPainter(const Kernels& kernels, Sampler& sampler, StampCache& stamps)
      : kernels_(kernels), sampler_(sampler), stamps_(stamps) {}

  /// Paints what some of a list's quads show in `part`, which lies within one band and is at most
  /// `max_run` wide. `frame` starts at the frame's corner.
  void paint(const QuadList& list, std::span<const Placement> quads, const Rect& part,
             TargetRows frame);

 private:
  /// A shortcut from a plain motif to its stamp.
  struct Shortcut {
    std::uint64_t epoch = 0;  ///< Changes with the list, and when the stamps are dropped.
    std::uint32_t motif = 0;
    Stamp stamp;
  };
  /// What one quad shows in the part.
  struct Piece {
    const Placement* placement;
    std::uint32_t source;  ///< Among the stamp cache's pixels.
    SmallRect where;       ///< From the part's corner.
    std::uint16_t stride;  ///< Of its stamp. 0 if its motif is not plain.
    Coverage coverage;
  };
  static constexpr std::size_t shortcut_count = 2048;
  static constexpr std::size_t max_pieces = 4096;

  Stamp find_stamp(const Motif& motif, bool with_silhouette);
  std::size_t find_pieces(const QuadList& list, std::span<const Placement> quads, const Rect& part);
  void paint_quad(const Quad& quad, const DrawState& state, const Rect& area);
  void paint_from_stamp(const Quad& quad, const DrawState& state, const Rect& visible);
  void paint_from_image(const Quad& quad, const DrawState& state, const Rect& visible);
  void draw(Rows source, const Rect& where, Coverage coverage, Blend blend);

  const Kernels& kernels_;
  Sampler& sampler_;
  StampCache& stamps_;
  std::vector<Shortcut> shortcuts_{shortcut_count};
  Cover cover_{kernels_};
  std::vector<Piece> pieces_{max_pieces};  // the front one first
  TargetRows frame_;
};

}  // namespace calque::detail
