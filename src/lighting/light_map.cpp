// The loops over a row are plain 16-bit arithmetic, which compilers turn into vectors.
#include "lighting/light_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace calque::detail::lighting {

namespace {

constexpr int fraction_bits = 3;
constexpr std::int16_t white_sum = 255 << fraction_bits;
constexpr double brightest = 65535;
constexpr double max_intensity = 8;  // with which a sum still fits 15 bits

constexpr double automatic_texels = 480 * 270;
constexpr double max_texels_a_side = 4096;

/// The product of two fractions of 65536.
std::uint16_t times(std::uint16_t a, std::uint16_t b) {
  return static_cast<std::uint16_t>(std::uint32_t{a} * b >> 16);
}

std::uint16_t level_of(std::int16_t coverage) {
  constexpr std::int16_t most = Coverage::full - 1;
  const std::int16_t clamped = std::max<std::int16_t>(std::min(coverage, most), 0);
  return static_cast<std::uint16_t>(clamped * (65536 / Coverage::full));
}

std::int16_t brightened(std::int16_t sum, std::uint16_t by) {
  return std::min(static_cast<std::int16_t>(sum + by), white_sum);
}

/// What a light adds to red, green and blue where it is brightest.
std::array<std::uint16_t, 3> strengths_of(const Lighting::Light& light) {
  const double scale =
      std::clamp(light.intensity, 0.0, max_intensity) * light.color.a / 255 * (1 << fraction_bits);
  const auto scaled = [&](int channel) { return static_cast<std::uint16_t>(channel * scale); };
  return {scaled(light.color.r), scaled(light.color.g), scaled(light.color.b)};
}

/// Brightness is (1 - distance² / radius²)², which is smooth at both ends and needs no root.
void shade_row(std::uint16_t* __restrict levels, const std::int16_t* __restrict coverage,
               const std::uint16_t* __restrict column_falloff, std::uint16_t row_level,
               std::size_t count) {
  for (std::size_t x = 0; x < count; ++x) {
    const auto left =
        static_cast<std::uint16_t>(row_level - std::min(column_falloff[x], row_level));
    levels[x] = times(left, left);
  }
  // In the same loop, GCC would widen both products to 32 bits.
  for (std::size_t x = 0; x < count; ++x) levels[x] = times(levels[x], level_of(coverage[x]));
}

void add_row(std::int16_t* __restrict red, std::int16_t* __restrict green,
             std::int16_t* __restrict blue, const std::uint16_t* __restrict levels,
             std::array<std::uint16_t, 3> strengths, std::size_t count) {
  for (std::size_t x = 0; x < count; ++x) {
    red[x] = brightened(red[x], times(levels[x], strengths[0]));
    green[x] = brightened(green[x], times(levels[x], strengths[1]));
    blue[x] = brightened(blue[x], times(levels[x], strengths[2]));
  }
}

/// Dims what lies towards and beyond the sides of a light's cone.
class Cone {
 public:
  explicit Cone(const Lighting::Light& light) : is_whole_(light.cone >= 360) {
    if (is_whole_) return;
    // Even a sharp cone fades a little, or its sides would be jagged.
    constexpr double least_fade = 0.02;
    const double half = light.cone / 2;
    const double outer = Vec2::from_degrees(half).x;
    const double inner =
        Vec2::from_degrees(half * (1 - std::clamp(light.cone_fade, least_fade, 1.0))).x;
    axis_ = Vec2::from_degrees(light.rotation);
    outer_cosine_ = static_cast<float>(outer);
    steepness_ = static_cast<float>(1 / std::max(inner - outer, 1e-7));
  }

  /// `first` is where the row's first texel lies from the light, in texels.
  void dim(std::uint16_t* levels, Vec2 first, int count) const {
    if (is_whole_) return;
    const auto left = static_cast<float>(first.x);
    const auto across = static_cast<float>(axis_.x);
    const auto row_along = static_cast<float>(first.y * axis_.y);
    const auto row_squared = static_cast<float>(first.y * first.y + 1e-6);
    for (int i = 0; i < count; ++i) {
      const float x = left + static_cast<float>(i);
      const float cosine = (x * across + row_along) / std::sqrt(x * x + row_squared);
      const float level = (cosine - outer_cosine_) * steepness_ * static_cast<float>(levels[i]);
      const float most = levels[i];
      levels[i] = static_cast<std::uint16_t>(std::min(std::max(level, 0.0F), most));
    }
  }

 private:
  bool is_whole_;
  Vec2 axis_;
  float outer_cosine_ = 0;
  float steepness_ = 0;
};

/// Red, green and blue at a point of a picture, from 0 to 65535, filtered. It is black outside.
std::array<std::uint16_t, 3> sample(std::span<const std::uint32_t> pixels, Size size, Vec2 at) {
  if (!(at.x >= 0 && at.y >= 0 && at.x < size.width && at.y < size.height)) return {};
  const int x = std::max(static_cast<int>(at.x * 256) - 128, 0);
  const int y = std::max(static_cast<int>(at.y * 256) - 128, 0);
  std::array<std::uint32_t, 3> sums{};
  for (int corner = 0; corner < 4; ++corner) {
    const int right = corner % 2;
    const int down = corner / 2;
    const auto column = static_cast<std::size_t>(std::min(x / 256 + right, size.width - 1));
    const auto row = static_cast<std::size_t>(std::min(y / 256 + down, size.height - 1));
    const auto weight = static_cast<std::uint32_t>((right == 1 ? x % 256 : 256 - x % 256) *
                                                   (down == 1 ? y % 256 : 256 - y % 256));
    const std::uint32_t pixel = pixels[row * static_cast<std::size_t>(size.width) + column];
    for (std::size_t i = 0; i < 3; ++i) sums[i] += (pixel >> (16 - 8 * i) & 255) * weight;
  }
  const auto level = [&](std::size_t i) {
    return static_cast<std::uint16_t>(sums[i] / 256 * 257 / 256);
  };
  return {level(0), level(1), level(2)};
}

}  // namespace

TexelGrid TexelGrid::for_view(const Frame& frame, double texel_size) {
  const Box view = frame.visible_box();
  const Vec2 low(view.position());
  const Vec2 high(Point{view.right(), view.bottom()});
  if (texel_size == 0) {
    const double pixels = static_cast<double>(frame.clip().width) * frame.clip().height;
    texel_size = std::sqrt(pixels / automatic_texels);
  }
  const double least =
      std::max(std::max(texel_size, 1.0) / frame.camera().zoom / std::numbers::sqrt2,
               std::max(high.x - low.x, high.y - low.y) / max_texels_a_side);
  double texel = 1.0 / Coord::steps_per_pixel;
  while (texel < least) texel *= 2;

  // With a texel to spare on each side, for the filter.
  const double step = texel * block;
  const Vec2 first{std::floor((low.x - texel) / step), std::floor((low.y - texel) / step)};
  const Vec2 last{std::ceil((high.x + texel) / step), std::ceil((high.y + texel) / step)};
  return {first * step,
          texel,
          {static_cast<int>(last.x - first.x) * block, static_cast<int>(last.y - first.y) * block}};
}

double reach_of(const Lighting::Light& light) {
  const double radius = light.radius.pixels();
  if (light.picture.empty()) return radius;
  return Vec2{radius, radius * light.picture.height() / light.picture.width()}.length();
}

void LightMap::start(const TexelGrid& grid) {
  grid_ = grid;
  const auto width = static_cast<std::size_t>(grid.size.width);
  sums_.clear();
  sums_.resize(3 * width * static_cast<std::size_t>(grid.size.height));
  column_falloff_.resize(width);
  levels_.resize(width);
}

std::int16_t* LightMap::row_at(int x, int y) {
  return &sums_[static_cast<std::size_t>(3 * y * grid_.size.width + x)];
}

Rect LightMap::texels_under(Vec2 low, Vec2 high) const {
  constexpr int block = TexelGrid::block;
  const auto index = [](double at, int limit) {
    return static_cast<int>(std::clamp<double>(at, 0, limit));
  };
  const int left = index(low.x, grid_.size.width) / block * block;
  const int top = index(low.y, grid_.size.height);
  const int right = index(high.x + block, grid_.size.width) / block * block;
  return {left, top, right - left, index(high.y + 1, grid_.size.height) - top};
}

void LightMap::add(const Lighting::Light& light, const LitArea* area) {
  const double reach = reach_of(light);
  Vec2 low{-reach, -reach};
  Vec2 high{reach, reach};
  if (area != nullptr) {
    Vec2 least;
    Vec2 most;
    for (const Vec2 corner : area->corners) {
      least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
      most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
    }
    low = {std::max(low.x, least.x), std::max(low.y, least.y)};
    high = {std::min(high.x, most.x), std::min(high.y, most.y)};
  }
  const double scale = 1 / grid_.texel;
  const Vec2 center = (Vec2(light.position) - grid_.corner) * scale;
  const Rect patch = texels_under(center + low * scale, center + high * scale);
  if (patch.empty()) return;

  const Vec2 in_patch = center - Vec2(patch.x, patch.y);
  coverage_.start(patch.size(), area == nullptr);
  if (area != nullptr) {
    const int weight = Coverage::full / static_cast<int>(area->ends.size());
    for (std::size_t begin = 0; const std::size_t end : area->ends) {
      coverage_.add_polygon({&area->corners[begin], end - begin}, scale, in_patch, weight);
      begin = end;
    }
  }
  const Vec2 first = Vec2{0.5, 0.5} - in_patch;
  if (light.picture.empty()) {
    add_round(light, patch, first);
  } else {
    add_picture(light, patch, first);
  }
}

void LightMap::add_round(const Lighting::Light& light, const Rect& patch, Vec2 first) {
  const double radius = light.radius.pixels() / grid_.texel;
  const double per_square = brightest / (radius * radius);
  const auto falloff = [&](double distance) {
    return static_cast<std::uint16_t>(std::min(distance * distance * per_square, brightest));
  };
  for (int x = 0; x < patch.width; ++x) {
    column_falloff_[static_cast<std::size_t>(x)] = falloff(first.x + x);
  }
  const std::array<std::uint16_t, 3> strengths = strengths_of(light);
  const Cone cone(light);
  const std::ptrdiff_t plane = grid_.size.width;
  // The compiler then knows that no row ends in part of a vector.
  const std::size_t count =
      static_cast<std::size_t>(patch.width) / TexelGrid::block * TexelGrid::block;
  for (int y = 0; y < patch.height; ++y) {
    const auto row_level = static_cast<std::uint16_t>(65535 - falloff(first.y + y));
    shade_row(levels_.data(), coverage_.next_row(), column_falloff_.data(), row_level, count);
    cone.dim(levels_.data(), {first.x, first.y + y}, patch.width);
    std::int16_t* red = row_at(patch.x, patch.y + y);
    add_row(red, red + plane, red + 2 * plane, levels_.data(), strengths, count);
  }
}

void LightMap::add_picture(const Lighting::Light& light, const Rect& patch, Vec2 first) {
  const Size size = light.picture.size();
  const std::span<const std::uint32_t> pixels = light.picture.premultiplied();
  // The picture's axes, in its pixels for each texel.
  const Vec2 across =
      Vec2::from_degrees(light.rotation) * (grid_.texel * size.width / (2 * light.radius.pixels()));
  const Vec2 down{-across.y, across.x};
  const Vec2 middle = Vec2(size.width, size.height) / 2;
  const std::array<std::uint16_t, 3> strengths = strengths_of(light);
  const Cone cone(light);
  for (int y = 0; y < patch.height; ++y) {
    const std::int16_t* coverage = coverage_.next_row();
    std::transform(coverage, coverage + patch.width, levels_.begin(), level_of);
    cone.dim(levels_.data(), {first.x, first.y + y}, patch.width);
    std::int16_t* red = row_at(patch.x, patch.y + y);
    for (int x = 0; x < patch.width; ++x) {
      const std::uint16_t level = levels_[static_cast<std::size_t>(x)];
      if (level == 0) continue;
      const Vec2 at = first + Vec2(x, y);
      const auto color = sample(pixels, size, middle + Vec2{at.dot(across), at.dot(down)});
      for (std::size_t i = 0; i < 3; ++i) {
        std::int16_t& sum = red[static_cast<std::ptrdiff_t>(i) * grid_.size.width + x];
        sum = brightened(sum, times(times(level, color[i]), strengths[i]));
      }
    }
  }
}

Image LightMap::picture(double share, Color base) const {
  const auto width = static_cast<std::size_t>(grid_.size.width);
  // Sums are shifted up, so that the product keeps their whole part.
  constexpr int shift = 5;
  const auto scale = static_cast<std::uint16_t>(share * (65536 >> (fraction_bits + shift)));
  const auto channel = [scale](std::int16_t sum, std::int16_t beneath) {
    constexpr int half = 1 << (fraction_bits - 1);
    const std::uint16_t light = times(static_cast<std::uint16_t>((sum + half) << shift), scale);
    return static_cast<std::uint16_t>(
        std::min<std::int16_t>(static_cast<std::int16_t>(light + beneath), 255));
  };
  std::vector<std::uint32_t> words(sums_.size() / 3);
  for (std::size_t start = 0; start < words.size(); start += width) {
    const std::int16_t* red = &sums_[3 * start];
    std::uint32_t* row = &words[start];
    for (std::size_t x = 0; x < width; ++x) {
      const auto high = static_cast<std::uint16_t>(0xFF00 | channel(red[x], base.r));
      const auto low = static_cast<std::uint16_t>(channel(red[width + x], base.g) << 8 |
                                                  channel(red[2 * width + x], base.b));
      row[x] = std::uint32_t{high} << 16 | low;
    }
  }
  return Image::from_premultiplied(grid_.size, std::move(words));
}

}  // namespace calque::detail::lighting
