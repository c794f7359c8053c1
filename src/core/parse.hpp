#pragma once

#include <calque/color.hpp>
#include <optional>
#include <string>
#include <string_view>

// Values as editors spell them, whatever the locale. Spaces around them are allowed.
namespace calque::detail {

std::string_view trim(std::string_view text);

/// A finite number.
std::optional<double> parse_number(std::string_view text);
/// true, false, 1 or 0.
std::optional<bool> parse_bool(std::string_view text);
/// #RGB, #RRGGBB or #AARRGGBB, with or without the #.
std::optional<Color> parse_color(std::string_view text);

/// With control characters spelt out, so that it stays on one line of a terminal.
std::string printable(std::string_view text);
/// Text from a file as a message shows it: printable, short, and in quotes.
std::string quote(std::string_view text);

}  // namespace calque::detail
