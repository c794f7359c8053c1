#pragma once

#include <array>
#include <calque/draw_options.hpp>
#include <cstdint>
#include <span>

#include "cpu/silhouette.hpp"
#include "cpu/surface.hpp"

namespace calque::detail {

/// A stamp in four bytes: where its pixels start in the stamp cache, with its Coverage in the low
/// bits, which alignment leaves free. 0 is an empty stamp.
using StampRef = std::uint32_t;

constexpr Coverage coverage_of(StampRef ref) { return static_cast<Coverage>(ref & 3); }
constexpr std::uint32_t offset_of(StampRef ref) { return ref & ~3U; }

/// What shows in one cell of several layers, with whatever is hidden or empty left out.
struct CellStack {
  static constexpr int max_layers = 16;

  int x = 0;      ///< From the start of the row.
  int width = 0;  ///< Of the part to paint.
  int skip = 0;   ///< Columns of the stamps to the left of that part.
  int stamp_width = 0;
  std::uint32_t count = 0;
  /// An opaque stamp or 0, then `count - 1` that go over it, then two zeros.
  std::array<StampRef, max_layers + 3> stamps;

  void clear() {
    count = 1;
    stamps[0] = 0;
  }
  void push(StampRef stamp) {
    const std::uint32_t at = coverage_of(stamp) == Coverage::opaque ? 0 : count;
    stamps[at] = stamp;
    count = at + (stamp != 0 ? 1 : 0);
  }
  /// Call after the last `push`. Returns how many stamps show.
  int finish() {
    stamps[count] = stamps[count + 1] = 0;
    return static_cast<int>(count) - (stamps[0] == 0 ? 1 : 0);
  }
};

/// A row of cells to paint.
struct CellRow {
  TargetRows target;
  Rows beneath;  ///< Shows through a stack with no opaque stamp. It may be the target.
  int height = 0;
  int skip = 0;  ///< Rows of the stamps above the part to paint.
  const Pixel* stamp_pixels = nullptr;
  std::span<const CellStack> cells;
};

/// The inner loops, compiled for one instruction set.
struct Kernels {
  /// Composes each cell's layers in registers, and stores its pixels once.
  void (*compose)(const CellRow& row);
  /// Draws `source` over `target`.
  void (*blit)(TargetRows target, Rows source, Size size, Coverage coverage);
  void (*blit_tinted)(TargetRows target, Rows source, Size size, Pixel tint);
  /// Draws `source` on `target` in any blend mode.
  void (*mix)(TargetRows target, Rows source, Size size, Blend mode);
  /// Every row of `target` gets source[columns[x] - columns[0]], for columns that rise by 0 or 1.
  void (*enlarge)(TargetRows target, const Pixel* source, const std::int32_t* columns, Size size);
  void (*tint)(Pixel* pixels, int count, Pixel tint);
  Coverage (*classify)(Rows source, Size size);
  /// A bit for each row of a band in which `stamp` has ink that `cover` lacks. The stamp starts
  /// `shift` pixels into that column of a Cover. With `hides`, its solid pixels then join it.
  std::uint32_t (*uncovered)(std::uint32_t* cover, int shift, Silhouette stamp, bool hides);
  /// A bit for each of 32 words that is not 0.
  std::uint32_t (*nonzero)(const std::uint32_t* words);
};

/// For the best instruction set that this processor has.
const Kernels& best_kernels();

}  // namespace calque::detail
