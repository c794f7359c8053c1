#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "cpu/silhouette.hpp"
#include "cpu/surface.hpp"
#include "cpu/texel_map.hpp"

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

/// The pixels of a rectangle that a kernel works on: all of them, or one span of each row.
struct Shape {
  Size size;
  const Span* spans = nullptr;  ///< From the rectangle's left edge. Some may be empty.

  Span row(int y) const { return spans != nullptr ? spans[y] : Span{0, size.width}; }
};

/// For pictures that are ready to be drawn as they are.
struct BlitKernels {
  /// Composes each cell's layers in registers, and stores its pixels once.
  void (*compose)(const CellRow& row);
  /// Draws `source` over `target`.
  void (*blit)(TargetRows target, Rows source, Size size, Coverage coverage);
  /// The same for a large picture: it skips the transparent runs, and copies the opaque ones.
  void (*blit_runs)(TargetRows target, Rows source, Size size);
  /// Every row of `target` gets source[columns[x] - columns[0]], for columns that rise by 0 or 1.
  /// It may read `max_lanes` pixels past those.
  void (*enlarge)(TargetRows target, const Pixel* source, const std::int32_t* columns, Size size);
  Coverage (*classify)(Rows source, Size size);
  /// Fills a Silhouette's ink and solid words. It may read 32 pixels past the end of a row.
  void (*trace)(Rows stamp, Size size, std::uint32_t* words);
  /// A bit for each row of a band in which `stamp` has ink that `cover` lacks. The stamp starts
  /// `shift` pixels into that column of a Cover. With `hides`, its solid pixels then join it.
  std::uint32_t (*uncovered)(std::uint32_t* cover, int shift, Silhouette stamp, bool hides);
  /// A bit for each of 32 words that is not 0.
  std::uint32_t (*nonzero)(const std::uint32_t* words);
};

/// For colours and blend modes.
struct BlendKernels {
  /// Draws `source` on `target` with any brush. Coverage::translucent is right for every source.
  void (*paint)(TargetRows target, Rows source, const Shape& shape, Coverage coverage,
                const Brush& brush);
  /// Applies a brush's tint and flash in place.
  void (*recolor)(TargetRows pixels, Size size, const Brush& brush);
  /// Writes a triangle's colours, or with `multiply` tints by them. `corner` is the device pixel at
  /// which `pixels` starts.
  void (*shade)(TargetRows pixels, const Shape& shape, const ColorPlanes& colors, GridPoint corner,
                bool multiply);
};

/// For reading pictures at other sizes and angles. Each map counts from the corner of `out`.
struct SampleKernels {
  /// `mix_rows` takes at most this many rows from `scale_rows`.
  static constexpr int max_scaled_rows = 2 * band_height;
  /// `gather` takes a shape that is at most this wide.
  static constexpr int max_gathered_width = 128;

  /// Fills a band's height of spans, from the top row of `area`. They count from its left.
  void (*scan_turned)(const TurnedEdges& edges, const Rect& area, Span* spans);
  /// With any map, and either filter.
  void (*gather)(TargetRows out, const Shape& shape, const TexelMap& map);
  /// For an upright map with no diagonal flip. Row i of `out` gets the source's row `rows[i]`,
  /// scaled across.
  void (*scale_rows)(TargetRows out, int width, std::span<const Pixel* const> rows,
                     const TexelMap& map);
  /// Row i of `out` goes `weights[i]` 256ths of the way from `upper[i]` to the row below that.
  void (*mix_rows)(TargetRows out, Size size, Rows scaled, const std::uint8_t* upper,
                   const std::uint8_t* weights);
};

BlitKernels best_blit_kernels();
BlendKernels best_blend_kernels();
SampleKernels best_sample_kernels();

/// The inner loops, for the best instruction set that this processor has.
struct Kernels : BlitKernels, BlendKernels, SampleKernels {
  Kernels()
      : BlitKernels(best_blit_kernels()),
        BlendKernels(best_blend_kernels()),
        SampleKernels(best_sample_kernels()) {}
};

}  // namespace calque::detail
