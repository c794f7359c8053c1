#include <algorithm>
#include <cmath>

#include "core/angles.hpp"
#include "core/effect_data.hpp"
#include "core/fail.hpp"
#include "core/hash.hpp"

namespace calque {

using namespace detail;

namespace {

using Matrix = std::array<std::array<double, 4>, 3>;

/// How bright red, green and blue look: the weights of Rec. 709.
constexpr std::array<double, 3> luminance{0.2126, 0.7152, 0.0722};
constexpr int max_row_offset = 65536;

template <class Number>
Number in_range(Number value, double low, double high, const char* what) {
  if (!(value >= low && value <= high)) {
    fail(ErrorCode::out_of_range, "{} is {}, which is not from {} to {}", what, value, low, high);
  }
  return value;
}

/// An amount that a game animates may overshoot, so it is clamped to 0..1.
double share(double amount, const char* what) {
  if (std::isnan(amount)) fail(ErrorCode::invalid_argument, "{} is NaN", what);
  return std::clamp(amount, 0.0, 1.0);
}

std::uint32_t in_units(double value, int unit) {
  return static_cast<std::uint32_t>(std::lround(value * unit));
}

Effect effect_of(EffectStep step, std::uint64_t hash, int margin = 0) {
  Effect effect;
  EffectData& data = Access::data(effect).edit();
  data.margin = margin;
  data.recolors_only = std::holds_alternative<step::SwapColors>(step) ||
                       std::holds_alternative<step::ColorMatrix>(step) ||
                       std::holds_alternative<step::ColorTable>(step);
  data.keeps_opaque = margin == 0 && !std::holds_alternative<step::SwapColors>(step) &&
                      !std::holds_alternative<step::Dissolve>(step);
  data.has_shadow = std::holds_alternative<step::Shadow>(step);
  data.hash = hash_more(hash, step.index());
  data.steps.push_back(std::move(step));
  return effect;
}

/// Part of the way from no change to the picture's brightness in these colours.
Effect towards_one_hue(const std::array<double, 3>& color, double amount) {
  if (amount == 0) return {};
  Matrix rows{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      rows[row][column] =
          amount * color[row] * luminance[column] + (row == column ? 1 - amount : 0);
    }
  }
  return effects::color_matrix(rows);
}

}  // namespace

Effect Effect::then(const Effect& next) const {
  if (!data_ || !next.data_) return data_ ? *this : next;
  if (data_->steps.size() + next.data_->steps.size() > EffectData::max_steps) {
    fail(ErrorCode::limit, "at most {} effects can follow one another", EffectData::max_steps);
  }
  Effect both = *this;
  EffectData& data = both.data_.edit();
  data.steps.insert(data.steps.end(), next.data_->steps.begin(), next.data_->steps.end());
  data.margin += next.data_->margin;
  data.recolors_only &= next.data_->recolors_only;
  data.keeps_opaque &= next.data_->keeps_opaque;
  data.has_shadow |= next.data_->has_shadow;
  data.hash += next.data_->hash;  // a sum does not depend on how the steps were grouped
  return both;
}

bool Effect::operator==(const Effect& other) const {
  return same_effect(data_.get(), other.data_.get());
}

Effect effects::palette(const std::vector<ColorSwap>& swaps) {
  in_range(static_cast<double>(swaps.size()), 0, 256, "a palette's number of colours");
  if (swaps.empty()) return {};
  step::SwapColors step;
  std::uint64_t hash = 0;
  for (const auto& [from, to] : swaps) {
    step.swaps.push_back({pack_straight({from.r, from.g, from.b}), pack_straight(to)});
    hash = hash_of(hash, step.swaps.back().from, step.swaps.back().to);
  }
  return effect_of(std::move(step), hash);
}

Effect effects::outline(Color color, int width) {
  const step::Outline step{premultiply(color), in_range(width, 1, 8, "an outline's width")};
  return effect_of(step, hash_of(step.color, width), width);
}

Effect effects::shadow(Color color, GridPoint offset) {
  for (const int distance : {offset.x, offset.y}) in_range(distance, -64, 64, "a shadow's offset");
  const step::Shadow step{premultiply(color), offset};
  return effect_of(step, hash_of(step.color, offset.x, offset.y),
                   std::max(std::abs(offset.x), std::abs(offset.y)));
}

Effect effects::color_matrix(const Matrix& rows) {
  step::ColorMatrix step{};
  std::uint64_t hash = 0;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const double factor = in_range(rows[row][column], -8, 8, "a number of a colour matrix");
      step.rows[row][column] =
          static_cast<std::int32_t>(std::lround(factor * (1 << step::ColorMatrix::fraction_bits)));
      hash = hash_of(hash, step.rows[row][column]);
    }
  }
  return effect_of(step, hash);
}

Effect effects::grey(double amount) {
  return towards_one_hue({1, 1, 1}, share(amount, "the amount of grey"));
}

Effect effects::sepia(double amount) {
  return towards_one_hue({1.2, 1, 0.74}, share(amount, "the amount of sepia"));
}

/// A rotation of the colour cube about its grey diagonal.
Effect effects::hue(double degrees) {
  const Rotation turn(wrapped_degrees(degrees, "a hue's angle"));
  const double common = (1 - turn.cos) / 3;
  const double same = common + turn.cos;
  const double ahead = common + turn.sin / std::sqrt(3.0);
  const double behind = common - turn.sin / std::sqrt(3.0);
  return color_matrix(
      {{{same, behind, ahead, 0}, {ahead, same, behind, 0}, {behind, ahead, same, 0}}});
}

Effect effects::color_table(const Image& table) {
  const int n = table.height();
  if (n < 2 || n > 64 || table.width() != n * n) {
    fail(ErrorCode::invalid_argument,
         "a colour table is n * n pixels wide and n high, for an n from 2 to 64, not {} x {}",
         table.width(), n);
  }
  return effect_of(step::ColorTable{Access::data(table)}, data_of(table)->serial);
}

Image effects::neutral_color_table(int n) {
  in_range(n, 2, 64, "the side of a colour table");
  const auto level = [n](int i) {
    return static_cast<std::uint8_t>((i * 255 + (n - 1) / 2) / (n - 1));
  };
  std::vector<Pixel> pixels;
  for (int y = 0; y < n; ++y) {
    for (int x = 0; x < n * n; ++x)
      pixels.push_back(premultiply({level(x % n), level(y), level(x / n)}));
  }
  return Image::from_premultiplied({n * n, n}, std::move(pixels));
}

Effect effects::blur(int radius) {
  if (in_range(radius, 0, 96, "a blur's radius") == 0) return {};
  return effect_of(step::Blur{radius}, hash_of(radius));
}

Effect effects::bloom(double threshold, int radius, double strength) {
  const step::Bloom step{in_units(share(threshold, "a bloom's threshold"), 255),
                         in_units(in_range(strength, 0, 16, "a bloom's strength"), 256),
                         {in_range(radius, 0, 96, "a bloom's radius")}};
  return effect_of(step, hash_of(step.threshold, step.gain, radius));
}

Effect effects::row_offsets(const std::vector<int>& offsets) {
  if (offsets.empty()) return {};
  step::RowOffsets step;
  std::uint64_t hash = 0;
  for (const int offset : offsets) {
    step.offsets.push_back(std::clamp(offset, -max_row_offset, max_row_offset));
    hash = hash_of(hash, step.offsets.back());
  }
  return effect_of(std::move(step), hash);
}

Effect effects::waves(double amplitude, int wavelength, double phase) {
  in_range(amplitude, -max_row_offset, max_row_offset, "the waves' amplitude");
  in_range(wavelength, 1, max_image_side, "the waves' length");
  const double start = wrapped_degrees(phase * 360, "the waves' phase");
  std::vector<int> offsets;
  offsets.reserve(static_cast<std::size_t>(wavelength));
  for (int row = 0; row < wavelength; ++row) {
    offsets.push_back(Coord(amplitude * Rotation(start + 360.0 * row / wavelength).sin).round());
  }
  return row_offsets(offsets);
}

Effect effects::dissolve(const Image& thresholds, double progress) {
  if (thresholds.empty()) fail(ErrorCode::invalid_argument, "a dissolve's thresholds are empty");
  const std::uint32_t level = in_units(share(progress, "a dissolve's progress"), 256);
  if (level == 0) return {};
  return effect_of(step::Dissolve{Access::data(thresholds), level},
                   hash_of(data_of(thresholds)->serial, level));
}

Effect effects::scanlines(double darkness, int period) {
  const step::Scanlines step{255 - in_units(share(darkness, "the scanlines' darkness"), 255),
                             in_range(period, 1, max_image_side, "the scanlines' period")};
  return effect_of(step, hash_of(step.brightness, period));
}

}  // namespace calque
