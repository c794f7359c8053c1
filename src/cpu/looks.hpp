#pragma once

#include <cstdint>

#include "cpu/lattice.hpp"

namespace calque::detail {

/// Numbers everything but the cell that decides which stamp a lattice shows. A layer keeps its
/// number from frame to frame, until its art, tint or zoom changes or one of its tiles animates.
class Looks {
 public:
  void begin_frame(Micros time) { time_ = time; }
  std::uint64_t number(const LatticeLayer& layer, bool enlarged);
  /// Forgets the looks that this frame did not use.
  void end_frame();

 private:
  struct Look {
    Shared<Palette> palette;
    Size cell_size;
    std::int64_t zoom;
    Pixel tint;
    Filter filter;

    friend bool operator==(const Look&, const Look&) = default;
  };
  struct Numbered {
    Look look;
    std::uint64_t number;
  };

  Reused<Numbered> previous_;
  Reused<Numbered> current_;
  Micros previous_time_ = 0;
  Micros time_ = 0;
  std::uint64_t last_number_ = 0;
};

}  // namespace calque::detail
