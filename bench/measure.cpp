#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

namespace bench {

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int rounds = 9;
constexpr int warm_up = 3;  // frames of a burst that only bring its data back into the caches

/// Times up to `frames` frames, and fewer of a slow contender.
void time_burst(const Contender& contender, int first, int frames, bool idle,
                std::vector<double>& times) {
  const Clock::time_point deadline = Clock::now() + 100ms;
  for (int i = idle ? -1 : -warm_up; i < frames && (i < 1 || Clock::now() < deadline); ++i) {
    const std::vector<SpriteSpot> spots = contender.scene->crowd.at(first + i);
    if (idle && i >= 0) std::this_thread::sleep_for(16ms);
    const Clock::time_point start = Clock::now();
    contender.draw(first + i, spots);
    const std::chrono::duration<double, std::milli> taken = Clock::now() - start;
    if (i >= 0) times.push_back(taken.count());
    if (taken > 30ms) i = std::max(i, -1);  // it has turned the caches over by itself
  }
}

template <class Visit>
void for_each_difference(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b,
                         Visit visit) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (const int shift : {0, 8, 16}) {
      visit(
          std::abs(static_cast<int>(a[i] >> shift & 255) - static_cast<int>(b[i] >> shift & 255)));
    }
  }
}

}  // namespace

std::vector<double> measure(std::span<const Contender> contenders, bool idle) {
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      time_burst(contenders[i], warm_up + round * 35, idle ? 3 : 32, idle, times[i]);
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& own : times) {
    std::ranges::sort(own);
    medians.push_back(own[own.size() / 2]);
  }
  return medians;
}

int largest_difference(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b) {
  int largest = 0;
  for_each_difference(a, b, [&](int difference) { largest = std::max(largest, difference); });
  return largest;
}

double mean_difference(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b) {
  double sum = 0;
  for_each_difference(a, b, [&](int difference) { sum += difference; });
  return sum / static_cast<double>(3 * a.size());
}

}  // namespace bench
