#pragma once

#include <calque/draw_options.hpp>
#include <cstdint>

#include "plan/rows.hpp"

namespace calque::detail {

/// The widest stretch that is painted at once, which bounds every scratch buffer.
inline constexpr int max_run = 2048;
/// The pixels in the widest vector, which are also those in a cache line.
inline constexpr int max_lanes = 16;

/// What a picture's alphas are, which decides the cheapest way to draw it.
enum class Coverage : std::uint8_t {
  empty,        ///< All 0: skip it.
  cut_out,      ///< Each 0 or 255: select.
  translucent,  ///< Anything: blend.
  opaque,       ///< All 255: copy, and forget what is beneath.
};

/// What happens to a picture's pixels on their way to the target, in this order.
struct Brush {
  Pixel tint = opaque_white;
  Pixel flash = 0;
  Blend blend = Blend::normal;

  bool recolors() const { return tint != opaque_white || flash != 0; }
  bool is_plain() const { return !recolors() && blend == Blend::normal; }
};

}  // namespace calque::detail
