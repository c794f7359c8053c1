// The code in docs/embedding.md that no example has.
#include <calque/cpu_renderer.hpp>
#include <cstdint>

namespace docs::embedding {

using namespace calque;

/// Stands for a toolkit's window with pixels that can be written.
struct HostWindow {
  std::uint32_t* pixels = nullptr;
  int bytes_per_row = 0;
  bool still_has_last_frame = false;

  void update(const Rect& /*rect*/) {}
};

void show(CpuRenderer& cpu, const Frame& frame, HostWindow& window) {
  const PixelBuffer buffer{.pixels = window.pixels,
                           .size = frame.size(),
                           .stride = window.bytes_per_row / 4,
                           .age = window.still_has_last_frame ? 1 : 0};
  for (const Rect& changed : cpu.render(frame, buffer)) window.update(changed);
}

}  // namespace docs::embedding
