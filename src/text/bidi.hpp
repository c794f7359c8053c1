#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The Unicode Bidirectional Algorithm (Annex #9), which orders text that mixes directions. Comments
// cite its rules. Its time is linear in the length of the text.
namespace calque::detail {

/// How deeply a character is nested in changes of direction. Odd levels run from right to left.
using BidiLevel = std::uint8_t;

struct BidiLevels {
  BidiLevel paragraph = 0;  ///< 0 or 1, from its first letter.
  std::vector<BidiLevel> characters;
};

/// For one paragraph.
BidiLevels find_bidi_levels(std::u32string_view text);

/// The characters that would end every direction control that `text` leaves open.
std::u32string direction_closers(std::u32string_view text);

/// Puts the pieces of a line, given in reading order, in order from left to right (L2).
template <class Piece, class LevelOf>
void reorder_from_left(std::vector<Piece>& pieces, LevelOf level_of) {
  BidiLevel deepest = 0;
  for (const Piece& piece : pieces) deepest = std::max(deepest, level_of(piece));
  for (BidiLevel level = deepest; level > 0; --level) {
    const auto inside = [&](const Piece& piece) { return level_of(piece) >= level; };
    for (auto end = pieces.begin(); end != pieces.end();) {
      const auto first = std::find_if(end, pieces.end(), inside);
      end = std::find_if_not(first, pieces.end(), inside);
      std::reverse(first, end);
    }
  }
}

}  // namespace calque::detail
