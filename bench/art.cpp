#include "art.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace bench {

using namespace calque;

int noise(int a, int b, int c, int limit) {
  std::uint64_t bits = static_cast<std::uint64_t>(a) * 0x9E3779B97F4A7C15 +
                       static_cast<std::uint64_t>(b) * 0xC2B2AE3D27D4EB4F +
                       static_cast<std::uint64_t>(c) * 0x165667B19E3779F9;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
  return static_cast<int>((bits >> 32) % static_cast<std::uint64_t>(limit));
}

int bounce(int position, int limit) {
  return limit == 0 ? 0 : limit - std::abs(std::abs(position) % (2 * limit) - limit);
}

Image make_sheet(Size tile, Size tiles, int seed, TileAlpha alpha) {
  const Size size{tile.width * tiles.width, tile.height * tiles.height};
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int id = y / tile.height * tiles.width + x / tile.width;
      for (int channel = 0; channel < 3; ++channel) {
        bytes.push_back(
            static_cast<std::uint8_t>(20 + noise(id, channel, seed, 190) + noise(x, y, seed, 40)));
      }
      const double across = (x % tile.width + 0.5) * 2 / tile.width - 1;
      const double down = (y % tile.height + 0.5) * 2 / tile.height - 1;
      bytes.push_back(
          static_cast<std::uint8_t>(255 * std::clamp(alpha(id, across, down), 0.0, 1.0)));
    }
  }
  return Image::from_rgba(size, bytes);
}

double ground_alpha(int /*id*/, double /*x*/, double /*y*/) { return 1; }
double diamond_alpha(int /*id*/, double x, double y) {
  return std::abs(x) + std::abs(y) <= 1 ? 1 : 0;
}
double disc_alpha(int /*id*/, double x, double y) { return std::hypot(x, y) <= 1 ? 1 : 0; }
double puff_alpha(int /*id*/, double x, double y) { return 0.8 * (1 - std::hypot(x, y)); }
double shade_alpha(int id, double x, double y) { return 0.4 + 0.1 * (x * std::cos(id) + y); }

double blob_alpha(int id, double x, double y) {
  return std::hypot(x, y) <= 0.78 + 0.2 * std::sin(std::atan2(y, x) * (2 + id % 4) + id) ? 1 : 0;
}

double hills_alpha(int /*id*/, double x, double y) {
  constexpr double edge_width = 0.02;
  return (y + 0.2 + 0.2 * std::sin(5 * x) + 0.1 * std::sin(13 * x)) / edge_width;
}

}  // namespace bench
