#pragma once

#include <fmt/core.h>

namespace calque::detail {

void log_warning(fmt::string_view format, fmt::format_args arguments);

/// Hands a formatted message to the log hook, as one line that is safe to show on a terminal.
template <class... Arguments>
void warn(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  log_warning(format, fmt::make_format_args(arguments...));
}

}  // namespace calque::detail
