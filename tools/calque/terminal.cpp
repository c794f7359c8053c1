#include "terminal.hpp"

#include <calque/error.hpp>
#include <calque/log.hpp>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "process.hpp"

namespace calque::command {

namespace {

[[noreturn]] void reject_output() {
  throw Error(ErrorCode::io,
              "standard output cannot be written: " + std::generic_category().message(errno));
}

}  // namespace

void print_line(std::string_view text) { print_verbatim(escape_controls(text) + '\n'); }

void print_verbatim(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) reject_output();
}

void flush_output() {
  if (std::fflush(stdout) != 0) reject_output();
}

void complain(std::string_view message) {
  std::fputs(("calque: " + escape_controls(message) + '\n').c_str(), stderr);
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
