#pragma once

#include <calque/image_file.hpp>

namespace calque::detail {

/// Reads an image's size from its header, and decodes nothing. Throws what `load_image` would throw
/// for that header.
Size read_image_size(std::span<const std::uint8_t> bytes, std::string_view name,
                     const LoadImageOptions& options = {});

}  // namespace calque::detail
