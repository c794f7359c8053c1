#pragma once

namespace calque {

/// Which renderer draws.
enum class Backend {
  automatic,  ///< OpenGL in a window on a hardware driver, and the CPU otherwise.
  cpu,
  opengl,
};

}  // namespace calque
