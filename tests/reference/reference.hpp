#pragma once

#include <calque/frame.hpp>
#include <calque/image.hpp>
#include <vector>

namespace calque::test {

struct Reference {
  Image picture;
  /// For each pixel: how many blends since the last opaque one may have rounded it.
  std::vector<int> roundings;
};

/// The pixel contract written out one pixel at a time, with no culling, caching or SIMD. It reads a
/// Frame's list of draws, and shares no code with the renderers: not even that which places tiles.
Reference render_reference(const Frame& frame);

}  // namespace calque::test
