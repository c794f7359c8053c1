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

HWY_INLINE Ints as_ints(Pixels words) { return hn::BitCast(WidestInts(), words); }
HWY_INLINE Ints clamped(Ints value, int most) {
  return hn::Min(hn::Max(value, ints(0)), ints(most));
}

/// For the linear filter along one axis: the first of two texels, and the weight of the second.
struct Taps {
  Ints first;
  Ints weights;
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
    return {first, clamped(beyond, 256)};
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

void scan_turned(const TurnedEdges& edges, const Rect& area, Span* spans) {
  // Copies, and a fixed count, let the compiler take several rows at once.
  const TurnedEdges own = edges;
  const Span columns{area.x, area.right()};
  const int top = area.y;
  for (int i = 0; i < band_height; ++i) spans[i] = own.row(top + i, columns);
}

// Texels are read by plain loads from a list of offsets. That is about twice as quick as a gather
// instruction, and the list packs the rows of a shape end to end, so that no lane is idle.
// The stores are volatile, or a compiler would turn the loads back into gathers.

/// Rows join a list until it holds this many pixels.
constexpr int list_pixels = 512;
constexpr int list_room = list_pixels + SampleKernels::max_gathered_width + max_lanes;

HWY_INLINE Pixels offsets_of(Ints u, Ints v, int stride) {
  const Widest d;
  return hn::Add(hn::Mul(hn::BitCast(d, v), hn::BitCast(d, ints(stride))), hn::BitCast(d, u));
}

/// `locate(u, v, index)` fills a vector of `list` from that index on with the offsets of texels,
/// where the first lies at (u, v). `read(count)` turns so many offsets into pixels, in place.
template <class Locate, class Read>
HWY_INLINE void gather_with(TargetRows out, const Shape shape, const TexelMap& map, Pixel* list,
                            Locate locate, Read read) {
  const TexelPlane u = map.u;
  const TexelPlane v = map.v;
  for (int top = 0, bottom = 0; top < shape.size.height;) {
    int count = 0;
    for (; bottom < shape.size.height && count < list_pixels; ++bottom) {
      const auto [left, right] = shape.row(bottom);
      for (int x = left; x < right; x += lanes<Widest>)
        locate(u.at(x, bottom), v.at(x, bottom), count + x - left);
      count += HWY_MAX(right - left, 0);
    }
    locate(0, 0, count);  // fills up the last vector
    read(count);
    for (count = 0; top < bottom; ++top) {
      const Span span = shape.row(top);
      write_span(out.row(top), span, [&](int x, auto /*which*/) HWY_ATTR {
        return hn::LoadU(Widest(), list + (count + x - span.left));
      });
      count += HWY_MAX(span.right - span.left, 0);
    }
  }
}

void gather_nearest(TargetRows out, const Shape& shape, const TexelMap& map) {
  const LaneCoordinates across(map.u.per_x);
  const LaneCoordinates down(map.v.per_x);
  const Size size = map.size;
  const Pixel* const texels = map.texels.pixels;
  const auto stride = static_cast<int>(map.texels.stride);
  alignas(64) Pixel list[list_room];
  const auto locate = [&](std::uint64_t u, std::uint64_t v, int index) HWY_ATTR {
    hn::StoreU(offsets_of(across.nearest(u, size.width), down.nearest(v, size.height), stride),
               Widest(), list + index);
  };
  const auto read = [&](int count) HWY_ATTR {
    for (volatile Pixel* word = list; word < list + count; word += lanes<Widest>) {
#pragma GCC unroll 16
      for (int i = 0; i < lanes<Widest>; ++i) word[i] = texels[word[i]];
    }
  };
  gather_with(out, shape, map, list, locate, read);
}

void gather_linear(TargetRows out, const Shape& shape, const TexelMap& map) {
  const Widest d;
  const LaneCoordinates across(map.u.per_x);
  const LaneCoordinates down(map.v.per_x);
  const Size size = map.size;
  const auto stride = static_cast<int>(map.texels.stride);
  alignas(64) Pixel list[list_room];
  alignas(64) std::int32_t weights[2][list_room];  // across, and down
  alignas(64) std::uint64_t pairs[2][list_room];   // texels side by side: above, and below
  const auto locate = [&](std::uint64_t u, std::uint64_t v, int index) HWY_ATTR {
    const Taps x = across.linear(u, size.width);
    const Taps y = down.linear(v, size.height);
    hn::StoreU(offsets_of(x.first, y.first, stride), d, list + index);
    hn::StoreU(x.weights, WidestInts(), weights[0] + index);
    hn::StoreU(y.weights, WidestInts(), weights[1] + index);
  };
  const auto read_pairs = [&](int count, auto pair_at) HWY_ATTR {
    const Pixel* const above = map.texels.pixels;
    const Pixel* const below = size.height > 1 ? above + stride : above;
    for (int start = 0; start < count; start += lanes<Widest>) {
#pragma GCC unroll 16
      for (int i = start; i < start + lanes<Widest>; ++i) {
        const Pixel offset = list[i];
        static_cast<volatile std::uint64_t*>(pairs[0])[i] = pair_at(above + offset);
        static_cast<volatile std::uint64_t*>(pairs[1])[i] = pair_at(below + offset);
      }
    }
  };
  const auto read = [&](int count) HWY_ATTR {
    if (size.width > 1) {
      read_pairs(count, [](const Pixel* first) {
        std::uint64_t pair = 0;
        hwy::CopyBytes<8>(first, &pair);
        return pair;
      });
    } else {
      read_pairs(count, [](const Pixel* only) { return std::uint64_t{*only} << 32 | *only; });
    }
    for (int i = 0; i < count; i += lanes<Widest>) {
      const auto weight = [&](int axis) HWY_ATTR {
        return Weights(hn::Load(WidestInts(), weights[axis] + i));
      };
      const auto row = [&](int which) HWY_ATTR {
        Pixels left;
        Pixels right;
        Pixel texels[2 * lanes<Widest>];
        hwy::CopyBytes<sizeof texels>(&pairs[which][i], texels);
        hn::LoadInterleaved2(d, texels, left, right);
        return mix(Channels(left), Channels(right), weight(0));
      };
      hn::Store(mix(row(0), row(1), weight(1)).packed(), d, list + i);
    }
  };
  gather_with(out, shape, map, list, locate, read);
}

void gather(TargetRows out, const Shape& shape, const TexelMap& map) {
  (map.filter == Filter::nearest ? gather_nearest : gather_linear)(out, shape, map);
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
      const LanePicker<Widest> pick(hn::Sub(texels.first, ints(window)));
      return [=](const Pixel* row) HWY_ATTR {
        return mix(Channels(pick(hn::LoadU(d, row + window))),
                   Channels(pick(hn::LoadU(d, row + window + 1))), Weights(texels.weights))
            .packed();
      };
    });
  } else if (linear) {
    scale_with(out, width, rows, [&](int x) HWY_ATTR {
      return [d, texels = across.linear(u.at(x, 0), count)](const Pixel* row) HWY_ATTR {
        return mix(Channels(hn::GatherIndex(d, row, texels.first)),
                   Channels(hn::GatherIndex(d, row + 1, texels.first)), Weights(texels.weights))
            .packed();
      };
    });
  } else if (side_by_side) {
    scale_with(out, width, rows, [&](int x) HWY_ATTR {
      const int window = window_at(x);
      const LanePicker<Widest> pick(hn::Sub(across.nearest(u.at(x, 0), count), ints(window)));
      return [=](const Pixel* row) HWY_ATTR { return pick(hn::LoadU(d, row + window)); };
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

SampleKernels sample_kernels() { return {scan_turned, gather, scale_rows, mix_rows}; }

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calque::detail {

HWY_EXPORT(sample_kernels);

SampleKernels best_sample_kernels() { return HWY_DYNAMIC_DISPATCH(sample_kernels)(); }

}  // namespace calque::detail
#endif
