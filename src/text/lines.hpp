#pragma once

#include <calque/text.hpp>
#include <string>

#include "text/paragraph.hpp"

namespace calque::detail {

struct Line {
  std::vector<ShapedGlyph> glyphs;  ///< From left to right; their characters count in all the text.
  Fine width = 0;
};

std::u32string decode_utf8(std::string_view utf8);

/// Breaks, shapes and justifies. There is always at least one line.
std::vector<Line> make_lines(std::u32string_view text, const TextOptions& options);

}  // namespace calque::detail
