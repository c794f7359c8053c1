// The steps of effects, as plain loops without branches. Highway has the compiler vectorise them
// once for each instruction set, and picks the best at run time.
#include "plan/filters.hpp"

#include <algorithm>

#include "plan/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plan/filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace calque::detail::HWY_NAMESPACE {
namespace {

/// Takes one picture through one step. `in` and `out` do not overlap.
class StepRunner {
 public:
  StepRunner(Rows in, TargetRows out, Size size, Flip flip, FilterScratch& scratch)
      : in_(in),
        out_(out),
        width_(size.width),
        height_(size.height),
        flip_(flip),
        scratch_(scratch) {}

  void operator()(const step::SwapColors& palette) const {
    each_row([&](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int) HWY_ATTR {
      std::copy_n(in, width, out);
      // Backwards, so that the first match is the one that stays.
      for (std::size_t i = palette.swaps.size(); i-- > 0;) {
        const Pixel from = palette.swaps[i].from;
        const Pixel to = premultiply(unpack_straight(palette.swaps[i].to));
        for (int x = 0; x < width; ++x) out[x] = in[x] == from ? to : out[x];
      }
      redo_translucent(in, out, width, [&](Pixel pixel) HWY_ATTR {
        for (const auto& [from, to] : palette.swaps) {
          if (scaled(from, alpha_of(pixel)) == pixel)
            return scaled(to | opaque, mul(alpha_of(pixel), alpha_of(to)));
        }
        return pixel;
      });
    });
  }

  void operator()(const step::Outline& outline) const {
    const int radius = outline.width;
    each_row([&](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int y) HWY_ATTR {
      // The largest pixel nearby is the one with the largest alpha.
      std::fill_n(out, width, 0);
      for (int dy = std::max(-radius, -y); dy <= std::min(radius, height_ - 1 - y); ++dy) {
        const Pixel* HWY_RESTRICT nearby = in_.row(y + dy);
        for (int dx = -radius; dx <= radius; ++dx) {
          if (dx * dx + dy * dy > radius * radius) continue;
          const int end = std::min(width, width - dx);
          for (int x = std::max(0, -dx); x < end; ++x) out[x] = std::max(out[x], nearby[x + dx]);
        }
      }
      const Pixel color = outline.color;
      for (int x = 0; x < width; ++x) out[x] = over(in[x], scaled(color, alpha_of(out[x])));
    });
  }

  void operator()(const step::Shadow& shadow) const {
    const GridPoint by = shadow.offset_before(flip_);
    const Pixel color = shadow.color;
    each_row([&](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int y) HWY_ATTR {
      std::copy_n(in, width, out);
      if (y - by.y < 0 || y - by.y >= height_) return;
      const Pixel* HWY_RESTRICT caster = in_.row(y - by.y);
      const int end = std::min(width, width + by.x);
      for (int x = std::max(0, by.x); x < end; ++x)
        out[x] = over(in[x], scaled(color, alpha_of(caster[x - by.x])));
    });
  }

  void operator()(const step::ColorMatrix& matrix) const {
    each_pixel([rows = matrix.rows](Pixel pixel) HWY_ATTR {
      const auto at = [pixel](int shift)
                          HWY_ATTR { return static_cast<std::int32_t>(channel_of(pixel, shift)); };
      const auto mixed = [&](const std::array<std::int32_t, 4>& row) HWY_ATTR {
        constexpr int bits = step::ColorMatrix::fraction_bits;
        const std::int32_t sum =
            row[0] * at(16) + row[1] * at(8) + row[2] * at(0) + row[3] * at(24);
        return static_cast<Pixel>(HWY_MIN(HWY_MAX((sum + (1 << (bits - 1))) >> bits, 0), at(24)));
      };
      return (pixel & opaque) | mixed(rows[0]) << 16 | mixed(rows[1]) << 8 | mixed(rows[2]);
    });
  }

  void operator()(const step::ColorTable& grading) const {
    const Pixel* HWY_RESTRICT table = grading.table->pixels.data();
    const int n = grading.table->size.height;
    each_row([&](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int) HWY_ATTR {
      for (int x = 0; x < width; ++x)
        out[x] = look_up(table, n, in[x]) & (in[x] == 0 ? 0 : opaque_white);
      redo_translucent(in, out, width, [&](Pixel pixel) HWY_ATTR {
        return scaled(look_up(table, n, pack_straight(unpremultiply(pixel))), alpha_of(pixel));
      });
    });
  }

  void operator()(const step::Blur& blur) const {
    const std::array<int, 3> radii = blur.box_radii();
    scratch_.blurred.resize(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_));
    const TargetRows spare{scratch_.blurred.data(), width_};
    // The last pass down the columns has to land in `out_`.
    const auto passes = std::ranges::count_if(radii, [](int radius) { return radius > 0; });
    TargetRows done = passes % 2 == 0 ? out_ : spare;
    for (int y = 0; y < height_; ++y) {
      std::copy_n(in_.row(y), in_.row(y) != done.row(y) ? width_ : 0, done.row(y));
      for (const int radius : radii) box_across(done.row(y), radius);
    }
    for (const int radius : radii) {
      if (radius == 0) continue;
      const TargetRows next = done.pixels == spare.pixels ? out_ : spare;
      box_down(done, next, radius);
      done = next;
    }
  }

  void operator()(const step::Bloom& bloom) const {
    each_pixel([threshold = bloom.threshold, gain = bloom.gain](Pixel pixel) HWY_ATTR {
      const std::uint32_t floor = mul(threshold, alpha_of(pixel));
      const auto excess = [&](int shift) HWY_ATTR {
        return HWY_MIN((HWY_MAX(channel_of(pixel, shift), floor) - floor) * gain >> 8, 255U);
      };
      const std::uint32_t red = excess(16);
      const std::uint32_t green = excess(8);
      const std::uint32_t blue = excess(0);
      return HWY_MAX(red, HWY_MAX(green, blue)) << 24 | red << 16 | green << 8 | blue;
    });
    StepRunner(out_, out_, {width_, height_}, flip_,
               scratch_)(bloom.blur);  // a blur may work in place
    each_row([](const Pixel* in, Pixel* out, int width, int) HWY_ATTR {
      const std::uint8_t* HWY_RESTRICT picture = bytes(in);
      std::uint8_t* HWY_RESTRICT glow = bytes(out);
      for (int i = 0; i < 4 * width; ++i) {
        const auto room = static_cast<std::uint8_t>(~picture[i]);
        glow[i] = static_cast<std::uint8_t>(picture[i] + HWY_MIN(glow[i], room));
      }
    });
  }

  void operator()(const step::RowOffsets& rows) const {
    each_row([&](const Pixel* in, Pixel* out, int width, int y) HWY_ATTR {
      const int by = std::clamp(rows.offsets[static_cast<std::size_t>(y) % rows.offsets.size()],
                                -width, width);
      const int gap = std::abs(by);
      std::copy_n(in + std::max(-by, 0), width - gap, out + std::max(by, 0));
      std::fill_n(by > 0 ? out : out + width - gap, gap, by > 0 ? in[0] : in[width - 1]);
    });
  }

  void operator()(const step::Dissolve& dissolve) const {
    const ImageData& thresholds = *dissolve.thresholds;
    const auto texel = [](int i, int texels, int pixels) {
      return static_cast<int>(((2 * std::int64_t{i} + 1) * texels - 1) /
                              (2 * std::int64_t{pixels}));
    };
    std::uint16_t* columns = sums(0, width_);
    for (int x = 0; x < width_; ++x)
      columns[x] = static_cast<std::uint16_t>(texel(x, thresholds.size.width, width_));
    std::uint16_t* HWY_RESTRICT levels = sums(1, width_);
    const std::uint32_t level = dissolve.level;
    int stretched_row = -1;
    each_row([&](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int y) HWY_ATTR {
      if (const int v = texel(y, thresholds.size.height, height_); v != stretched_row) {
        stretched_row = v;
        for (int x = 0; x < width; ++x)
          levels[x] = static_cast<std::uint16_t>(channel_of(thresholds.row(v)[columns[x]], 8));
      }
      for (int x = 0; x < width; ++x) out[x] = in[x] & (levels[x] >= level ? opaque_white : 0);
    });
  }

  void operator()(const step::Scanlines& lines) const {
    const std::uint32_t brightness = lines.brightness;
    each_row([&](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int y) HWY_ATTR {
      if (y % lines.period != lines.period - 1) {
        std::copy_n(in, width, out);
        return;
      }
      for (int x = 0; x < width; ++x)
        out[x] = (in[x] & opaque) | scaled(in[x] & ~opaque, brightness);
    });
  }

 private:
  static constexpr Pixel opaque = 0xFF000000;

  static const std::uint8_t* bytes(const Pixel* pixels) {
    return reinterpret_cast<const std::uint8_t*>(pixels);
  }
  static std::uint8_t* bytes(Pixel* pixels) { return reinterpret_cast<std::uint8_t*>(pixels); }

  std::uint16_t* sums(std::size_t which, int count) const {
    std::vector<std::uint16_t>& list = scratch_.sums[which];
    list.resize(std::max(list.size(), static_cast<std::size_t>(count)));
    return list.data();
  }

  template <class Run>
  HWY_INLINE void each_row(Run run) const {
    for (int y = 0; y < height_; ++y) run(in_.row(y), out_.row(y), width_, y);
  }

  template <class Map>
  HWY_INLINE void each_pixel(Map map) const {
    each_row([map](const Pixel* HWY_RESTRICT in, Pixel* HWY_RESTRICT out, int width, int) HWY_ATTR {
      for (int x = 0; x < width; ++x) out[x] = map(in[x]);
    });
  }

  /// After a quick loop that is right only for pixels that are opaque or transparent.
  template <class Map>
  static HWY_INLINE void redo_translucent(const Pixel* in, Pixel* out, int width, Map map) {
    const auto is_translucent = [](Pixel pixel)
                                    HWY_ATTR { return alpha_of(pixel) - 1 < 254 ? 1U : 0U; };
    unsigned any = 0;
    for (int x = 0; x < width; ++x) any |= is_translucent(in[x]);
    for (int x = 0; any != 0 && x < width; ++x) {
      if (is_translucent(in[x]) != 0) out[x] = map(in[x]);
    }
  }

  /// Tetrahedral interpolation: from the nearest corner of the table's cube towards its opposite,
  /// along the axes in the order of their fractions.
  static HWY_INLINE Pixel look_up(const Pixel* table, int n, Pixel color) {
    int first = 0;
    const auto fraction = [&](int shift, int stride) HWY_ATTR {
      const int position = static_cast<int>(channel_of(color, shift)) * (n - 1);
      const int cell = HWY_MIN((position * 0x8081) >> 23, n - 2);  // position / 255
      first += cell * stride;
      return (position - cell * 255) << 16 | stride;  // sorting these takes the strides along
    };
    const int red = fraction(16, 1);
    const int green = fraction(8, n * n);
    const int blue = fraction(0, n);
    const int most = HWY_MAX(red, HWY_MAX(green, blue));
    const int least = HWY_MIN(red, HWY_MIN(green, blue));
    const int middle = red + green + blue - most - least;

    constexpr Pixel pair = 0x00FF00FF;
    Pixel even = 0x00800080;
    Pixel odd = 0x00000080;
    const auto add = [&](int at, int weight) HWY_ATTR {
      even += (table[at] & pair) * static_cast<Pixel>(weight);
      odd += channel_of(table[at], 8) * static_cast<Pixel>(weight);
    };
    add(first, 255 - (most >> 16));
    add(first + (most & 0xFFFF), (most >> 16) - (middle >> 16));
    add(first + ((most + middle) & 0xFFFF), (middle >> 16) - (least >> 16));
    add(first + 1 + n + n * n, least >> 16);
    return opaque | ((even + (even >> 8 & pair)) >> 8 & pair) | ((odd + (odd >> 8)) & 0xFF00);
  }

  /// The contract's mean of a box of 2 * radius + 1 pixels.
  static HWY_INLINE void store_means(const std::uint16_t* HWY_RESTRICT totals,
                                     std::uint8_t* HWY_RESTRICT out, int count, int radius) {
    const auto reciprocal = static_cast<std::uint16_t>(65535 / (2 * radius + 1) + 1);
    for (int i = 0; i < count; ++i) {
      const auto total = static_cast<std::uint16_t>(totals[i] + radius);
      out[i] = static_cast<std::uint8_t>(static_cast<std::uint32_t>(total) * reciprocal >> 16);
    }
  }

  /// A running sum would be one pixel at a time. Doubling windows of 1, 2, 4... pixels is not.
  void box_across(Pixel* row, int radius) const {
    if (radius == 0) return;
    const int channels = 4 * width_;
    int count = channels + 8 * radius;
    std::uint16_t* windows = sums(0, count);
    std::uint16_t* doubled = sums(1, count);
    std::uint16_t* HWY_RESTRICT totals = sums(2, channels);
    std::copy_n(bytes(row), channels, windows + 4 * radius);
    for (int i = 0; i < 4 * radius; ++i) {
      windows[i] = bytes(row)[i % 4];
      windows[4 * radius + channels + i] = bytes(row + width_ - 1)[i % 4];
    }
    std::copy_n(windows, channels, totals);
    for (int length = 1, summed = 1; length <= radius; length *= 2) {
      count -= 4 * length;
      const std::uint16_t* HWY_RESTRICT from = windows;
      std::uint16_t* HWY_RESTRICT to = doubled;
      for (int i = 0; i < count; ++i)
        to[i] = static_cast<std::uint16_t>(from[i] + from[i + 4 * length]);
      std::swap(windows, doubled);
      if ((radius & length) == 0) continue;
      for (int i = 0; i < channels; ++i)
        totals[i] = static_cast<std::uint16_t>(totals[i] + to[4 * summed + i]);
      summed += 2 * length;
    }
    store_means(totals, bytes(row), channels, radius);
  }

  void box_down(Rows in, TargetRows out, int radius) const {
    const int channels = 4 * width_;
    const auto row = [&](int y) HWY_ATTR { return bytes(in.row(std::clamp(y, 0, height_ - 1))); };
    std::uint16_t* HWY_RESTRICT totals = sums(0, channels);
    std::fill_n(totals, channels, 0);
    for (int y = -radius; y <= radius; ++y) {
      const std::uint8_t* HWY_RESTRICT entering = row(y);
      for (int i = 0; i < channels; ++i)
        totals[i] = static_cast<std::uint16_t>(totals[i] + entering[i]);
    }
    for (int y = 0; y < height_; ++y) {
      store_means(totals, bytes(out.row(y)), channels, radius);
      const std::uint8_t* HWY_RESTRICT entering = row(y + radius + 1);
      const std::uint8_t* HWY_RESTRICT leaving = row(y - radius);
      for (int i = 0; i < channels; ++i)
        totals[i] = static_cast<std::uint16_t>(totals[i] + entering[i] - leaving[i]);
    }
  }

  Rows in_;
  TargetRows out_;
  int width_;
  int height_;
  Flip flip_;
  FilterScratch& scratch_;
};

}  // namespace

void run_step(const EffectStep& step, Rows in, TargetRows out, Size size, Flip flip,
              FilterScratch& scratch) {
  std::visit(StepRunner(in, out, size, flip, scratch), step);
}

}  // namespace calque::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace calque::detail {

HWY_EXPORT(run_step);

void apply_effect(const EffectData& effect, Flip flip, Rows source, Size size, Pixel* result,
                  FilterScratch& scratch) {
  const Size grown = effect.grown(size);
  const std::size_t count = checked_pixel_count(grown);
  if (effect.steps.size() > 1 || effect.margin > 0) scratch.other.resize(count);
  // Whichever has the last step write to the result.
  TargetRows next{result, grown.width};
  TargetRows spare{scratch.other.data(), grown.width};
  if (effect.steps.size() % 2 == 0) std::swap(next, spare);

  if (effect.margin > 0) {
    std::fill_n(spare.pixels, count, 0);
    for (int y = 0; y < size.height; ++y) {
      std::copy_n(source.row(y), size.width, spare.from(effect.margin, effect.margin).row(y));
    }
    source = spare;
  }
  for (const EffectStep& step : effect.steps) {
    HWY_DYNAMIC_DISPATCH(run_step)(step, source, next, grown, flip, scratch);
    source = next;
    std::swap(next, spare);
  }
}

}  // namespace calque::detail
#endif
