#include "autotile/noise.hpp"

#include "autotile/gradients.hpp"

namespace calque::detail {

namespace {

constexpr int noise_period = 50;

double smoother_step(double t) {
  const double squared = t * t;
  return squared * t * (6 * squared - 15 * t + 10);
}

double mix_noise(double a, double b, double part) { return a * (1 - part) + b * part; }

double noise_octave(std::int64_t seed, double x, double y) {
  const auto left = static_cast<std::int64_t>(x);
  const auto top = static_cast<std::int64_t>(y);
  const auto slope_from = [&](std::int64_t column, std::int64_t row) {
    const auto hash = static_cast<std::uint32_t>(seed * 1013 + column % noise_period * 1619 +
                                                 row % noise_period * 31337);
    const auto [along_x, along_y] = noise_gradients[(hash ^ (hash >> 8)) & 255];
    constexpr double to_unit_range = 2.12;
    return along_x * to_unit_range * (x - static_cast<double>(column)) +
           along_y * to_unit_range * (y - static_cast<double>(row));
  };
  const double across = smoother_step(x - static_cast<double>(left));
  return mix_noise(mix_noise(slope_from(left, top), slope_from(left + 1, top), across),
                   mix_noise(slope_from(left, top + 1), slope_from(left + 1, top + 1), across),
                   smoother_step(y - static_cast<double>(top)));
}

}  // namespace

double perlin_noise(std::int64_t seed, double x, double y, int octaves) {
  double sum = 0;
  double frequency = 1;
  for (int octave = 0; octave < octaves; ++octave, frequency *= 2) {
    sum += noise_octave(seed + octave, x * frequency, y * frequency) / frequency;
  }
  return sum;
}

}  // namespace calque::detail
