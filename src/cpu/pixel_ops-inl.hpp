// The pixel contract's arithmetic on vectors of pixels. Highway includes this once per target.
#if defined(CALQUE_PIXEL_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CALQUE_PIXEL_OPS_INL
#undef CALQUE_PIXEL_OPS_INL
#else
#define CALQUE_PIXEL_OPS_INL
#endif

#include <hwy/highway.h>

#include "cpu/surface.hpp"
#include "plan/scan.hpp"

HWY_BEFORE_NAMESPACE();
namespace calque::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <int most>
using Tag = hn::CappedTag<Pixel, most>;
using Widest = Tag<max_lanes>;
using Pixels = hn::Vec<Widest>;
using WidestInts = hn::RebindToSigned<Widest>;
using Ints = hn::Vec<WidestInts>;

template <class D>
constexpr int lanes = static_cast<int>(hn::MaxLanes(D()));

HWY_INLINE Ints ints(int value) { return hn::Set(WidestInts(), value); }

// For WebAssembly, Highway 1.0 shuffles bytes and reads masks one lane at a time, and there is no
// instruction for the high half of a product. So the few operations that need those have own forms.

/// Fills each lane of a vector from a chosen lane of another.
template <class D>
class LanePicker {
 public:
  using Choices = hn::Vec<hn::RebindToSigned<D>>;

#if HWY_TARGET == HWY_WASM
  HWY_INLINE explicit LanePicker(Choices choices) {
    const hn::RebindToSigned<D> d;
    bytes_ = hn::Add(hn::Mul(choices, hn::Set(d, 0x04040404)), hn::Set(d, 0x03020100));
  }
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> from) const {
    return hn::Vec<D>{wasm_i8x16_swizzle(from.raw, bytes_.raw)};
  }

 private:
  Choices bytes_;
#else
  HWY_INLINE explicit LanePicker(Choices choices) : indices_(hn::IndicesFromVec(D(), choices)) {}
  HWY_INLINE hn::Vec<D> operator()(hn::Vec<D> from) const {
    return hn::TableLookupLanes(from, indices_);
  }

 private:
  decltype(hn::IndicesFromVec(D(), Choices())) indices_;
#endif
};

#if HWY_TARGET == HWY_SCALAR  // one lane, which cannot be split into narrower ones

template <class V, class Combine>
HWY_INLINE V by_channel(V a, V b, Combine combine) {
  Pixel result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    result |= combine(channel_of(hn::GetLane(a), shift), channel_of(hn::GetLane(b), shift))
              << shift;
  }
  return hn::Set(Widest(), result);
}

template <class D, class V>
HWY_INLINE V scale(D /*d*/, V pixels, V factors) {
  return by_channel(pixels, factors, mul);
}

template <class D, class V>
HWY_INLINE V scale_by_alpha(D d, V pixels, V other) {
  return hn::Set(d, scaled(hn::GetLane(pixels), alpha_of(hn::GetLane(other))));
}

template <class D, class V>
HWY_INLINE V add_saturated(D /*d*/, V a, V b) {
  return by_channel(a, b, [](Pixel x, Pixel y) { return HWY_MIN(x + y, 255U); });
}

template <class D, class V>
HWY_INLINE V subtract_saturated(D /*d*/, V a, V b) {
  return by_channel(a, b, [](Pixel x, Pixel y) { return x - HWY_MIN(x, y); });
}

HWY_INLINE Pixels multiplied(Pixels top, Pixels bottom) {
  const Pixel top_gap = alpha_of(~hn::GetLane(top));
  const Pixel bottom_gap = alpha_of(~hn::GetLane(bottom));
  return by_channel(top, bottom, [&](Pixel s, Pixel d) {
    return (s * bottom_gap + d * (top_gap + s) + 127) / 255;
  });
}

struct Weights {
  HWY_INLINE explicit Weights(Ints weights) : value(static_cast<Pixel>(hn::GetLane(weights))) {}
  Pixel value;
};

struct Channels {
  HWY_INLINE explicit Channels(Pixels pixels) : whole(pixels) {}
  HWY_INLINE Pixels packed() const { return whole; }
  Pixels whole;
};

HWY_INLINE Channels mix(Channels from, Channels to, Weights weights) {
  const Pixel w = weights.value;
  return Channels(by_channel(from.whole, to.whole,
                             [w](Pixel a, Pixel b) { return (a * (256 - w) + b * w + 128) >> 8; }));
}

#else

/// Blue and red, and green and alpha, each in a 16-bit lane.
template <class D>
struct BasicChannels {
  using Words = hn::Repartition<std::uint16_t, D>;

  HWY_INLINE BasicChannels(hn::Vec<Words> even, hn::Vec<Words> odd)
      : blue_red(even), green_alpha(odd) {}
  HWY_INLINE explicit BasicChannels(hn::Vec<D> pixels)
      : blue_red(hn::And(hn::BitCast(Words(), pixels), hn::Set(Words(), 0xFF))),
        green_alpha(hn::ShiftRight<8>(hn::BitCast(Words(), pixels))) {}

  HWY_INLINE hn::Vec<D> packed() const {
    return hn::BitCast(D(), hn::Or(blue_red, hn::ShiftLeft<8>(green_alpha)));
  }
  /// Each divided by 255 and rounded: (t + (t >> 8)) >> 8 is the high half of t * 257.
  HWY_INLINE BasicChannels over_255() const {
    const auto divided = [](hn::Vec<Words> words) HWY_ATTR {
      const auto t = hn::Add(words, hn::Set(Words(), 128));
#if HWY_TARGET == HWY_WASM
      return hn::ShiftRight<8>(hn::Add(t, hn::ShiftRight<8>(t)));
#else
      return hn::MulHigh(t, hn::Set(Words(), 257));
#endif
    };
    return {divided(blue_red), divided(green_alpha)};
  }
  HWY_INLINE BasicChannels operator*(const BasicChannels& other) const {
    return {hn::Mul(blue_red, other.blue_red), hn::Mul(green_alpha, other.green_alpha)};
  }
  HWY_INLINE BasicChannels operator+(const BasicChannels& other) const {
    return {hn::Add(blue_red, other.blue_red), hn::Add(green_alpha, other.green_alpha)};
  }

  hn::Vec<Words> blue_red;
  hn::Vec<Words> green_alpha;
};
using Channels = BasicChannels<Widest>;

/// Each pixel's alpha, in all of its channels.
template <class D, class V>
HWY_INLINE BasicChannels<D> alphas(D d, V pixels) {
  alignas(16) static constexpr std::uint32_t alpha_twice[4] = {0x80038003, 0x80078007, 0x800B800B,
                                                               0x800F800F};
#if HWY_TARGET == HWY_WASM
  const V picked{wasm_i8x16_swizzle(pixels.raw, hn::LoadDup128(d, alpha_twice).raw)};
#else
  const V picked = hn::TableLookupBytesOr0(pixels, hn::LoadDup128(d, alpha_twice));
#endif
  const auto words = hn::BitCast(hn::Repartition<std::uint16_t, D>(), picked);
  return {words, words};
}

/// mul(), channel by channel.
template <class D, class V>
HWY_INLINE V scale(D /*d*/, V pixels, V factors) {
  return (BasicChannels<D>(pixels) * BasicChannels<D>(factors)).over_255().packed();
}

/// mul() of each channel with the alpha of `other`.
template <class D, class V>
HWY_INLINE V scale_by_alpha(D d, V pixels, V other) {
  return (BasicChannels<D>(pixels) * alphas(d, other)).over_255().packed();
}

template <class D, class V>
HWY_INLINE V add_saturated(D d, V a, V b) {
  const hn::Repartition<std::uint8_t, D> d8;
  return hn::BitCast(d, hn::SaturatedAdd(hn::BitCast(d8, a), hn::BitCast(d8, b)));
}

template <class D, class V>
HWY_INLINE V subtract_saturated(D d, V a, V b) {
  const hn::Repartition<std::uint8_t, D> d8;
  return hn::BitCast(d, hn::SaturatedSub(hn::BitCast(d8, a), hn::BitCast(d8, b)));
}

/// Blend::multiply: s * (255 - da) + d * (255 - sa + s), which is right for alpha too.
HWY_INLINE Pixels multiplied(Pixels top, Pixels bottom) {
  const Widest d;
  const Channels s(top);
  return (s * alphas(d, hn::Not(bottom)) + Channels(bottom) * (alphas(d, hn::Not(top)) + s))
      .over_255()
      .packed();
}

/// From 0 to 256 for each pixel. They are kept negated, as only -1 fits a fixed-point fraction.
struct Weights {
  using Fractions = hn::Repartition<std::int16_t, Widest>;

  HWY_INLINE explicit Weights(Ints weights)
      : negated(hn::Neg(hn::BitCast(
            Fractions(), hn::Or(hn::ShiftLeft<7>(weights), hn::ShiftLeft<16 + 7>(weights))))) {}

  hn::Vec<Fractions> negated;
};

/// So many 256ths of the way from one pixel to another, rounded.
HWY_INLINE Channels mix(Channels from, Channels to, Weights weights) {
  const auto half = [&](auto a, auto b) HWY_ATTR {
    const auto gap = hn::BitCast(Weights::Fractions(), hn::Sub(a, b));
    return hn::Add(a, hn::BitCast(Channels::Words(), hn::MulFixedPoint15(gap, weights.negated)));
  };
  return {half(from.blue_red, to.blue_red), half(from.green_alpha, to.green_alpha)};
}

#endif

template <class D, class V>
HWY_INLINE bool all_opaque(D d, V pixels) {
  return hn::AllTrue(d, hn::Eq(hn::ShiftRight<24>(pixels), hn::Set(d, 255)));
}

/// `top` over `dest`, by the cheapest means that its coverage allows.
template <Coverage coverage, class D, class V>
HWY_INLINE V put_over(D d, V top, V dest) {
  if constexpr (coverage == Coverage::opaque) {
    return top;
  } else if constexpr (coverage == Coverage::cut_out) {
    return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), dest, top);
  } else {
    return hn::Add(top, scale_by_alpha(d, dest, hn::Not(top)));
  }
}

/// The same for the pixels at `source`, which are not read if they are empty.
template <Coverage coverage, class D, class V>
HWY_INLINE V over(D d, const Pixel* source, V dest) {
  if constexpr (coverage == Coverage::empty) {
    return dest;
  } else {
    return put_over<coverage>(d, hn::LoadU(d, source), dest);
  }
}

// Rows of any length.

/// Reads and writes all lanes of a vector.
struct AllLanes {
  HWY_INLINE Pixels load(const Pixel* from) const { return hn::LoadU(Widest(), from); }
  HWY_INLINE void store(Pixels pixels, Pixel* to) const { hn::StoreU(pixels, Widest(), to); }
};

/// Reads and writes the first lanes of a vector, and touches no memory beyond them.
struct FirstLanes {
  /// Whether that is as quick as using them all.
  static constexpr bool is_free = !HWY_MEM_OPS_MIGHT_FAULT && HWY_ARCH_X86;
  /// The largest `count`.
  static constexpr int most = is_free ? lanes<Widest> : lanes<Widest> - 1;

  int count;

#if HWY_TARGET == HWY_AVX2
  // Four lanes or more are two half vectors that overlap. Fewer are three lanes that may.

  HWY_INLINE Pixels load(const Pixel* from) const {
    const Widest d;
    const Tag<4> half;
    if (count < 4) {
      const auto two = hn::InsertLane(hn::Set(half, from[count - 1]), 0, from[0]);
      return hn::ZeroExtendVector(d, hn::InsertLane(two, 1, from[count / 2]));
    }
    const Ints lane = hn::Iota(WidestInts(), 0);
    const Ints late = hn::Min(hn::Add(lane, ints(8 - count)), ints(7));
    return LanePicker<Widest>(hn::IfThenElse(hn::Lt(lane, ints(4)), lane, late))(
        hn::Combine(d, hn::LoadU(half, from + count - 4), hn::LoadU(half, from)));
  }
  HWY_INLINE void store(Pixels pixels, Pixel* to) const {
    const Tag<4> half;
    const auto first = hn::LowerHalf(pixels);
    if (count < 4) {
      to[count - 1] = hn::ExtractLane(first, 2);
      to[count / 2] = hn::ExtractLane(first, 1);
      to[0] = hn::GetLane(first);
      return;
    }
    const LanePicker<Widest> last_four(
        hn::Min(hn::Add(hn::Iota(WidestInts(), 0), ints(count - 4)), ints(7)));
    hn::StoreU(hn::LowerHalf(last_four(pixels)), half, to + count - 4);
    hn::StoreU(first, half, to);
  }
#else
  HWY_INLINE Pixels load(const Pixel* from) const {
    const Widest d;
    if constexpr (is_free)
      return hn::MaskedLoad(hn::FirstN(d, static_cast<std::size_t>(count)), d, from);
    alignas(64) Pixel copy[lanes<Widest>];
    for (int i = 0; i < lanes<Widest>; ++i) copy[i] = from[HWY_MIN(i, count - 1)];
    return hn::Load(d, copy);
  }
  HWY_INLINE void store(Pixels pixels, Pixel* to) const {
    const Widest d;
    if constexpr (is_free)
      return hn::BlendedStore(pixels, hn::FirstN(d, static_cast<std::size_t>(count)), d, to);
    alignas(64) Pixel copy[lanes<Widest>];
    hn::Store(pixels, d, copy);
    for (int i = lanes<Widest> - 1; i >= 0; --i)
      to[HWY_MIN(i, count - 1)] = copy[HWY_MIN(i, count - 1)];
  }
#endif
};

/// Writes `compute(x, which_lanes)` over a span of `row`, a vector at a time. It may read that row.
template <class Compute>
HWY_INLINE void write_span(Pixel* row, Span span, Compute compute) {
  const int last = span.right - lanes<Widest>;
  int x = span.left;
  if constexpr (!FirstLanes::is_free) {
    if (x <= last) {
      // The last vector overlaps the one before it, so it is computed before that is written.
      const Pixels tail = compute(last, AllLanes());
      for (; x < last; x += lanes<Widest>) AllLanes().store(compute(x, AllLanes()), row + x);
      return AllLanes().store(tail, row + last);
    }
  } else {
    for (; x < last; x += lanes<Widest>) AllLanes().store(compute(x, AllLanes()), row + x);
  }
  if (const FirstLanes rest{span.right - x}; rest.count > 0) rest.store(compute(x, rest), row + x);
}

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
