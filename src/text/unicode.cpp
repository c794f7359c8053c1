#include "text/unicode.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "text/unicode_tables.hpp"

namespace calque::detail {

namespace {

constexpr CharacterTraits search_traits(char32_t character) {
  using namespace unicode_tables;
  constexpr std::uint32_t mask = (1U << trait_bits) - 1;
  const auto* after = std::upper_bound(std::begin(trait_ranges), std::end(trait_ranges),
                                       character << trait_bits | mask);
  return CharacterTraits(after[-1] & mask);
}

constexpr auto ascii_traits = [] {
  std::array<CharacterTraits, 128> traits;
  for (char32_t i = 0; i < traits.size(); ++i) traits[i] = search_traits(i);
  return traits;
}();

/// The low bits of the entry whose high bits are `key`.
std::optional<std::uint32_t> look_up(std::span<const std::uint64_t> table, std::uint64_t key,
                                     int low_bits) {
  const auto found = std::lower_bound(table.begin(), table.end(), key << low_bits);
  if (found == table.end() || *found >> low_bits != key) return {};
  return static_cast<std::uint32_t>(*found - (key << low_bits));
}

}  // namespace

CharacterTraits traits_of(char32_t character) {
  return character < ascii_traits.size() ? ascii_traits[character] : search_traits(character);
}

std::optional<char32_t> compose(char32_t letter, char32_t accent) {
  if (accent > 0xFFFF) return {};
  return look_up(unicode_tables::compositions, std::uint64_t{letter} << 16 | accent, 16);
}

std::optional<Bracket> as_bracket(char32_t character) {
  const auto entry = look_up(unicode_tables::brackets, character, 17);
  if (!entry) return {};
  return Bracket{*entry & 0xFFFF, *entry >> 16 != 0};
}

}  // namespace calque::detail
