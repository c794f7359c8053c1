#include "loop/words.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/fail.hpp"
#include "core/parse.hpp"

namespace calque::detail {

std::string_view Words::next(std::string_view what) {
  if (empty()) fail(ErrorCode::bad_file, "{} is missing", what);
  rest_.remove_prefix(rest_.find_first_not_of(blanks));
  const std::string_view word = rest_.substr(0, rest_.find_first_of(blanks));
  rest_.remove_prefix(word.size());
  return word;
}

std::int64_t Words::integer(std::string_view what, std::int64_t low, std::int64_t high) {
  const std::string_view word = next(what);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size() || value < low || value > high) {
    reject(word, fmt::format("{}, from {} to {}", what, low, high));
  }
  return value;
}

double Words::number(std::string_view what, double low, double high) {
  const std::string_view word = next(what);
  const std::optional<double> value = parse_number(word);
  if (!value || *value < low || *value > high) {
    reject(word, fmt::format("{}, from {} to {}", what, low, high));
  }
  return *value;
}

void Words::finish() {
  if (!empty()) reject(next(""), "the end of the line");
}

void Words::reject(std::string_view word, std::string_view expected) {
  fail(ErrorCode::bad_file, "expected {}, not {}", expected, quote(word));
}

std::string percent_encoded(std::string_view text) {
  std::string word;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = byte > ' ' && byte != 0x7F && byte != '%' && byte != '#';
    word += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return word;
}

std::string percent_decoded(std::string_view word) {
  std::string text;
  for (std::size_t i = 0; i < word.size(); ++i) {
    auto byte = static_cast<unsigned char>(word[i]);
    if (byte == '%') {
      const std::string_view digits = word.substr(i + 1, 2);
      const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
      if (end - digits.data() != 2) Words::reject(digits, "two hexadecimal digits after %");
      i += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

}  // namespace calque::detail
