#include "text/line_breaks.hpp"

#include <linebreak.h>

#include <algorithm>

#include "text/unicode.hpp"

namespace calque::detail {

namespace {

/// A character that breaks as this one should, and that every version of libunibreak takes alike.
utf32_t safe_for_libunibreak(char32_t character) {
  constexpr utf32_t ideograph = 0x4E00;
  constexpr char32_t first_emoji_block = 0x1F000;
  // Version 1.1 aborts on flags, and takes the emoji that came after it for letters.
  const bool picture = character == object_replacement || is_flag_letter(character) ||
                       (character >= first_emoji_block && traits_of(character).pictograph());
  if (picture) return ideograph;
  // It also takes U+FFFF for the end of the text, and aborts if more follows.
  return character == 0xFFFF ? replacement_character : character;
}

}  // namespace

std::vector<bool> find_line_breaks(std::u32string_view cluster_bases) {
  [[maybe_unused]] static const bool ready = (init_linebreak(), true);
  std::vector<utf32_t> characters(cluster_bases.size());
  std::ranges::transform(cluster_bases, characters.begin(), safe_for_libunibreak);
  std::vector<char> kinds(characters.size());
  set_linebreaks_utf32(characters.data(), characters.size(), "", kinds.data());

  std::vector<bool> breaks(kinds.size());
  for (std::size_t i = 0; i < kinds.size(); ++i) breaks[i] = kinds[i] != LINEBREAK_NOBREAK;
  return breaks;
}

}  // namespace calque::detail
