#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What recordings and saved bindings share: lines of words, with `#` before a comment.
namespace calque::detail {

/// Takes the words of a line, one by one. Its errors say only what is wrong, not where.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line.substr(0, line.find('#'))) {}

  bool empty() const { return rest_.find_first_not_of(blanks) == std::string_view::npos; }

  // `what` names the word in a message.
  std::string_view next(std::string_view what);
  std::int64_t integer(std::string_view what, std::int64_t low, std::int64_t high);
  double number(std::string_view what, double low, double high);
  /// Throws unless every word has been taken.
  void finish();

  [[noreturn]] static void reject(std::string_view word, std::string_view expected);

 private:
  static constexpr std::string_view blanks = " \t\r";
  std::string_view rest_;
};

/// Any text as one word, with %XX for spaces, control characters, `%` and `#`.
std::string percent_encoded(std::string_view text);
std::string percent_decoded(std::string_view word);

std::string_view without_byte_order_mark(std::string_view text);

}  // namespace calque::detail
