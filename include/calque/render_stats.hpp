#pragma once

#include <cstdint>

namespace calque {

/// What a renderer did for its last frame.
struct RenderStats {
  std::int64_t draw_calls = 0;      ///< OpenGL's draw calls; on the CPU, passes over the picture.
  std::int64_t quads = 0;           ///< Tiles, sprites and shapes that were drawn.
  std::int64_t bytes_uploaded = 0;  ///< To the GPU.
  std::int64_t pixels_painted = 0;  ///< The area that was repainted.
};

}  // namespace calque
