// Tints, flashes, vertex colours and blend modes, all applied in registers.
#include "cpu/kernels.hpp"
#include "plan/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/blend_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace calque::detail::HWY_NAMESPACE {
namespace {

// The W3C's modes, one channel at a time. They use floats for the sake of division and square
// roots. Every number is whole and below 2^24, so nothing is rounded but where it says so.

using WidestFloats = hn::Rebind<float, Widest>;
using Floats = hn::Vec<WidestFloats>;

HWY_INLINE Floats number(float value) { return hn::Set(WidestFloats(), value); }
HWY_INLINE Floats twice(Floats value) { return value + value; }
HWY_INLINE Floats truncated(Floats value) {
  return hn::ConvertTo(WidestFloats(), hn::ConvertTo(WidestInts(), value));
}
/// Rounded down. A divisor of 0 counts as 1.
HWY_INLINE Floats quotient(Floats above, Floats below) {
  return truncated(above / hn::Max(below, number(1)));
}

HWY_INLINE Floats channel_at(Pixels pixels, int shift) {
  const Pixels bits = hn::And(hn::ShiftRightSame(pixels, shift), hn::Set(Widest(), 255));
  return hn::ConvertTo(WidestFloats(), hn::BitCast(WidestInts(), bits));
}

HWY_INLINE Floats hard_light(Floats s, Floats sa, Floats d, Floats da) {
  return hn::IfThenElse(twice(s) < sa, twice(s) * d, sa * da - twice(da - d) * (sa - s));
}

HWY_INLINE Floats soft_light(Floats s, Floats sa, Floats d, Floats da) {
  const Floats darkened = quotient((sa - twice(s)) * d * (da - d), da);
  const Floats cubic = ((number(16) * d - number(12) * da) * d + number(4) * da * da) * d;
  const Floats lifted =
      hn::IfThenElse(number(4) * d <= da, quotient(cubic, da * da), truncated(hn::Sqrt(d * da)));
  return hn::IfThenElse(twice(s) <= sa, d * sa - darkened, d * sa + (twice(s) - sa) * (lifted - d));
}

/// The colour where source and destination overlap, out of 255 * 255.
HWY_INLINE Floats overlap(Blend mode, Floats s, Floats sa, Floats d, Floats da) {
  const Floats both = sa * da;
  switch (mode) {
    case Blend::overlay:
      return hard_light(d, da, s, sa);
    case Blend::hard_light:
      return hard_light(s, sa, d, da);
    case Blend::darken:
      return hn::Min(s * da, d * sa);
    case Blend::lighten:
      return hn::Max(s * da, d * sa);
    case Blend::color_dodge:
      return hn::IfThenZeroElse(
          d == number(0),
          hn::IfThenElse(s >= sa, both, hn::Min(both, quotient(d * sa * sa, sa - s))));
    case Blend::color_burn:
      return hn::IfThenElse(
          d >= da, both,
          hn::IfThenZeroElse(s == number(0),
                             both - hn::Min(both, quotient((da - d) * sa * sa, s))));
    case Blend::soft_light:
      return soft_light(s, sa, d, da);
    case Blend::difference:
      return hn::Abs(s * da - d * sa);
    default:  // exclusion
      return s * da + d * sa - twice(s) * d;
  }
}

HWY_NOINLINE Pixels blend_by_channel(Blend mode, Pixels top, Pixels bottom) {
  const Floats sa = channel_at(top, 24);
  const Floats da = channel_at(bottom, 24);
  const Floats top_gap = number(255) - sa;
  const Floats bottom_gap = number(255) - da;
  const auto over_255 = [](Floats value) HWY_ATTR {
    return hn::ConvertTo(WidestInts(), (value + number(127.5F)) * number(1.0F / 255));
  };
  const Ints alpha = over_255(sa * number(255) + da * top_gap);
  Ints result = hn::ShiftLeft<24>(alpha);
#pragma GCC unroll 3
  for (int shift = 0; shift < 24; shift += 8) {
    const Floats s = channel_at(top, shift);
    const Floats d = channel_at(bottom, shift);
    const Ints channel = over_255(s * bottom_gap + d * top_gap + overlap(mode, s, sa, d, da));
    result = hn::Or(result, hn::ShiftLeftSame(hn::Min(channel, alpha), shift));
  }
  return hn::BitCast(Widest(), result);
}

HWY_INLINE Pixels recolored(Pixels pixels, const Brush& brush) {
  const Widest d;
  if (brush.tint != opaque_white) pixels = scale(d, pixels, hn::Set(d, brush.tint));
  if (brush.flash != 0) {
    pixels = hn::Add(scale_by_alpha(d, pixels, hn::Set(d, ~brush.flash)),
                     scale_by_alpha(d, hn::Set(d, brush.flash), pixels));
  }
  return pixels;
}

/// `blend(top, bottom)` gives what the target becomes.
template <class Mode>
HWY_NOINLINE void paint_with(TargetRows target, Rows source, const Shape shape, Mode blend) {
  const auto paint_rows = [&](auto span_of) HWY_ATTR {
    for (int y = 0; y < shape.size.height; ++y) {
      Pixel* to = target.row(y);
      const Pixel* from = source.row(y);
      write_span(to, span_of(y), [&](int x, auto which) HWY_ATTR {
        return blend(which.load(from + x), which.load(to + x));
      });
    }
  };
  const int width = shape.size.width;
  if (shape.spans != nullptr) return paint_rows([&](int y) HWY_ATTR { return shape.spans[y]; });
  if (width > FirstLanes::most)
    return paint_rows([width](int /*y*/) HWY_ATTR { return Span{0, width}; });
  if (width == 0) return;
  const FirstLanes row{width};  // one vector a row, as for most particles
  for (int y = 0; y < shape.size.height; ++y)
    row.store(blend(row.load(source.row(y)), row.load(target.row(y))), target.row(y));
}

void paint(TargetRows target, Rows source, const Shape& shape, Coverage coverage,
           const Brush& brush) {
  using enum Coverage;
  const auto with = [&](auto blend) HWY_ATTR {
    paint_with(target, source, shape, [brush, blend](Pixels s, Pixels d) HWY_ATTR {
      return blend(recolored(s, brush), d);
    });
  };
  // The commonest modes get loops of their own, which do not ask what the brush does.
  const auto with_common = [&](auto blend) HWY_ATTR {
    if (brush.flash != 0) return with(blend);
    if (brush.tint == opaque_white) return paint_with(target, source, shape, blend);
    paint_with(target, source, shape, [tint = brush.tint, blend](Pixels s, Pixels d) HWY_ATTR {
      return blend(scale(Widest(), s, hn::Set(Widest(), tint)), d);
    });
  };
  if (alpha_of(brush.tint) != 255) coverage = translucent;
  switch (brush.blend) {
    case Blend::normal:
      if (coverage == cut_out && brush.tint == opaque_white) {
        // Its pixels are opaque, so they take all of the flash's colour.
        return paint_with(
            target, source, shape, [flash = brush.flash](Pixels s, Pixels d) HWY_ATTR {
              const Widest tag;
              const Pixels lit =
                  hn::Add(scale_by_alpha(tag, s, hn::Set(tag, ~flash)), hn::Set(tag, flash));
              return hn::IfThenElse(hn::Eq(s, hn::Zero(tag)), d, lit);
            });
      }
      if (coverage == opaque)
        return with([](Pixels s, Pixels d) HWY_ATTR { return put_over<opaque>(Widest(), s, d); });
      if (coverage == cut_out)
        return with([](Pixels s, Pixels d) HWY_ATTR { return put_over<cut_out>(Widest(), s, d); });
      return with_common([](Pixels s, Pixels d)
                             HWY_ATTR { return put_over<translucent>(Widest(), s, d); });
    case Blend::add:
      return with_common([](Pixels s, Pixels d) HWY_ATTR { return add_saturated(Widest(), s, d); });
    case Blend::subtract:
      return with([](Pixels s, Pixels d) HWY_ATTR {
        return subtract_saturated(Widest(), d, hn::And(s, hn::Set(Widest(), 0x00FFFFFF)));
      });
    case Blend::multiply:
      return with([](Pixels s, Pixels d) HWY_ATTR { return multiplied(s, d); });
    case Blend::screen:
      return with([](Pixels s, Pixels d)
                      HWY_ATTR { return hn::Add(s, scale(Widest(), d, hn::Not(s))); });
    case Blend::erase:
      return with([](Pixels s, Pixels d)
                      HWY_ATTR { return scale_by_alpha(Widest(), d, hn::Not(s)); });
    case Blend::keep_inside:
      return with([](Pixels s, Pixels d) HWY_ATTR { return scale_by_alpha(Widest(), d, s); });
    default:
      return with([mode = brush.blend](Pixels s, Pixels d)
                      HWY_ATTR { return blend_by_channel(mode, s, d); });
  }
}

void recolor(TargetRows pixels, Size size, const Brush& brush) {
  paint_with(pixels, pixels, {size},
             [brush](Pixels s, Pixels /*d*/) HWY_ATTR { return recolored(s, brush); });
}

void shade(TargetRows pixels, const Shape& shape, const ColorPlanes& colors, GridPoint corner,
           bool multiply) {
  const Widest d;
  const WidestInts di;
  const ColorPlanes planes = colors;
  const auto lane_steps = [&](std::size_t channel) HWY_ATTR {
    return hn::Mul(hn::Iota(d, 0), hn::Set(d, planes.channels[channel].per_x));
  };
  const Pixels steps[4] = {lane_steps(0), lane_steps(1), lane_steps(2), lane_steps(3)};
  for (int y = 0; y < shape.size.height; ++y) {
    Pixel* row = pixels.row(y);
    write_span(row, shape.row(y), [&](int x, auto which) HWY_ATTR {
      const auto level = [&](std::size_t channel, Ints most) HWY_ATTR {
        const Pixels first = hn::Set(d, planes.channels[channel].at(corner.x + x, corner.y + y));
        const Ints value = hn::ShiftRight<ColorPlanes::fraction_bits>(
            hn::BitCast(di, hn::Add(first, steps[channel])));
        return hn::Min(hn::Max(value, hn::Zero(di)), most);
      };
      const Ints alpha = level(3, hn::Set(di, 255));
      const Pixels color = hn::BitCast(
          d, hn::Or(hn::Or(hn::ShiftLeft<24>(alpha), hn::ShiftLeft<16>(level(2, alpha))),
                    hn::Or(hn::ShiftLeft<8>(level(1, alpha)), level(0, alpha))));
      return multiply ? scale(d, which.load(row + x), color) : color;
    });
  }
}

}  // namespace

BlendKernels blend_kernels() { return {paint, recolor, shade}; }

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calque::detail {

HWY_EXPORT(blend_kernels);

BlendKernels best_blend_kernels() { return HWY_DYNAMIC_DISPATCH(blend_kernels)(); }

}  // namespace calque::detail
#endif
