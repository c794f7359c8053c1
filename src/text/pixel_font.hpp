#pragma once

#include "text/bitmap_face.hpp"

namespace calque::detail {

/// Paints the built-in font.
BitmapFont make_pixel_font();

}  // namespace calque::detail
