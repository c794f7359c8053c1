#pragma once

#include <calque/image.hpp>
#include <string>

namespace calque::detail {

/// A PNG file in memory, for a picture that another file holds. The image must not be empty.
std::string png_bytes(const Image& image);

}  // namespace calque::detail
