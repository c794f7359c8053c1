#include "core/parse.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>

namespace calque::detail {

namespace {

/// Returns whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

double times_power_of_ten(const std::string& digits, std::int64_t exponent) {
  constexpr int exact_digits = std::numeric_limits<double>::digits10;
  if (std::ssize(digits) > exact_digits || exponent > 0 || exponent < -exact_digits) {
    return std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
  }
  // The usual case. Both numbers are exact, so their quotient is rounded correctly.
  double value = 0;
  double divisor = 1;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  for (; exponent < 0; ++exponent) divisor *= 10;
  return value / divisor;
}

bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7F && c <= 0x9F); }

/// Unicode's direction controls, and its separators of lines and paragraphs.
bool moves_text(char32_t c) {
  return c == 0x061C || c == 0x200E || c == 0x200F || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

}  // namespace

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

// Not every standard library has from_chars for doubles, and strtod reads the locale's decimal
// point. So the point is moved into the exponent: "12.5" is 125e-1.
std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  const bool negative = take_sign(text);
  std::string digits(take_digits(text));
  std::int64_t exponent = 0;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    digits += fraction;
    exponent = -std::ssize(fraction);
  }
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool below_one = take_sign(text);
    const std::string_view given = take_digits(text);
    int power = 0;
    if (std::from_chars(given.data(), given.data() + given.size(), power).ec != std::errc())
      return {};
    exponent += below_one ? -power : power;
  }
  if (digits.empty() || !text.empty()) return {};
  const double value = times_power_of_ten(digits, exponent);
  if (!std::isfinite(value)) return {};
  return negative ? -value : value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  text = trim(text);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return value;
}

std::optional<bool> parse_bool(std::string_view text) {
  text = trim(text);
  if (text == "true" || text == "1" || text == "True" || text == "TRUE") return true;
  if (text == "false" || text == "0" || text == "False" || text == "FALSE") return false;
  return {};
}

std::optional<Color> parse_color(std::string_view text) {
  text = trim(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t bits = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, 16);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  const auto byte = [bits](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
  const auto doubled = [&](int shift) { return static_cast<std::uint8_t>(byte(shift) % 16 * 17); };
  if (text.size() == 3) return Color{doubled(8), doubled(4), doubled(0)};
  if (text.size() == 6) return Color{byte(16), byte(8), byte(0)};
  if (text.size() == 8) return Color{byte(16), byte(8), byte(0), byte(24)};
  return {};
}

std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto following = static_cast<std::size_t>(std::countl_one(lead) - 1);
  if (following < 1 || following > 3 || following > text.size()) return {};
  char32_t character = lead & (0x3FU >> following);
  for (const char byte : text.substr(0, following)) {
    if ((byte & 0xC0) != 0x80) return {};
    character = character << 6 | (static_cast<std::uint8_t>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least = {0x80, 0x800, 0x10000};
  const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < least[following - 1] || character > 0x10FFFF || is_surrogate) return {};
  text.remove_prefix(following);
  return character;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view before = text;
    const std::optional<char32_t> character = take_character(text);
    const std::string_view bytes = before.substr(0, before.size() - text.size());
    if (character == U'\n') {
      shown += "\\n";
    } else if (!character || is_control(*character)) {
      for (const char byte : bytes)
        shown += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(byte));
    } else if (moves_text(*character)) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(*character));
    } else {
      shown += bytes;
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return fmt::format("\"{}\"", printable(text));
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // not inside a UTF-8 character
  return fmt::format("\"{}...\"", printable(text.substr(0, length)));
}

}  // namespace calque::detail
