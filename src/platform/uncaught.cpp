#include <cstdlib>
#include <exception>

#include "core/parse.hpp"
#include "platform/process.hpp"
#include "platform/system_calls.hpp"

namespace calque::detail {

namespace {

[[noreturn]] void report_and_exit() {
  if (!std::current_exception()) std::abort();
  std::string message = "an exception of an unknown type was thrown";
  try {
    throw;
  } catch (const std::exception& error) {
    message = printable(error.what());
  } catch (...) {  // NOLINT(bugprone-empty-catch): the message is ready
  }
  std::fflush(nullptr);
  print_diagnostic(message + '\n');
  alert_player(message);
  std::_Exit(EXIT_FAILURE);  // other threads may still be using what `exit` would destroy
}

}  // namespace

void report_uncaught_errors() {
#ifndef __EMSCRIPTEN__  // there the page shows the message
  std::set_terminate(report_and_exit);
#endif
}

}  // namespace calque::detail
