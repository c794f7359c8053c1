#include "platform/log.hpp"

#include <fmt/format.h>

#include <calque/log.hpp>
#include <memory>
#include <mutex>
#include <utility>

#include "core/parse.hpp"
#include "platform/system_calls.hpp"

namespace calque {

namespace {

void print_warning(std::string_view message) {
  detail::print_diagnostic(fmt::format("calque: {}\n", message));
}

struct Log {
  std::recursive_mutex mutex;  // a hook may call Calque, which may warn
  std::shared_ptr<LogHook> hook = std::make_shared<LogHook>(print_warning);
};

/// Never destroyed, as a global Gui may warn while the program exits.
Log& the_log() {
  static Log& log = *new Log;
  return log;
}

}  // namespace

LogHook set_log_hook(LogHook hook) {
  if (!hook) hook = print_warning;
  const std::scoped_lock lock(the_log().mutex);
  return *std::exchange(the_log().hook, std::make_shared<LogHook>(std::move(hook)));
}

std::string escape_controls(std::string_view utf8) { return detail::printable(utf8); }

void detail::log_warning(fmt::string_view format, fmt::format_args arguments) {
  const std::string message = printable(fmt::vformat(format, arguments));
  const std::scoped_lock lock(the_log().mutex);
  const std::shared_ptr<LogHook> hook = the_log().hook;  // it may replace itself
  (*hook)(message);
}

}  // namespace calque
