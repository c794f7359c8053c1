#pragma once

#include <calque/cpu_renderer.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../scenes.hpp"

namespace bench {

/// Plays `scroll`, `crowd` or `spin`, by the same code in the browser and natively.
class Player {
 public:
  explicit Player(std::string_view name);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() = default;

  /// Works out where everything is in a frame. That is the game's business, and is not timed.
  void go_to(int frame);
  /// Moves the sprites there, and describes the frame.
  calque::Frame paint();
  /// The same, and renders it into memory on one thread.
  void render();

  const Scene& scene() const { return scene_; }
  const std::vector<SpriteSpot>& spots() const { return spots_; }
  /// Of each sprite. It is empty unless they turn.
  const std::vector<double>& degrees() const { return degrees_; }

 private:
  Scene scene_;
  CalqueScene painter_{scene_};
  int frame_ = 0;
  std::vector<SpriteSpot> spots_;
  std::vector<double> degrees_;
  calque::CpuRenderer renderer_{{.threads = 1}};
  std::vector<std::uint32_t> pixels_;
};

}  // namespace bench
