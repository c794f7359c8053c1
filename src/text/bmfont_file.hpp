#pragma once

#include <calque/bitmap_font.hpp>
#include <calque/font.hpp>
#include <map>

#include "platform/files.hpp"

// AngelCode's BMFont format, which most makers of bitmap fonts export. One file says where each
// glyph lies on the images that it names. It comes as text, as XML or in binary.
namespace calque::detail {

/// What such a file says, with each number in its range.
struct BmFontFile {
  struct Character {
    char32_t code = 0;
    Rect source;
    int left = 0;  ///< From the pen, and from the top of the line.
    int top = 0;
    int advance = 0;
    int page = 0;
    int channel = 0;  ///< 1, 2, 4 or 8 if it is packed into blue, green, red or alpha alone.
  };

  int size = 0;         ///< 0 if it does not say.
  int line_height = 0;  ///< Never 0 in a parsed file.
  int ascent = 0;
  bool outlined = false;  ///< Whether a packed channel's lower half of values is a dark outline.
  std::map<int, std::string> pages;
  std::vector<Character> characters;
  std::map<std::pair<char32_t, char32_t>, int> kerning;
};

/// By its first bytes.
bool is_bmfont(Bytes bytes);
/// Throws `bad_file` with the name, the place and the cause.
BmFontFile parse_bmfont(Bytes bytes, std::string_view name);

/// Reads pages from the folder of this font file.
ReadFontPage pages_beside(const std::filesystem::path& path);

}  // namespace calque::detail
