#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "scenes.hpp"

namespace bench {

/// One way to draw a scene.
struct Contender {
  std::string name;
  std::function<void(int frame, const std::vector<SpriteSpot>& spots)> draw;
  const Scene* scene;
};

/// Each contender's median milliseconds a frame. They take turns in short bursts, so that the
/// machine's noise falls on all alike. `idle` sleeps 16 ms before each frame, as a game does.
std::vector<double> measure(std::span<const Contender> contenders, bool idle = false);

/// The largest difference in red, green or blue between two pictures of 0x..RRGGBB words.
int largest_difference(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b);
/// The same, averaged over all channels of all pixels.
double mean_difference(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b);

}  // namespace bench
