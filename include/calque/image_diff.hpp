#pragma once

#include <calque/image.hpp>
#include <cstdint>

// Compares two pictures, as a test of a game's drawing does.
//
//   const ImageDiff diff = diff_images(load_image("expected.png"), actual);
//   if (diff.pixels > 0) save_png(diff.picture, "difference.png");
namespace calque {

/// How two images differ.
struct ImageDiff {
  std::int64_t pixels = 0;  ///< How many differ by more than the tolerance: 0 is a match.
  int largest = 0;          ///< The largest difference in any channel, from 0 to 255.
  Rect bounds = {};         ///< The smallest rectangle that holds those pixels.
  Image picture = {};       ///< Those pixels in magenta, over a dim copy of the first image.
};

/// Compares premultiplied channels, which may differ by `tolerance`, from 0 to 255. Where the
/// sizes are not the same, each pixel that only one image has differs.
ImageDiff diff_images(const Image& a, const Image& b, int tolerance = 0);

}  // namespace calque
