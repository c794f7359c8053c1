#pragma once

#include <map>
#include <vector>

#include "core/frame_data.hpp"
#include "plan/region.hpp"

namespace calque::detail {

/// Finds the pixels in which the pictures of two frames can differ.
class DamageFinder {
 public:
  /// Adds them to `damage`.
  void find(const FrameData& before, const FrameData& after, Region& damage);
  /// As disjoint rectangles in bands, which are remembered: an inner Frame may be met many times.
  const std::vector<Rect>& between(const FrameData& before, const FrameData& after);
  /// Call before any of those frames can change.
  void forget() { known_.clear(); }

 private:
  std::map<std::pair<const FrameData*, const FrameData*>, std::vector<Rect>> known_;
};

}  // namespace calque::detail
