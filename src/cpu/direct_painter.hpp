#pragma once

#include <array>

#include "cpu/kernels.hpp"

namespace calque::detail {

/// A rotated quad, worked out once for all the bands that it touches.
struct TurnedQuad {
  TurnedQuad(const Quad& quad, const Turn& turn, const DrawState& state, const Rect& visible);

  Rect bounds;  ///< Within its clip.
  TurnedEdges edges;
  TexelMap map;
  Brush brush;
  Coverage coverage;
};

/// Paints pieces straight from their images, with nothing prepared or kept. It samples a patch that
/// fits the L1 cache, then tints and blends that onto the target.
///
/// `frame` starts at the frame's corner. `area` is what to paint: it lies within one band and the
/// piece's clip, and is at most `max_run` wide.
class DirectPainter {
 public:
  explicit DirectPainter(const Kernels& kernels) : kernels_(kernels) {}

  /// For a quad that is not turned.
  void paint(const Quad& quad, const DrawState& state, const Rect& area, TargetRows frame);
  void paint(const TurnedQuad& quad, const Rect& area, TargetRows frame);
  void paint(const FilledPath& path, const DrawState& state, const Rect& area, TargetRows frame);
  void paint(const Triangle& triangle, const ImageData& image, const DrawState& state,
             const Rect& area, TargetRows frame);

  /// Writes all of a quad that is not turned, with its tint and flash, and blends nothing.
  void copy(const Quad& quad, Filter filter, TargetRows out);

 private:
  static constexpr int patch_width = Kernels::max_gathered_width;
  static constexpr int patch_pixels = patch_width * band_height;

  /// A piece on its way to the target.
  struct Job {
    TargetRows frame;
    Brush brush;
    Coverage coverage;
    /// Whether its samples can go straight to the target.
    bool overwrites() const { return coverage == Coverage::opaque && brush.is_plain(); }
  };

  void paint_upright(const Quad& quad, Filter filter, const Rect& area, const Job& job);
  void stretch_nearest(const TexelMap& map, const Rect& area, const Job& job);
  void stretch_linear(const TexelMap& map, const Rect& area, const Job& job);
  template <class Sample>
  void paint_spans(const Rect& area, const Job& job, Sample sample);
  void fill(Pixel color, GridPoint corner, const Shape& shape, const Job& job);
  void put(Rows source, GridPoint corner, const Shape& shape, const Job& job) const;

  const Kernels& kernels_;
  PathScanner scanner_;
  std::array<Span, band_height> spans_{};
  Pixel solid_color_ = 0;
  int solid_width_ = 0;  // how much of `solid_` holds that colour
  alignas(64) std::array<Pixel, max_run> solid_{};
  alignas(64) std::array<Pixel, patch_pixels> patch_{};
  alignas(64) std::array<Pixel, std::size_t{patch_width} * Kernels::max_scaled_rows> scaled_{};
};

}  // namespace calque::detail
