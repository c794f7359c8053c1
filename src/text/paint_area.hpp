#pragma once

#include <calque/text.hpp>
#include <cstdint>
#include <functional>

namespace calque::detail {

/// The pixels of `Text(utf8, options).to_image(area)`, from only the glyphs that can touch `area`.
/// Before any is painted, `spend` is told about how many pixels they have, and may throw.
Image paint_text_area(std::string_view utf8, const TextOptions& options, const Rect& area,
                      const std::function<void(std::uint64_t pixels)>& spend);

}  // namespace calque::detail
