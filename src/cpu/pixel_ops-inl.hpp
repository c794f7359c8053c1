// The pixel contract's arithmetic on vectors of pixels. Highway includes this once per target.
#if defined(CALQUE_PIXEL_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CALQUE_PIXEL_OPS_INL
#undef CALQUE_PIXEL_OPS_INL
#else
#define CALQUE_PIXEL_OPS_INL
#endif

#include <hwy/highway.h>

#include "cpu/surface.hpp"

HWY_BEFORE_NAMESPACE();
namespace calque::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR  // one lane, which cannot be split into narrower ones

template <class D, class V>
HWY_INLINE V scale(D d, V pixels, V factors) {
  return hn::Set(d, modulate(hn::GetLane(pixels), hn::GetLane(factors)));
}

template <class D, class V>
HWY_INLINE V scale_by_transparency(D d, V pixels, V cover) {
  return scale(d, pixels, hn::Set(d, alpha_of(~hn::GetLane(cover)) * 0x01010101));
}

template <class D, class V>
HWY_INLINE V add_saturated(D d, V a, V b) {
  return hn::Set(d, blend(Blend::add, hn::GetLane(a), hn::GetLane(b)));
}

#else

/// mul() of each channel, with the factors of blue and red, and of green and alpha, in 16-bit
/// lanes.
template <class D, class V>
HWY_INLINE V scale_halves(D d, V pixels, V even_factors, V odd_factors) {
  const hn::Repartition<std::uint16_t, D> d16;
  const auto wide = hn::BitCast(d16, pixels);
  const auto even = hn::Mul(hn::And(wide, hn::Set(d16, 0xFF)), hn::BitCast(d16, even_factors));
  const auto odd = hn::Mul(hn::ShiftRight<8>(wide), hn::BitCast(d16, odd_factors));
  // (t + (t >> 8)) >> 8 is the high half of t * 257.
  const auto half = hn::Set(d16, 128);
  const auto k257 = hn::Set(d16, 257);
  return hn::BitCast(d, hn::Or(hn::MulHigh(hn::Add(even, half), k257),
                               hn::ShiftLeft<8>(hn::MulHigh(hn::Add(odd, half), k257))));
}

/// mul(), channel by channel.
template <class D, class V>
HWY_INLINE V scale(D d, V pixels, V factors) {
  const V low_bytes = hn::Set(d, 0x00FF00FF);
  return scale_halves(d, pixels, hn::And(factors, low_bytes),
                      hn::And(hn::ShiftRight<8>(factors), low_bytes));
}

/// mul() of each channel with 255 - the alpha of `cover`.
template <class D, class V>
HWY_INLINE V scale_by_transparency(D d, V pixels, V cover) {
  alignas(16) static constexpr std::uint32_t alpha_twice[4] = {0x80038003, 0x80078007, 0x800B800B,
                                                               0x800F800F};
  const V factors = hn::TableLookupBytesOr0(hn::Not(cover), hn::LoadDup128(d, alpha_twice));
  return scale_halves(d, pixels, factors, factors);
}

template <class D, class V>
HWY_INLINE V add_saturated(D d, V a, V b) {
  const hn::Repartition<std::uint8_t, D> d8;
  return hn::BitCast(d, hn::SaturatedAdd(hn::BitCast(d8, a), hn::BitCast(d8, b)));
}

#endif

/// The pixels at `source` over `dest`, by the cheapest means that their coverage allows.
template <Coverage coverage, class D, class V>
HWY_INLINE V over(D d, const Pixel* source, V dest) {
  if constexpr (coverage == Coverage::empty) {
    return dest;
  } else {
    const V top = hn::LoadU(d, source);
    if constexpr (coverage == Coverage::cut_out) {
      return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), dest, top);
    } else {
      return hn::Add(top, scale_by_transparency(d, dest, top));
    }
  }
}

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
