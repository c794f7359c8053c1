#pragma once

#include <calque/color.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Values as editors spell them, whatever the locale. Spaces around them are allowed.
namespace calque::detail {

std::string_view trim(std::string_view text);

/// A finite number.
std::optional<double> parse_number(std::string_view text);
/// Digits, with or without a minus sign, that fit 64 bits.
std::optional<std::int64_t> parse_integer(std::string_view text);
/// true, false, 1 or 0.
std::optional<bool> parse_bool(std::string_view text);
/// #RGB, #RRGGBB or #AARRGGBB, with or without the #.
std::optional<Color> parse_color(std::string_view text);

/// Takes the first character off UTF-8 text that is not empty. If the text is broken there, this
/// takes one byte and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);

/// With control characters, direction controls and broken UTF-8 spelt out, so that a terminal shows
/// it on one line and in order.
std::string printable(std::string_view text);
/// Text from a file as a message shows it: printable, short, and in quotes.
std::string quote(std::string_view text);

}  // namespace calque::detail
