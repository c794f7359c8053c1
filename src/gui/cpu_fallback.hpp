#pragma once

#include <calque/cpu_renderer.hpp>
#include <calque/gui.hpp>
#include <functional>
#include <optional>

namespace calque::detail {

/// Keeps a game on Backend::automatic running when its driver refuses a shader that is first needed
/// in mid-game. From then on the CPU renders, and OpenGL only shows the result.
class CpuFallback {
 public:
  explicit CpuFallback(const GuiOptions& options)
      : allowed_(options.backend == Backend::automatic), threads_(options.threads) {}

  /// Calls `with_opengl` for the frame, or for one that holds only the CPU's picture of it.
  void render(const Frame& frame, const std::function<void(const Frame&)>& with_opengl);

 private:
  bool allowed_;
  int threads_;
  std::optional<CpuRenderer> cpu_;
};

}  // namespace calque::detail
