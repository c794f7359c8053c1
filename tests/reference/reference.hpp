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

/// The pixel contract written out one pixel at a time, with no culling, caching or SIMD. It shares
/// no code with src/plan or the back ends.
Reference render_reference(const Frame& frame);

}  // namespace calque::test
