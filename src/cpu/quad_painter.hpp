#pragma once

#include <span>
#include <vector>

#include "cpu/cover.hpp"
#include "cpu/quad_list.hpp"
#include "cpu/stamp_cache.hpp"

namespace calque::detail {

/// Paints quads, on one thread. It first meets a crowd from the front to the back, and only then
/// paints it, so that the rows that others hide can be left out.
class QuadPainter {
 public:
  QuadPainter(const Kernels& kernels, Sampler& sampler, StampCache& stamps)
      : kernels_(kernels), sampler_(sampler), stamps_(stamps) {}

  /// Paints what some of a list's quads show in `part`, which lies within one band and is at most
  /// `max_run` wide. `frame` starts at the frame's corner.
  void paint(const QuadList& list, std::span<const Placement> quads, Rect part, TargetRows frame);

 private:
  /// A shortcut from a motif to its stamp, which it has if it is plain.
  struct Shortcut {
    std::uint64_t epoch = 0;
    std::uint32_t motif = 0;
    bool plain = false;
    bool traced = false;  ///< Whether the stamp has its silhouette.
    Size size;
    Stamp stamp;
  };
  /// A quad of a crowd that is not wholly hidden.
  struct Shown {
    const Placement* quad;
    std::uint32_t rows;  ///< A bit for each row of the part in which it shows.
  };
  static constexpr std::uint32_t all_rows = ~0U;
  static constexpr std::size_t shortcut_count = 2048;
  static constexpr std::size_t max_shown = 8192;

  /// Changes with the list, and when the stamps are dropped.
  std::uint64_t epoch(const QuadList& list) const { return list.serial() + stamps_.generation(); }
  const Shortcut& shortcut_to(const QuadList& list, std::uint32_t motif, bool with_silhouette);
  Shortcut find_shortcut(const QuadList& list, std::uint32_t motif, bool with_silhouette);
  std::span<const Shown> find_shown(const QuadList& list, std::span<const Placement> quads,
                                    Rect part);
  void paint_placed(const QuadList& list, const Placement& quad, const Rect& area);
  void paint_quad(const Quad& quad, const DrawState& state, const Rect& area);
  void paint_from_stamp(const Quad& quad, const DrawState& state, const Rect& visible);
  void paint_from_image(const Quad& quad, const DrawState& state, const Rect& visible);
  void draw(Rows source, const Rect& where, Coverage coverage, Blend blend);

  const Kernels& kernels_;
  Sampler& sampler_;
  StampCache& stamps_;
  std::vector<Shortcut> shortcuts_{shortcut_count};
  Cover cover_{kernels_};
  std::vector<Shown> shown_{max_shown};  // the front one first
  TargetRows frame_;
};

}  // namespace calque::detail
