#include "text/color_glyph.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_COLOR_H
#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/rects.hpp"
#include "plan/blend.hpp"
#include "text/gradient.hpp"

namespace calque::detail {

namespace {

constexpr unsigned foreground_entry = 0xFFFF;
// A broken font's tree may be circular, or vast. Past these, the rest of a glyph is left out.
constexpr int max_paint_depth = 64;
constexpr std::int64_t max_paint_work = 1 << 27;  ///< In pixels.
constexpr std::int64_t work_of_a_node = 1 << 11;

/// The first byte of a paint. Where the next number is missing here, it is the same paint with
/// more fields at its end for a variable font, which are not read.
enum class PaintKind : std::uint8_t {
  layers = 1,
  solid = 2,
  linear_gradient = 4,
  radial_gradient = 6,
  sweep_gradient = 8,
  outline = 10,
  color_glyph = 11,
  matrix = 12,
  translate = 14,
  scale = 16,
  scale_about = 18,
  scale_evenly = 20,
  scale_evenly_about = 22,
  rotate = 24,
  rotate_about = 26,
  skew = 28,
  skew_about = 30,
  composite = 32,
};

PaintKind kind_of_paint(std::uint32_t format) {
  const auto kind = static_cast<PaintKind>(format);
  const bool may_vary = kind != PaintKind::layers && kind != PaintKind::color_glyph;
  return may_vary ? static_cast<PaintKind>(format & ~1U) : kind;
}

/// The table counts angles in half turns.
double take_radians(ColrReader& from) { return from.fraction() * std::numbers::pi; }
FontPoint take_point(ColrReader& from) { return {from.units(), from.units()}; }

struct FontTransform {
  double xx = 1, xy = 0, dx = 0;
  double yx = 0, yy = 1, dy = 0;

  FontPoint operator()(FontPoint p) const {
    return {xx * p.x + xy * p.y + dx, yx * p.x + yy * p.y + dy};
  }
  /// `inner` applies first.
  FontTransform after(const FontTransform& inner) const {
    const FontPoint origin = (*this)({inner.dx, inner.dy});
    return {xx * inner.xx + xy * inner.yx, xx * inner.xy + xy * inner.yy, origin.x,
            yx * inner.xx + yy * inner.yx, yx * inner.xy + yy * inner.yy, origin.y};
  }
  FontTransform about(FontPoint center) const {
    const FontPoint moved = (*this)(center);
    return {xx, xy, center.x - moved.x, yx, yy, center.y - moved.y};
  }
  FontTransform inverse() const {
    const double scale = 1 / (xx * yy - xy * yx);
    const FontTransform turn{yy * scale, -xy * scale, 0, -yx * scale, xx * scale, 0};
    return turn.after({.dx = -dx, .dy = -dy});
  }
};

/// Without its centre, which comes next where there is one.
FontTransform take_transform(PaintKind kind, ColrReader& paint) {
  switch (kind) {
    case PaintKind::matrix: {
      ColrReader matrix = paint.follow(3);
      FontTransform m;
      for (double* field : {&m.xx, &m.yx, &m.xy, &m.yy, &m.dx, &m.dy}) *field = matrix.fixed();
      return m;
    }
    case PaintKind::translate:
      return {.dx = paint.units(), .dy = paint.units()};
    case PaintKind::scale:
    case PaintKind::scale_about:
      return {.xx = paint.fraction(), .yy = paint.fraction()};
    case PaintKind::scale_evenly:
    case PaintKind::scale_evenly_about: {
      const double scale = paint.fraction();
      return {.xx = scale, .yy = scale};
    }
    case PaintKind::rotate:
    case PaintKind::rotate_about: {
      const double angle = take_radians(paint);
      return {std::cos(angle), -std::sin(angle), 0, std::sin(angle), std::cos(angle), 0};
    }
    default:  // a skew
      return {.xy = -std::tan(take_radians(paint)), .yx = std::tan(take_radians(paint))};
  }
}

bool has_center(PaintKind kind) {
  return kind == PaintKind::scale_about || kind == PaintKind::scale_evenly_about ||
         kind == PaintKind::rotate_about || kind == PaintKind::skew_about;
}

/// The four modes that mix hue, saturation and luminosity are drawn as plain layers.
Pixel composite(std::uint32_t mode, Pixel source, Pixel backdrop) {
  const std::uint32_t a = alpha_of(source);
  const std::uint32_t b = alpha_of(backdrop);
  const auto mix = [&](std::uint32_t of_source, std::uint32_t of_backdrop) {
    return blend(Blend::add, modulate(source, white_with_alpha(of_source)),
                 modulate(backdrop, white_with_alpha(of_backdrop)));
  };
  // clang-format off
  switch (mode) {
    case FT_COLR_COMPOSITE_CLEAR:       return 0;
    case FT_COLR_COMPOSITE_SRC:         return source;
    case FT_COLR_COMPOSITE_DEST:        return backdrop;
    case FT_COLR_COMPOSITE_DEST_OVER:   return mix(255 - b, 255);
    case FT_COLR_COMPOSITE_SRC_IN:      return mix(b, 0);
    case FT_COLR_COMPOSITE_DEST_IN:     return mix(0, a);
    case FT_COLR_COMPOSITE_SRC_OUT:     return mix(255 - b, 0);
    case FT_COLR_COMPOSITE_DEST_OUT:    return mix(0, 255 - a);
    case FT_COLR_COMPOSITE_SRC_ATOP:    return mix(b, 255 - a);
    case FT_COLR_COMPOSITE_DEST_ATOP:   return mix(255 - b, a);
    case FT_COLR_COMPOSITE_XOR:         return mix(255 - b, 255 - a);
    case FT_COLR_COMPOSITE_PLUS:        return mix(255, 255);
    case FT_COLR_COMPOSITE_SCREEN:      return blend(Blend::screen, source, backdrop);
    case FT_COLR_COMPOSITE_OVERLAY:     return blend(Blend::overlay, source, backdrop);
    case FT_COLR_COMPOSITE_DARKEN:      return blend(Blend::darken, source, backdrop);
    case FT_COLR_COMPOSITE_LIGHTEN:     return blend(Blend::lighten, source, backdrop);
    case FT_COLR_COMPOSITE_COLOR_DODGE: return blend(Blend::color_dodge, source, backdrop);
    case FT_COLR_COMPOSITE_COLOR_BURN:  return blend(Blend::color_burn, source, backdrop);
    case FT_COLR_COMPOSITE_HARD_LIGHT:  return blend(Blend::hard_light, source, backdrop);
    case FT_COLR_COMPOSITE_SOFT_LIGHT:  return blend(Blend::soft_light, source, backdrop);
    case FT_COLR_COMPOSITE_DIFFERENCE:  return blend(Blend::difference, source, backdrop);
    case FT_COLR_COMPOSITE_EXCLUSION:   return blend(Blend::exclusion, source, backdrop);
    case FT_COLR_COMPOSITE_MULTIPLY:    return blend(Blend::multiply, source, backdrop);
    default:                            return drawn_over(source, backdrop);
  }
  // clang-format on
}

template <class Visit>
void for_each_pixel(const Rect& area, Visit visit) {
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) visit(x, y);
  }
}

Pixel pixel_or_clear(const GlyphBitmap& bitmap, int x, int y) {
  return bitmap.area.contains({x, y}) ? bitmap.at(x, y) : 0;
}

/// Each node gives a bitmap that is no larger than its ink.
class ColorGlyphPainter {
 public:
  ColorGlyphPainter(FT_Face face, const ColrTable& table, const ColorGlyphOptions& options)
      : face_(face), table_(table), options_(options) {
    FT_Palette_Data data;
    FT_Color* colors = nullptr;
    if (FT_Palette_Data_Get(face, &data) == 0 && FT_Palette_Select(face, 0, &colors) == 0) {
      palette_ = {colors, data.num_palette_entries};
    }
  }

  PaintedGlyph paint(unsigned index) {
    const double scale = options_.size / std::max<int>(1, face_->units_per_EM);
    const int extent = std::min(4 * static_cast<int>(options_.size + 1), max_glyph_side / 2);
    GlyphBitmap bitmap =
        paint_glyph(index, {{scale, scale * options_.slant, options_.shift, 0, -scale, 0},
                            {-extent, -extent, 2 * extent, 2 * extent}});
    return {std::move(bitmap), true, uses_foreground_};
  }

 private:
  /// What a node inherits from those above it.
  struct Context {
    FontTransform to_pixels;
    Rect clip;
    int depth = 0;

    Context within(const Rect& area) const { return {to_pixels, area, depth}; }
  };

  /// Empty once the work is spent.
  GlyphBitmap new_bitmap(const Rect& where) {
    work_ += area(where) + work_of_a_node;
    return GlyphBitmap(work_ <= max_paint_work ? where : Rect{});
  }

  Pixel color_of(unsigned palette_entry, double alpha) {
    Color color{0, 0, 0, 0};
    if (palette_entry == foreground_entry) {
      uses_foreground_ = true;
      color = options_.foreground;
    } else if (palette_entry < palette_.size()) {
      const FT_Color& entry = palette_[palette_entry];
      color = {entry.red, entry.green, entry.blue, entry.alpha};
    }
    color.a = static_cast<std::uint8_t>(std::lround(color.a * std::clamp(alpha, 0.0, 1.0)));
    return premultiply(color);
  }

  Pixel take_color(ColrReader& from) {
    const unsigned palette_entry = from.number(2);
    return color_of(palette_entry, from.fraction());
  }

  GlyphBitmap paint_glyph(unsigned index, const Context& context) {
    if (const auto root = table_.root_paint(index)) return paint_node(*root, context);
    GlyphBitmap stack({});
    for (const ColrTable::Layer& layer : table_.layers(index)) {
      if (work_ > max_paint_work) break;
      GlyphBitmap ink = mask_of(layer.outline, context);
      const Pixel color = color_of(layer.palette_entry, 1);
      for (Pixel& pixel : ink.pixels) pixel = modulate(color, pixel);
      add_layer(stack, ink);
    }
    return stack;
  }

  GlyphBitmap paint_node(ColrReader paint, Context context) {
    work_ += work_of_a_node;
    if (++context.depth > max_paint_depth || work_ > max_paint_work || context.clip.empty()) {
      return GlyphBitmap({});
    }
    const std::uint32_t format = paint.number(1);
    const PaintKind kind = kind_of_paint(format);
    if (kind >= PaintKind::matrix && kind <= PaintKind::skew_about) {
      const ColrReader child = paint.follow(3);
      FontTransform transform = take_transform(kind, paint);
      if (has_center(kind)) transform = transform.about(take_point(paint));
      context.to_pixels = context.to_pixels.after(transform);
      return paint_node(child, context);
    }
    switch (kind) {
      case PaintKind::layers:
        return paint_layers(paint, context);
      case PaintKind::solid:
        return paint_solid(take_color(paint), context);
      case PaintKind::linear_gradient:
      case PaintKind::radial_gradient:
      case PaintKind::sweep_gradient:
        return paint_gradient(format, paint, context);
      case PaintKind::outline:
        return paint_outline(paint, context);
      case PaintKind::color_glyph:
        return paint_glyph(paint.number(2), context);
      case PaintKind::composite:
        return paint_composite(paint, context);
      default:
        return GlyphBitmap({});
    }
  }

  GlyphBitmap paint_layers(ColrReader paint, const Context& context) {
    const std::uint64_t count = paint.number(1);
    const std::uint64_t first = paint.number(4);
    GlyphBitmap stack({});
    for (std::uint64_t i = first; i < first + count; ++i) {
      add_layer(stack, paint_node(table_.listed_paint(i), context));
    }
    return stack;
  }

  void add_layer(GlyphBitmap& stack, const GlyphBitmap& layer) {
    if (layer.area.empty()) return;
    if (!encloses(stack.area, layer.area)) {
      GlyphBitmap larger = new_bitmap(unite(stack.area, layer.area));
      if (larger.area.empty()) return;
      for_each_pixel(stack.area, [&](int x, int y) { larger.at(x, y) = stack.at(x, y); });
      stack = std::move(larger);
    }
    for_each_pixel(layer.area, [&](int x, int y) {
      stack.at(x, y) = drawn_over(layer.at(x, y), stack.at(x, y));
    });
  }

  GlyphBitmap paint_outline(ColrReader paint, const Context& context) {
    const ColrReader child = paint.follow(3);
    const GlyphBitmap mask = mask_of(paint.number(2), context);
    GlyphBitmap fill = paint_node(child, context.within(mask.area));
    for_each_pixel(fill.area,
                   [&](int x, int y) { fill.at(x, y) = modulate(fill.at(x, y), mask.at(x, y)); });
    return fill;
  }

  GlyphBitmap paint_composite(ColrReader paint, const Context& context) {
    const ColrReader source_paint = paint.follow(3);
    const std::uint32_t mode = paint.number(1);
    const GlyphBitmap backdrop = paint_node(paint.follow(3), context);
    // Here the source shows only on the backdrop, and is often a fill that has no edge of its own.
    const bool on_backdrop = mode == FT_COLR_COMPOSITE_SRC_IN || mode == FT_COLR_COMPOSITE_SRC_ATOP;
    const GlyphBitmap source =
        paint_node(source_paint, on_backdrop ? context.within(backdrop.area) : context);
    const bool under_source = mode == FT_COLR_COMPOSITE_DEST_IN;
    GlyphBitmap result = new_bitmap(under_source ? intersect(source.area, backdrop.area)
                                                 : unite(source.area, backdrop.area));
    for_each_pixel(result.area, [&](int x, int y) {
      result.at(x, y) =
          composite(mode, pixel_or_clear(source, x, y), pixel_or_clear(backdrop, x, y));
    });
    return result;
  }

  GlyphBitmap paint_solid(Pixel color, const Context& context) {
    GlyphBitmap fill = new_bitmap(context.clip);
    std::ranges::fill(fill.pixels, color);
    return fill;
  }

  GlyphBitmap paint_gradient(std::uint32_t format, ColrReader paint, const Context& context) {
    const ColorRamp ramp = ramp_of(paint.follow(3), format % 2 != 0);
    GlyphBitmap fill = new_bitmap(context.clip);
    const FontTransform to_font = context.to_pixels.inverse();
    const auto spread = [&](const auto& gradient) {
      for_each_pixel(fill.area, [&](int x, int y) {
        fill.at(x, y) = ramp.at(gradient.position_of(to_font({x + 0.5, y + 0.5})));
      });
    };
    const auto take_radius = [&] { return static_cast<double>(paint.number(2)); };
    // The table stores a sweep's angles less half a turn.
    const auto take_angle = [&] { return take_radians(paint) + std::numbers::pi; };
    if (const PaintKind kind = kind_of_paint(format); kind == PaintKind::linear_gradient) {
      spread(LinearGradient{take_point(paint), take_point(paint), take_point(paint)});
    } else if (kind == PaintKind::radial_gradient) {
      spread(RadialGradient{take_point(paint), take_radius(), take_point(paint), take_radius()});
    } else {
      spread(SweepGradient{take_point(paint), take_angle(), take_angle()});
    }
    return fill;
  }

  ColorRamp ramp_of(ColrReader line, bool variable) {
    const std::uint32_t extend = line.number(1);
    std::vector<ColorRamp::Stop> stops(line.number(2));
    for (ColorRamp::Stop& stop : stops) {
      stop = {line.fraction(), take_color(line)};
      if (variable) line.skip(4);
    }
    constexpr std::int64_t work_of_a_stop = 16;
    work_ += std::ssize(stops) * work_of_a_stop;
    const bool known = extend <= static_cast<std::uint32_t>(ColorRamp::Extend::reflect);
    return {std::move(stops), static_cast<ColorRamp::Extend>(known ? extend : 0)};
  }

  /// An outline in white.
  GlyphBitmap mask_of(unsigned index, const Context& context) {
    if (FT_Load_Glyph(face_, index, FT_LOAD_NO_SCALE) != 0) return new_bitmap({});
    FT_Outline& outline = face_->glyph->outline;
    const auto subpixels = [](double pixels) {
      constexpr double limit = 4 * max_glyph_side;
      const double bounded = std::isnan(pixels) ? 0 : std::clamp(pixels, -limit, limit);
      return static_cast<FT_Pos>(std::lround(bounded * subpixels_per_pixel));
    };
    for (FT_Vector& point : std::span(outline.points, static_cast<std::size_t>(outline.n_points))) {
      const FontPoint moved =
          context.to_pixels({static_cast<double>(point.x), static_cast<double>(point.y)});
      point = {subpixels(moved.x), subpixels(-moved.y)};  // FreeType's y grows upwards
    }
    FT_BBox box;
    FT_Outline_Get_CBox(&outline, &box);
    const auto down = [](FT_Pos at) {
      return static_cast<int>(floor_div(at, subpixels_per_pixel));
    };
    const int left = down(box.xMin);
    const int top = down(-box.yMax);
    GlyphBitmap mask = new_bitmap(
        intersect(context.clip, {left, top, -down(-box.xMax) - left, -down(box.yMin) - top}));
    if (mask.area.empty()) return mask;

    std::vector<unsigned char> coverage(mask.pixels.size());
    FT_Bitmap target{};
    target.rows = static_cast<unsigned>(mask.area.height);
    target.width = static_cast<unsigned>(mask.area.width);
    target.pitch = mask.area.width;
    target.buffer = coverage.data();
    target.num_grays = 256;
    target.pixel_mode = FT_PIXEL_MODE_GRAY;
    FT_Outline_Translate(&outline, subpixels(-mask.area.x), subpixels(mask.area.bottom()));
    FT_Outline_Get_Bitmap(face_->glyph->library, &outline, &target);
    std::ranges::transform(coverage, mask.pixels.begin(), [&](unsigned level) {
      return white_with_alpha(options_.crisp ? level / 128 * 255 : level);
    });
    return mask;
  }

  FT_Face face_;
  const ColrTable& table_;
  ColorGlyphOptions options_;
  std::span<const FT_Color> palette_;
  std::int64_t work_ = 0;
  bool uses_foreground_ = false;
};

}  // namespace

PaintedGlyph paint_color_glyph(FT_Face face, const ColrTable& table, unsigned index,
                               const ColorGlyphOptions& options) {
  return ColorGlyphPainter(face, table, options).paint(index);
}

}  // namespace calque::detail
