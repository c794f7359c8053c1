// Reading a picture at another size or angle.
#include "cpu/kernels.hpp"
#include "plan/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/sample_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace calque::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints ints(int value) { return hn::Set(WidestInts(), value); }
HWY_INLINE Ints as_ints(Pixels words) { return hn::BitCast(WidestInts(), words); }
HWY_INLINE Ints clamped(Ints value, int most) {
  return hn::Min(hn::Max(value, ints(0)), ints(most));
}

/// For the linear filter along one axis: the first of two texels, and the weight of the second.
struct Taps {
  Ints first;
  Weights weights;
};

/// A TexelPlane at neighbouring pixels of a row. Each lane's 64 bits are kept in two halves.
class LaneCoordinates {
 public:
  HWY_INLINE explicit LaneCoordinates(std::uint64_t per_x) {
    const Widest d;
    const auto times_lane = [&](std::uint64_t value) HWY_ATTR {
      return hn::Mul(hn::Iota(d, 0), hn::Set(d, static_cast<std::uint32_t>(value)));
    };
    const Pixels low = times_lane(per_x & 0xFFFF);
    const Pixels middle = times_lane(per_x >> 16 & 0xFFFF);
    const Pixels carried = hn::ShiftRight<16>(hn::Add(middle, hn::ShiftRight<16>(low)));
    whole_ = as_ints(hn::Add(times_lane(per_x >> 32), carried));
    fraction_ = hn::Add(hn::ShiftLeft<16>(middle), low);
  }

  /// When the first lane is at `start`. Each is one of `count` texels.
  HWY_INLINE Ints nearest(std::uint64_t start, int count) const {
    return clamped(at(start).whole, count - 1);
  }

  /// The second texel is among the `count` too, unless that is 1.
  HWY_INLINE Taps linear(std::uint64_t start, int count) const {
    const auto [whole, fraction] = at(start);
    const Ints first = clamped(whole, HWY_MAX(count - 2, 0));
    const Ints beyond =
        hn::Add(hn::ShiftLeft<8>(hn::Sub(whole, first)), as_ints(hn::ShiftRight<24>(fraction)));
    return {first, Weights(clamped(beyond, 256))};
  }

 private:
  struct Halves {
    Ints whole;
    Pixels fraction;
  };

  HWY_INLINE Halves at(std::uint64_t start) const {
    const Pixels fraction =
        hn::Add(fraction_, hn::Set(Widest(), static_cast<std::uint32_t>(start)));
    const Pixels minus_carry = hn::VecFromMask(Widest(), hn::Lt(fraction, fraction_));
    return {hn::Sub(hn::Add(whole_, ints(TexelPlane::texel_of(start))), as_ints(minus_carry)),
            fraction};
  }

  Ints whole_;
  Pixels fraction_;
};

// Any angle.

/// Reads texels by their offset from a source's corner.
class Gatherer {
 public:
  // Offsets are signed, so they reach all of the largest image only from its middle.
  HWY_INLINE explicit Gatherer(const TexelMap& map)
      : stride_(static_cast<int>(map.texels.stride)),
        middle_(map.size.height / 2 * stride_ + map.size.width / 2),
        texels_(map.texels.pixels + middle_) {}

  HWY_INLINE Ints offsets(Ints u, Ints v) const {
    const auto words = [](Ints value) HWY_ATTR { return hn::BitCast(Widest(), value); };
    return as_ints(
        hn::Add(hn::Mul(words(v), words(ints(stride_))), words(hn::Sub(u, ints(middle_)))));
  }
  HWY_INLINE Pixels texels(Ints offsets, std::ptrdiff_t further = 0) const {
    return hn::GatherIndex(Widest(), texels_ + further, offsets);
  }

  /// Mixes each texel with the one to its right.
  HWY_INLINE Channels mixed_pairs(Ints offsets, std::ptrdiff_t further, Weights weights) const {
#if HWY_TARGET == HWY_SCALAR
    return mix(Channels(texels(offsets, further)), Channels(texels(offsets, further + 1)), weights);
#else
    // A gather costs by the lane, so two texels are read as one lane of twice the width.
    const hn::Repartition<std::uint64_t, Widest> d64;
    const auto both = hn::BitCast(hn::RebindToSigned<decltype(d64)>(), offsets);
    const auto* base = reinterpret_cast<const std::uint64_t*>(texels_ + further);
    const auto even = hn::GatherOffset(d64, base, hn::ShiftRight<30>(hn::ShiftLeft<32>(both)));
    const auto odd = hn::GatherOffset(d64, base, hn::ShiftLeft<2>(hn::ShiftRight<32>(both)));
    const auto pixels = [](auto pairs) HWY_ATTR { return hn::BitCast(Widest(), pairs); };
    return mix(Channels(hn::OddEven(pixels(hn::ShiftLeft<32>(odd)), pixels(even))),
               Channels(hn::OddEven(pixels(odd), pixels(hn::ShiftRight<32>(even)))), weights);
#endif
  }

 private:
  int stride_;
  int middle_;
  const Pixel* texels_;
};

/// `sample(u, v)` gives a vector of pixels, the first of which is at those coordinates.
template <class Sample>
HWY_INLINE void each_vector(TargetRows out, const Shape shape, const TexelPlane u,
                            const TexelPlane v, Sample sample) {
  for (int y = 0; y < shape.size.height; ++y) {
    write_span(out.row(y), shape.row(y),
               [&](int x, auto /*which*/) HWY_ATTR { return sample(u.at(x, y), v.at(x, y)); });
  }
}

void gather(TargetRows out, const Shape& shape, const TexelMap& map) {
  const LaneCoordinates across(map.u.per_x);
  const LaneCoordinates down(map.v.per_x);
  const Gatherer source(map);
  const int width = map.size.width;
  const int height = map.size.height;
  if (map.filter == Filter::nearest) {
    return each_vector(out, shape, map.u, map.v, [&](std::uint64_t u, std::uint64_t v) HWY_ATTR {
      return source.texels(source.offsets(across.nearest(u, width), down.nearest(v, height)));
    });
  }
  const std::ptrdiff_t below = height > 1 ? map.texels.stride : 0;
  each_vector(out, shape, map.u, map.v, [&](std::uint64_t u, std::uint64_t v) HWY_ATTR {
    const Taps x = across.linear(u, width);
    const Taps y = down.linear(v, height);
    const Ints offsets = source.offsets(x.first, y.first);
    const auto row = [&](std::ptrdiff_t further) HWY_ATTR {
      return width > 1 ? source.mixed_pairs(offsets, further, x.weights)
                       : Channels(source.texels(offsets, further));
    };
    return mix(row(0), row(below), y.weights).packed();
  });
}

// Upright. The same columns serve every row, so each vector of them is worked out once.

/// Calls `column(x, which_lanes)` for each vector across `width`. They may overlap.
template <class Column>
HWY_INLINE void each_column(int width, Column column) {
  if (width < lanes<Widest>) return column(0, FirstLanes{width});
  for (int x = 0; x < width; x += lanes<Widest>)
    column(HWY_MIN(x, width - lanes<Widest>), AllLanes());
}

/// `pick_at(x)` returns a function that gives the pixels from x on, for any row of the source.
template <class PickAt>
HWY_INLINE void scale_with(TargetRows out, int width, std::span<const Pixel* const> rows,
                           PickAt pick_at) {
  each_column(width, [&](int x, auto which) HWY_ATTR {
    const auto pick = pick_at(x);
    Pixel* to = out.pixels + x;
    for (const Pixel* row : rows) {
      which.store(pick(row), to);
      to += out.stride;
    }
  });
}

void scale_rows(TargetRows out, int width, std::span<const Pixel* const> rows,
                const TexelMap& map) {
  const Widest d;
  const TexelPlane u = map.u;
  const LaneCoordinates across(u.per_x);
  const int count = map.size.width;
  const bool linear = map.filter == Filter::linear && count > 1;
  const int taps = linear ? 2 : 1;

  // Unless the picture shrinks, a vector's texels lie side by side: a load and a shuffle read them.
  const int last_window =
      map.row_start + static_cast<int>(map.texels.stride) - lanes<Widest> - (taps - 1);
  const bool side_by_side =
      HWY_MIN(u.per_x, 0 - u.per_x) <= TexelPlane::one && last_window >= map.row_start;
  const auto window_at = [&](int x) HWY_ATTR {
    const int least = HWY_MIN(TexelPlane::texel_of(u.at(x, 0)),
                              TexelPlane::texel_of(u.at(x + lanes<Widest> - 1, 0)));
    return HWY_MIN(HWY_MAX(least, 0), HWY_MIN(count - taps, last_window));
  };

  if (linear && side_by_side) {
    scale_with(out, width, rows, [&](int x) HWY_ATTR {
      const Taps texels = across.linear(u.at(x, 0), count);
      const int window = window_at(x);
      const auto picks = hn::IndicesFromVec(d, hn::Sub(texels.first, ints(window)));
      return [=](const Pixel* row) HWY_ATTR {
        return mix(Channels(hn::TableLookupLanes(hn::LoadU(d, row + window), picks)),
                   Channels(hn::TableLookupLanes(hn::LoadU(d, row + window + 1), picks)),
                   texels.weights)
            .packed();
      };
    });
  } else if (linear) {
    scale_with(out, width, rows, [&](int x) HWY_ATTR {
      return [d, texels = across.linear(u.at(x, 0), count)](const Pixel* row) HWY_ATTR {
        return mix(Channels(hn::GatherIndex(d, row, texels.first)),
                   Channels(hn::GatherIndex(d, row + 1, texels.first)), texels.weights)
            .packed();
      };
    });
  } else if (side_by_side) {
    scale_with(out, width, rows, [&](int x) HWY_ATTR {
      const int window = window_at(x);
      const auto picks =
          hn::IndicesFromVec(d, hn::Sub(across.nearest(u.at(x, 0), count), ints(window)));
      return [=](const Pixel* row)
                 HWY_ATTR { return hn::TableLookupLanes(hn::LoadU(d, row + window), picks); };
    });
  } else {
    scale_with(out, width, rows, [&](int x) HWY_ATTR {
      return [d, texels = across.nearest(u.at(x, 0), count)](const Pixel* row)
                 HWY_ATTR { return hn::GatherIndex(d, row, texels); };
    });
  }
}

void mix_rows(TargetRows out, Size size, Rows scaled, const std::uint8_t* upper,
              const std::uint8_t* weights) {
  for (int y = 0; y < size.height; ++y) {
    const Pixel* first = scaled.row(upper[y]);
    const Pixel* second = weights[y] != 0 ? first + scaled.stride : first;
    const Weights weight(ints(weights[y]));
    write_span(out.row(y), {0, size.width}, [&](int x, auto which) HWY_ATTR {
      return mix(Channels(which.load(first + x)), Channels(which.load(second + x)), weight)
          .packed();
    });
  }
}

}  // namespace

SampleKernels sample_kernels() { return {gather, scale_rows, mix_rows}; }

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calque::detail {

HWY_EXPORT(sample_kernels);

SampleKernels best_sample_kernels() { return HWY_DYNAMIC_DISPATCH(sample_kernels)(); }

}  // namespace calque::detail
#endif
