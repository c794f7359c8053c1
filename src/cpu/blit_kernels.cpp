// Drawing pictures that need no change: tiles, stamps, and images at their own size.
#include "cpu/kernels.hpp"
#include "plan/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/blit_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/pixel_ops-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace calque::detail::HWY_NAMESPACE {
namespace {

// A "shader" computes pixels: `shader(d, x)` gives the vector at column x of its current row, and
// `shader.next_row()` moves it down. It may have its own way to `store` a vector.

template <class Shader, class D, class V>
HWY_INLINE void store(V pixels, D d, Pixel* target) {
  if constexpr (requires { Shader::store(pixels, d, target); }) {
    Shader::store(pixels, d, target);
  } else {
    hn::StoreU(pixels, d, target);
  }
}

/// The last vector of a row overlaps the one before it, instead of ending in a scalar tail. It is
/// computed first, as the shader may be reading the target.
template <class D, class Shader>
HWY_INLINE void shade_with(D d, TargetRows target, int width, int height, Shader shader) {
  const int last = width - lanes<D>;
  for (; height > 0; --height, target.pixels += target.stride, shader.next_row()) {
    const auto tail = shader(d, last);
#pragma GCC unroll 4
    for (int x = 0; x < last; x += lanes<D>) store<Shader>(shader(d, x), d, target.pixels + x);
    store<Shader>(tail, d, target.pixels + last);
  }
}

/// With the widest vectors that fit.
template <class Shader>
HWY_INLINE void shade(TargetRows target, Size size, const Shader& shader) {
  const auto [width, height] = size;
  // NOLINTNEXTLINE(bugprone-branch-clone): the tags are one type only where vectors are narrow
  if (width >= lanes<Widest>) {
    shade_with(Widest(), target, width, height, shader);
  } else if (width >= lanes<Tag<8>>) {
    shade_with(Tag<8>(), target, width, height, shader);
  } else if (width >= lanes<Tag<4>>) {
    shade_with(Tag<4>(), target, width, height, shader);
  } else {
    shade_with(Tag<1>(), target, width, height, shader);
  }
}

/// The same, with no loop within a row at the widths that most tiles have.
template <class Shader>
HWY_INLINE void shade_tile(TargetRows target, Size size, const Shader& shader) {
  if (size.width == 16) {
    shade_with(Widest(), target, 16, size.height, shader);
  } else if (size.width == 32) {
    shade_with(Widest(), target, 32, size.height, shader);
  } else if (size.width == 8) {
    shade_with(Tag<8>(), target, 8, size.height, shader);
  } else {
    shade(target, size, shader);
  }
}

/// Up to two pictures of one stride, over a base.
template <Coverage lower, Coverage upper = Coverage::empty>
struct Stacked {
  Rows base;
  const Pixel* first;
  const Pixel* second;
  std::ptrdiff_t stride;

  template <class D>
  HWY_INLINE auto operator()(D d, int x) const {
    return over<upper>(d, second + x, over<lower>(d, first + x, hn::LoadU(d, base.pixels + x)));
  }
  HWY_INLINE void next_row() {
    base.pixels += base.stride;
    first += stride;
    second += stride;
  }
};

/// A cell's rows lie far apart, in more streams than a processor fetches ahead by itself.
template <Coverage lower, Coverage upper>
struct StackedCell : Stacked<lower, upper> {
  TargetRows ahead;

  HWY_INLINE void next_row() {
    hwy::Prefetch(ahead.pixels);
    ahead.pixels += ahead.stride;
    Stacked<lower, upper>::next_row();
  }
};

constexpr int prefetch_distance = 3 * max_lanes;

constexpr int pair_of(Coverage lower, Coverage upper) {
  return static_cast<int>(lower) * 3 + static_cast<int>(upper);
}

template <Coverage lower, Coverage upper = Coverage::empty>
HWY_INLINE void shade_cell(TargetRows target, Size size, Rows base, Rows first,
                           const Pixel* second) {
  shade_tile(target, size,
             StackedCell<lower, upper>{{base, first.pixels, second, first.stride},
                                       target.from(prefetch_distance, 0)});
}

HWY_INLINE void shade_pair(TargetRows target, Size size, Rows base, Rows first, const Pixel* second,
                           int pair) {
  using enum Coverage;
  switch (pair) {
    case pair_of(empty, empty):
      return shade_cell<empty>(target, size, base, first, second);
    case pair_of(cut_out, empty):
      return shade_cell<cut_out>(target, size, base, first, second);
    case pair_of(cut_out, cut_out):
      return shade_cell<cut_out, cut_out>(target, size, base, first, second);
    case pair_of(cut_out, translucent):
      return shade_cell<cut_out, translucent>(target, size, base, first, second);
    case pair_of(translucent, empty):
      return shade_cell<translucent>(target, size, base, first, second);
    default:  // blending a cut-out picture gives the same pixels as selecting it
      return shade_cell<translucent, translucent>(target, size, base, first, second);
  }
}

void compose(const CellRow& row) {
  const bool in_place = row.beneath.pixels == row.target.pixels;
  for (const CellStack& cell : row.cells) {
    if (in_place && cell.count == 1 && cell.stamps[0] == 0) continue;
    const TargetRows target = row.target.from(cell.x, 0);
    const Rows stamps = Rows{row.stamp_pixels, cell.stamp_width}.from(cell.skip, row.skip);
    Rows base = cell.stamps[0] != 0 ? Rows{stamps.pixels + offset_of(cell.stamps[0]), stamps.stride}
                                    : row.beneath.from(cell.x, 0);
    std::uint32_t next = 1;
    do {
      const StampRef lower = cell.stamps[next];
      const StampRef upper = cell.stamps[next + 1];
      shade_pair(target, {cell.width, row.height}, base,
                 {stamps.pixels + offset_of(lower), stamps.stride},
                 stamps.pixels + offset_of(upper), pair_of(coverage_of(lower), coverage_of(upper)));
      base = {target.pixels, target.stride};
      next += 2;
    } while (next < cell.count);
  }
}

/// With AVX-512 a store can skip lanes at no cost, which spares reading the target.
struct CutOut : Stacked<Coverage::cut_out> {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  template <class D>
  HWY_INLINE auto operator()(D d, int x) const {
    return hn::LoadU(d, first + x);
  }
  template <class D, class V>
  static HWY_INLINE void store(V pixels, D d, Pixel* target) {
    auto ink = hn::Ne(pixels, hn::Zero(d));
    // Highway 1.0 also stores the unused lanes of a vector that is narrower than its register.
    if constexpr (lanes<D> < 4) ink = hn::And(ink, hn::FirstN(d, lanes<D>));
    hn::BlendedStore(pixels, ink, d, target);
  }
#endif
};

HWY_NOINLINE void blit(TargetRows target, Rows source, Size size, Coverage coverage) {
  using enum Coverage;
  const Rows beneath{target.pixels, target.stride};
  const auto [pixels, stride] = source;
  if (coverage == cut_out) {
    shade_tile(target, size, CutOut{{beneath, pixels, pixels, stride}});
  } else if (coverage == translucent) {
    shade_tile(target, size, Stacked<translucent>{beneath, pixels, pixels, stride});
  } else if (coverage == opaque) {
    shade_tile(target, size, Stacked<empty>{source, pixels, pixels, stride});
  }
}

void blit_runs(TargetRows target, Rows source, Size size) {
  const Widest d;
  constexpr int run = 64;  // long enough for a processor to predict which way most runs go
  const int whole_runs = size.width / run * run;
  for (int y = 0; y < size.height; ++y) {
    Pixel* to = target.row(y);
    const Pixel* from = source.row(y);
    for (int start = 0; start < whole_runs; start += run, to += run, from += run) {
      auto all = hn::LoadU(d, from);
      auto any = all;
#pragma GCC unroll 16
      for (int x = lanes<Widest>; x < run; x += lanes<Widest>) {
        all = hn::And(all, hn::LoadU(d, from + x));
        any = hn::Or(any, hn::LoadU(d, from + x));
      }
      if (all_opaque(d, all)) {
#pragma GCC unroll 16
        for (int x = 0; x < run; x += lanes<Widest>) hn::StoreU(hn::LoadU(d, from + x), d, to + x);
      } else if (!hn::AllTrue(d, hn::Eq(any, hn::Zero(d)))) {
#pragma GCC unroll 4
        for (int x = 0; x < run; x += lanes<Widest>) {
          hn::StoreU(over<Coverage::translucent>(d, from + x, hn::LoadU(d, to + x)), d, to + x);
        }
      }
    }
  }
  if (whole_runs == size.width) return;
  blit(target.from(whole_runs, 0), source.from(whole_runs, 0),
       {size.width - whole_runs, size.height}, Coverage::translucent);
}

template <class D>
HWY_INLINE Coverage classify_with(D d, Rows source, Size size) {
  const auto full = hn::Set(d, 255);
  auto all = full;
  auto any = hn::Zero(d);
  for (int y = 0; y < size.height; ++y) {
    auto partial = hn::Zero(d);
    for (int x = 0; x < size.width; x += lanes<D>) {
      const Pixel* pixels = source.from(HWY_MIN(x, size.width - lanes<D>), y).pixels;
      const auto alpha = hn::ShiftRight<24>(hn::LoadU(d, pixels));
      all = hn::And(all, alpha);
      any = hn::Or(any, alpha);
      partial = hn::Or(partial, hn::IfThenZeroElse(hn::Eq(alpha, full), alpha));
    }
    if (!hn::AllTrue(d, hn::Eq(partial, hn::Zero(d)))) return Coverage::translucent;
  }
  if (hn::AllTrue(d, hn::Eq(any, hn::Zero(d)))) return Coverage::empty;
  return hn::AllTrue(d, hn::Eq(all, full)) ? Coverage::opaque : Coverage::cut_out;
}

Coverage classify(Rows source, Size size) {
  if (size.width >= lanes<Widest>) return classify_with(Widest(), source, size);
  return size.width >= lanes<Tag<4>> ? classify_with(Tag<4>(), source, size)
                                     : classify_with(Tag<1>(), source, size);
}

/// Neighbouring columns come from neighbouring texels, so one load and a shuffle replace a gather.
template <int height, class D>
HWY_INLINE void enlarge_with(D d, TargetRows target, const Pixel* source,
                             const std::int32_t* columns, int width) {
  const hn::RebindToSigned<D> di;
  const std::int32_t origin = columns[0];
  const auto pick = [&](int x) HWY_ATTR {
    const auto picks = hn::Sub(hn::LoadU(di, columns + x), hn::Set(di, columns[x]));
    return LanePicker<D>(picks)(hn::LoadU(d, source + (columns[x] - origin)));
  };
  constexpr int pace = 2 * lanes<D>;
  const auto step = [&](int x) HWY_ATTR {
    const auto first = pick(x);
    const auto second = pick(x + lanes<D>);
#pragma GCC unroll 4
    for (int y = 0; y < height; ++y) {
      hn::StoreU(first, d, target.from(x, y).pixels);
      hn::StoreU(second, d, target.from(x + lanes<D>, y).pixels);
    }
  };
  // Aligned, two vectors fill whole cache lines of one row before the next row is touched.
  const auto misaligned = reinterpret_cast<std::uintptr_t>(target.pixels) / sizeof(Pixel) % pace;
  const int last = width - pace;
  step(0);
  for (int x = pace - static_cast<int>(misaligned); x < last; x += pace) step(x);
  step(last);
}

void enlarge(TargetRows target, const Pixel* source, const std::int32_t* columns, Size size) {
  const Widest d;
  for (int y = 0; y < size.height;) {
    const int left = size.height - y;
    const TargetRows rows = target.from(0, y);
    if (size.width < 2 * lanes<Widest>) {
      for (int x = 0; x < size.width; ++x) rows.pixels[x] = source[columns[x] - columns[0]];
      y += 1;
    } else if (left == 1) {
      enlarge_with<1>(d, rows, source, columns, size.width);
      y += 1;
    } else if (left == 2 || left == 4) {
      enlarge_with<2>(d, rows, source, columns, size.width);
      y += 2;
    } else {
      enlarge_with<3>(d, rows, source, columns, size.width);
      y += 3;
    }
  }
}

/// A bit for each lane of a mask.
template <class D, class M>
HWY_INLINE std::uint32_t bits_of(D d, M mask) {
#if HWY_TARGET == HWY_WASM
  static_assert(lanes<D> == 4);
  return wasm_i32x4_bitmask(hn::VecFromMask(d, mask).raw);
#else
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, mask, bits.data());
  return bits[0] | std::uint32_t{bits[1]} << 8;
#endif
}

template <class D, class V>
HWY_INLINE std::uint32_t nonzero_lanes(D d, V words) {
  return bits_of(d, hn::Ne(words, hn::Zero(d)));
}

void trace(Rows stamp, Size size, std::uint32_t* words) {
  const Widest d;
  const std::ptrdiff_t pitch = Silhouette::pitch(size);
  for (int left = 0; left < size.width; left += 32, words += 2 * pitch) {
    const std::uint32_t within = ~0U >> HWY_MAX(left + 32 - size.width, 0);
    for (int y = 0; y < size.height; ++y) {
      std::uint32_t ink = 0;
      std::uint32_t solid = 0;
      for (int x = 0; x < 32; x += lanes<Widest>) {
        const auto pixels = hn::LoadU(d, stamp.row(y) + left + x);
        ink |= nonzero_lanes(d, pixels) << x;
        solid |= bits_of(d, hn::Eq(hn::ShiftRight<24>(pixels), hn::Set(d, 255))) << x;
      }
      words[y] = ink & within;
      words[pitch + y] = solid & within;
    }
  }
}

std::uint32_t uncovered(std::uint32_t* cover, int shift, Silhouette stamp, bool hides) {
  const Widest d;
  // A column of the stamp lies across two of the cover.
  const auto left = [&](auto bits) HWY_ATTR { return hn::ShiftLeftSame(bits, shift); };
  const auto right = [&](auto bits) HWY_ATTR {
    return hn::ShiftRightSame(hn::ShiftRight<1>(bits), 31 - shift);
  };
  const auto hiding = hn::Set(d, hides ? ~0U : 0U);
  std::uint32_t rows = 0;
  for (int column = 0; column < stamp.columns(); ++column, cover += band_height) {
#pragma GCC unroll 4
    for (int y = 0; y < band_height; y += lanes<Widest>) {
      const auto ink = hn::LoadU(d, stamp.ink(column) + y);
      const auto solid = hn::And(hn::LoadU(d, stamp.solid(column) + y), hiding);
      const auto first = hn::Load(d, cover + y);
      const auto second = hn::Load(d, cover + band_height + y);
      const auto shown = hn::Or(hn::AndNot(first, left(ink)), hn::AndNot(second, right(ink)));
      rows |= nonzero_lanes(d, shown) << y;
      hn::Store(hn::Or(first, left(solid)), d, cover + y);
      hn::Store(hn::Or(second, right(solid)), d, cover + band_height + y);
    }
  }
  return rows;
}

std::uint32_t nonzero(const std::uint32_t* words) {
  const Widest d;
  std::uint32_t bits = 0;
#pragma GCC unroll 8
  for (int x = 0; x < 32; x += lanes<Widest>)
    bits |= nonzero_lanes(d, hn::LoadU(d, words + x)) << x;
  return bits;
}

}  // namespace

BlitKernels blit_kernels() {
  return {compose, blit, blit_runs, enlarge, classify, trace, uncovered, nonzero};
}

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calque::detail {

HWY_EXPORT(blit_kernels);

BlitKernels best_blit_kernels() { return HWY_DYNAMIC_DISPATCH(blit_kernels)(); }

}  // namespace calque::detail
#endif
