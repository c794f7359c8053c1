#pragma once

#include <cstdint>
#include <optional>

// What layout needs to know about characters. It comes from our own small tables and not from
// HarfBuzz, so that a game with bitmap fonts alone does not link that library.
namespace calque::detail {

inline constexpr char32_t zero_width_joiner = 0x200D;
inline constexpr char32_t word_joiner = 0x2060;     ///< Takes no room, and allows no line break.
inline constexpr char32_t text_selector = 0xFE0E;   ///< Asks for an emoji's plain form.
inline constexpr char32_t emoji_selector = 0xFE0F;  ///< Asks for its colour form.
inline constexpr char32_t object_replacement = 0xFFFC;
inline constexpr char32_t replacement_character = 0xFFFD;

/// The classes of the bidirectional algorithm, under the names that Unicode Annex #9 gives them.
// clang-format off
enum class BidiClass : std::uint8_t {
  L, R, AL,                     // letters: left to right, right to left, Arabic
  EN, ES, ET, AN, CS,           // digits, and the signs around and between them
  NSM, BN,                      // accents, and what the algorithm ignores
  B, S, WS, ON,                 // paragraph ends, tabs, spaces, other neutrals
  LRE, LRO, RLE, RLO, PDF,      // embeddings and overrides, and their end
  LRI, RLI, FSI, PDI,           // isolates, and their end
};
// clang-format on

class CharacterTraits {
 public:
  constexpr CharacterTraits() = default;
  constexpr explicit CharacterTraits(std::uint32_t bits)
      : bits_(static_cast<std::uint16_t>(bits)) {}

  BidiClass bidi_class() const { return static_cast<BidiClass>(bits_ & 0x1F); }
  /// Whether it belongs to the character before it, as an accent or a skin tone does.
  bool attaches() const { return bit(5); }
  /// Whether it has no shape of its own, like a joiner or a direction control.
  bool invisible() const { return bit(6); }
  /// Whether it can be part of an emoji sequence.
  bool pictograph() const { return bit(7); }
  /// Whether it is meant to be in colour even with no selector after it.
  bool emoji() const { return bit(8); }
  bool space() const { return bit(9); }

 private:
  bool bit(int index) const { return (bits_ >> index & 1) != 0; }

  std::uint16_t bits_ = 0;
};

CharacterTraits traits_of(char32_t character);

/// Two of these letters make a country's flag.
constexpr bool is_flag_letter(char32_t character) {
  return character >= 0x1F1E6 && character <= 0x1F1FF;
}

/// The one character for a Latin, Greek, Cyrillic or kana letter with this accent, if there is one.
std::optional<char32_t> compose(char32_t letter, char32_t accent);

struct Bracket {
  char32_t other = 0;  ///< The other one of its pair.
  bool opens = false;
};
std::optional<Bracket> as_bracket(char32_t character);

}  // namespace calque::detail
