#include "terminal.hpp"

#include <fmt/core.h>

#include <calque/error.hpp>
#include <cerrno>
#include <cstdio>
#include <cwchar>
#include <cwctype>
#include <system_error>

#include "process.hpp"

namespace calque::command {

namespace {

/// Calls `visit(bytes, character)`, with WEOF for a byte that is not UTF-8.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t character = 0;
    const std::size_t length = std::mbrtowc(&character, text.data(), text.size(), &state);
    const bool valid = length >= 1 && length <= text.size();
    visit(text.substr(0, valid ? length : 1), valid ? static_cast<std::wint_t>(character) : WEOF);
    text.remove_prefix(valid ? length : 1);
  }
}

[[noreturn]] void reject_output() {
  throw Error(ErrorCode::io,
              "standard output cannot be written: " + std::generic_category().message(errno));
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  for_each_character(text, [&](std::string_view bytes, std::wint_t character) {
    if (character == L'\n') {
      result += "\\n";
    } else if (character == WEOF || std::iswcntrl(character)) {
      for (const char byte : bytes)
        result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    } else {
      result += bytes;
    }
  });
  return result;
}

std::wstring folded(std::string_view text) {
  std::wstring result;
  for_each_character(text, [&](std::string_view bytes, std::wint_t character) {
    result += character == WEOF ? wchar_t{bytes[0]}
                                : static_cast<wchar_t>(std::towlower(std::towupper(character)));
  });
  return result;
}

void print_line(std::string_view text) { print_verbatim(printable(text) + '\n'); }

void print_verbatim(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) reject_output();
}

void flush_output() {
  if (std::fflush(stdout) != 0) reject_output();
}

void complain(std::string_view message) {
  std::fputs(("calque: " + printable(message) + '\n').c_str(), stderr);
}

void warn(std::string_view message) { complain("warning: " + std::string(message)); }

Progress::Progress() : wanted_(errors_go_to_terminal()) {}

Progress::~Progress() {
  if (percent_ >= 0) std::fputs("\r                \r", stderr);
}

void Progress::show(double done) {
  const int percent = static_cast<int>(done * 100);
  if (!wanted_ || percent == percent_) return;
  percent_ = percent;
  std::fprintf(stderr, "\rrendering %3d%%", percent);
}

}  // namespace calque::command
