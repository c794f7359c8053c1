#include "cpu/direct_painter.hpp"

#include <algorithm>

#include "plan/prefetch_line.hpp"

namespace calque::detail {

namespace {

Coverage coverage_of(const ImageData& image) {
  return image.known_opaque ? Coverage::opaque : Coverage::translucent;
}

/// Calls `visit(const Rect&)` for pieces of `area` that are at most this large.
template <class Visit>
void for_each_patch(const Rect& area, Size most, Visit visit) {
  for (int y = area.y; y < area.bottom(); y += most.height) {
    for (int x = area.x; x < area.right(); x += most.width) {
      visit(Rect{x, y, std::min(most.width, area.right() - x),
                 std::min(most.height, area.bottom() - y)});
    }
  }
}

/// Starts loading the texels under a patch. A turned row crosses the rows of a picture, which a
/// processor cannot foresee, and one too large for its caches would arrive a line at a time.
void prefetch_texels(const TexelMap& map, Size patch) {
  constexpr int block = band_height;
  const auto range = [&](const TexelPlane& plane, int x, int count) {
    const auto [least, most] = std::minmax(
        {TexelPlane::texel_of(plane.at(x, 0)), TexelPlane::texel_of(plane.at(x + block, 0)),
         TexelPlane::texel_of(plane.at(x, patch.height)),
         TexelPlane::texel_of(plane.at(x + block, patch.height))});
    return Span{std::max(least, 0), std::min(most, count - 1) + 1};
  };
  for (int x = 0; x < patch.width; x += block) {
    const Span columns = range(map.u, x, map.size.width);
    const Span rows = range(map.v, x, map.size.height);
    if (columns.empty() || rows.empty()) continue;
    // A picture that shrinks skips most of its texels.
    if (std::max(columns.right - columns.left, rows.right - rows.left) > 2 * block) return;
    for (int v = rows.left; v < rows.right; ++v) {
      for (int u = columns.left; u < columns.right; u += max_lanes)
        prefetch_line(map.texels.row(v) + u);
    }
  }
}

/// Makes spans count from the left of `area`.
void count_from(const Rect& area, std::span<Span> spans) {
  for (Span& span : spans.first(static_cast<std::size_t>(area.height))) {
    span = {span.left - area.x, span.right - area.x};
  }
}

}  // namespace

TurnedQuad::TurnedQuad(const Quad& quad, const Turn& turn, const DrawState& state,
                       const Rect& visible)
    : bounds(visible),
      edges(turn),
      map(map_turned(quad, turn, state.filter, state.clip)),
      brush{quad.tint, quad.flash, state.blend},
      coverage(coverage_of(*quad.image)) {}

void DirectPainter::put(Rows source, GridPoint corner, const Shape& shape, const Job& job) const {
  constexpr int least_width_for_runs = 96;
  const TargetRows target = job.frame.from(corner.x, corner.y);
  if (shape.spans != nullptr || !job.brush.is_plain()) {
    kernels_.paint(target, source, shape, job.coverage, job.brush);
  } else if (job.coverage == Coverage::translucent && shape.size.width >= least_width_for_runs) {
    kernels_.blit_runs(target, source, shape.size);
  } else {
    kernels_.blit(target, source, shape.size, job.coverage);
  }
}

void DirectPainter::fill(Pixel color, GridPoint corner, const Shape& shape, const Job& job) {
  color = modulate(color, job.brush.tint);
  if (job.brush.flash != 0) color = flashed(color, job.brush.flash);
  if (std::exchange(solid_color_, color) != color) solid_width_ = 0;
  if (shape.size.width > solid_width_) {
    std::fill(solid_.begin() + solid_width_, solid_.begin() + shape.size.width, color);
    solid_width_ = shape.size.width;
  }
  const Coverage coverage = alpha_of(color) == 255 ? Coverage::opaque : Coverage::translucent;
  put({solid_.data()}, corner, shape, {job.frame, {.blend = job.brush.blend}, coverage});
}

void DirectPainter::stretch_nearest(const TexelMap& map, const Rect& area, const Job& job) {
  // Whole rows at a time, as the target's memory is quickest in order.
  const int stride = (area.width + max_lanes - 1) / max_lanes * max_lanes;
  const int most_rows = std::min(patch_pixels / stride, band_height);
  const bool one_row_at_a_time = area.width > patch_pixels / 4;
  const auto row_at = [&](int y) { return map.texels.row(TexelPlane::texel_of(map.v.at(0, y))); };
  std::array<const Pixel*, band_height> rows;  // NOLINT(*-member-init): filled as far as it is read
  for (int y = 0, height = 0; y < area.height; y += height) {
    const GridPoint corner{area.x, area.y + y};
    if (one_row_at_a_time) {
      rows[0] = row_at(y);
      for (height = 1; y + height < area.height && row_at(y + height) == rows[0];) ++height;
      kernels_.scale_rows({patch_.data()}, area.width, std::span(rows).first(1), map);
      put({patch_.data()}, corner, {{area.width, height}}, job);
      continue;
    }
    height = std::min(most_rows, area.height - y);
    const auto used = std::span(rows).first(static_cast<std::size_t>(height));
    for (int i = y; const Pixel*& row : used) row = row_at(i++);
    const TargetRows patch{patch_.data(), stride};
    kernels_.scale_rows(job.overwrites() ? job.frame.from(corner.x, corner.y) : patch, area.width,
                        used, map);
    if (!job.overwrites()) put(patch, corner, {{area.width, height}}, job);
  }
}

/// The filter is separable: each row of the source is scaled across once, and then pairs of those
/// are mixed.
void DirectPainter::stretch_linear(const TexelMap& map, const Rect& area, const Job& job) {
  std::array<const Pixel*, Kernels::max_scaled_rows> rows;  // NOLINT(*-member-init): as above
  std::array<std::uint8_t, band_height> upper{};
  std::array<std::uint8_t, band_height> weights{};
  std::size_t count = 0;
  const auto bottom = std::int64_t{map.size.height - 1} * 256;
  // Going the way of the texels, a row is needed again only as one of the last two.
  const bool upwards = static_cast<std::int64_t>(map.v.per_y) < 0;
  for (int i = 0; i < area.height; ++i) {
    const int y = upwards ? area.height - 1 - i : i;
    const std::int64_t v =
        std::clamp<std::int64_t>(static_cast<std::int64_t>(map.v.at(0, y)) >> 24, 0, bottom);
    const Pixel* row = map.texels.row(static_cast<int>(v / 256));
    std::size_t index = count > 1 && rows[count - 2] == row ? count - 2 : count;
    if (count > 0 && rows[count - 1] == row) index = count - 1;
    if (index == count) rows[count++] = row;
    if (v % 256 != 0 && index + 1 == count) rows[count++] = row + map.texels.stride;
    upper[static_cast<std::size_t>(y)] = static_cast<std::uint8_t>(index);
    weights[static_cast<std::size_t>(y)] = static_cast<std::uint8_t>(v % 256);
  }

  const TargetRows scaled{scaled_.data(), patch_width};
  for_each_patch(area, {patch_width, band_height}, [&](const Rect& patch) {
    kernels_.scale_rows(scaled, patch.width, std::span(rows).first(count),
                        map.from(patch.x - area.x, 0));
    Job patch_job = job;
    if (job.coverage != Coverage::opaque && job.brush.blend != Blend::keep_inside) {
      const Coverage found = kernels_.classify(scaled, {patch.width, static_cast<int>(count)});
      if (found == Coverage::empty) return;
      if (found == Coverage::opaque) patch_job.coverage = found;
    }
    const TargetRows out = patch_job.overwrites() ? job.frame.from(patch.x, patch.y)
                                                  : TargetRows{patch_.data(), patch_width};
    kernels_.mix_rows(out, patch.size(), scaled, upper.data(), weights.data());
    if (!patch_job.overwrites()) put(out, {patch.x, patch.y}, {patch.size()}, patch_job);
  });
}

void DirectPainter::paint_upright(const Quad& quad, Filter filter, const Rect& area,
                                  const Job& job) {
  const Rect source = quad.source.rect();
  const Rows texels = rows_of(*quad.image).from(source.x, source.y);
  if (quad.flip == Flip::none && source.size() == quad.dest.size()) {
    return put(texels.from(area.x - quad.dest.x, area.y - quad.dest.y), {area.x, area.y},
               {area.size()}, job);
  }
  const int exact = exact_span(quad);
  for_each_patch(area, {exact, std::min(exact, band_height)}, [&](const Rect& part) {
    const TexelMap map = map_upright(quad, filter, {part.x, part.y});
    if (has_flip(quad.flip, Flip::diagonal)) {
      std::fill_n(spans_.begin(), part.height, Span{0, part.width});
      paint_spans(part, job, [&](TargetRows out, const Shape& shape, GridPoint corner) {
        kernels_.gather(out, shape, map.from(corner.x - part.x, corner.y - part.y));
      });
    } else if (map.filter == Filter::linear) {
      stretch_linear(map, part, job);
    } else {
      stretch_nearest(map, part, job);
    }
  });
}

/// Paints `spans_`, which count from the left of `area`. `sample(out, shape, corner)` writes the
/// pixels of a patch. Patches are narrow, so that a turned picture's rows stay in the cache.
template <class Sample>
void DirectPainter::paint_spans(const Rect& area, const Job& job, Sample sample) {
  const auto paint_patch = [&](GridPoint corner, const Shape& shape) {
    const TargetRows patch{patch_.data(), patch_width};
    sample(job.overwrites() ? job.frame.from(corner.x, corner.y) : patch, shape, corner);
    if (!job.overwrites()) put(patch, corner, shape, job);
  };
  if (area.width <= patch_width) return paint_patch({area.x, area.y}, {area.size(), spans_.data()});

  const auto spans = std::span(spans_).first(static_cast<std::size_t>(area.height));
  Span all{area.width, 0};
  for (const Span& span : spans) {
    if (!span.empty()) all = {std::min(all.left, span.left), std::max(all.right, span.right)};
  }
  std::array<Span, band_height> cut;
  for (int x = all.left; x < all.right; x += patch_width) {
    std::ranges::transform(spans, cut.begin(), [x](Span span) {
      return Span{std::max(span.left - x, 0), std::min(span.right - x, patch_width)};
    });
    paint_patch({area.x + x, area.y}, {{patch_width, area.height}, cut.data()});
  }
}

void DirectPainter::paint(const Quad& quad, const DrawState& state, const Rect& area,
                          TargetRows frame) {
  const Job job{frame, {quad.tint, quad.flash, state.blend}, coverage_of(*quad.image)};
  const Rect part = intersect(quad.dest, area);
  if (part.empty()) return;
  if (!quad.is_one_texel()) return paint_upright(quad, state.filter, part, job);
  fill(quad.image->row(quad.source.y)[quad.source.x], {part.x, part.y}, {part.size()}, job);
}

void DirectPainter::paint(const TurnedQuad& quad, const Rect& area, TargetRows frame) {
  const Rect part = intersect(quad.bounds, area);
  if (part.empty()) return;
  const Job job{frame, quad.brush, quad.coverage};
  kernels_.scan_turned(quad.edges, part, spans_.data());
  if (quad.map.size == Size{1, 1}) {
    return fill(*quad.map.texels.pixels, {part.x, part.y}, {part.size(), spans_.data()}, job);
  }
  constexpr std::int64_t most_cached_texels = 1 << 17;
  const bool is_large =
      std::int64_t{quad.map.size.width} * quad.map.size.height > most_cached_texels;
  paint_spans(part, job, [&](TargetRows out, const Shape& shape, GridPoint corner) {
    if (is_large) prefetch_texels(quad.map.from(corner.x + patch_width, corner.y), shape.size);
    kernels_.gather(out, shape, quad.map.from(corner.x, corner.y));
  });
}

void DirectPainter::paint(const FilledPath& path, const DrawState& state, const Rect& area,
                          TargetRows frame) {
  const Job job{frame, {state.tint, state.flash, state.blend}, Coverage::translucent};
  for (const Rect& rect : scanner_.scan(path, area))
    fill(path.color, {rect.x, rect.y}, {rect.size()}, job);
}

void DirectPainter::paint(const Triangle& triangle, const ImageData& image, const DrawState& state,
                          const Rect& area, TargetRows frame) {
  const Rect part = intersect(triangle.bounds, area);
  if (part.empty()) return;
  scan_triangle(triangle, part, spans_.data());
  count_from(part, spans_);

  const auto& [a, b, c] = triangle.corners;
  const bool one_color = a.color == b.color && a.color == c.color;
  const bool textured = image.size != Size{1, 1} || image.pixels[0] != opaque_white;
  const bool opaque = image.known_opaque && alpha_of(a.color & b.color & c.color) == 255;
  const Job job{frame,
                {one_color ? a.color : opaque_white, state.flash, state.blend},
                opaque ? Coverage::opaque : Coverage::translucent};
  if (one_color && !textured)
    return fill(opaque_white, {part.x, part.y}, {part.size(), spans_.data()}, job);

  const TexelMap map =
      textured ? map_triangle(triangle, image, state.filter, state.clip) : TexelMap{};
  const auto colors = one_color ? std::nullopt : std::optional(ColorPlanes(triangle, state.clip));
  paint_spans(part, job, [&](TargetRows out, const Shape& shape, GridPoint corner) {
    if (textured) kernels_.gather(out, shape, map.from(corner.x, corner.y));
    if (colors) kernels_.shade(out, shape, *colors, corner, textured);
  });
}

void DirectPainter::copy(const Quad& quad, Filter filter, TargetRows out) {
  Quad at_origin = quad;
  at_origin.dest = whole(quad.dest.size());
  paint_upright(at_origin, filter, at_origin.dest, {out, {}, Coverage::opaque});
  if (const Brush brush{quad.tint, quad.flash}; brush.recolors())
    kernels_.recolor(out, quad.dest.size(), brush);
}

}  // namespace calque::detail
