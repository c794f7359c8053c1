#pragma once

#include <calque/frame.hpp>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

namespace gallery {

/// Each exhibit paints a Frame of this size.
inline constexpr calque::Box area{0, 0, 152, 100};
inline constexpr calque::Color white{255, 255, 255};
inline constexpr calque::Color gold{251, 197, 82};

struct Art {
  calque::Image yard;
  calque::Image hero;
  calque::Image floor;
  calque::Image diamonds;
};

struct Exhibit {
  std::string name;
  std::function<void(calque::Frame&)> paint;
};

struct Page {
  std::string title;
  std::vector<Exhibit> exhibits;
};

/// Swings between 0 and 1 with the Frame's time, starting at a half.
inline double swing(const calque::Frame& frame) { return 0.5 + std::sin(frame.time() * 2) / 2; }

// The exhibits refer to `art`, which must outlive them.
Page picture_effects(const Art& art);
Page frame_effects(const Art& art);
Page shapes(const Art& art);
Page lights(const Art& art);

}  // namespace gallery
