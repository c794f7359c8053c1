#pragma once

#include <calque/world.hpp>
#include <string>
#include <vector>

namespace calque::command {

/// What lies under the cursor.
struct Inspection {
  std::vector<Point> outline;  ///< Of the cell, in world pixels.
  /// The cell first; then its tiles and the objects there, from the top, with their properties.
  std::vector<std::string> lines;
};

/// With `parallax`, layers that it has moved away from their cells are left out.
Inspection inspect(const std::vector<Level>& levels, Point world, bool parallax);

}  // namespace calque::command
