#pragma once

#include <string>

namespace calque::detail {

/// The built-in font as a BDF file, so that it takes the same path as any other.
std::string pixel_font_bdf();

}  // namespace calque::detail
