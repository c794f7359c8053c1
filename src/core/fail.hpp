#pragma once

#include <fmt/core.h>

#include <calque/error.hpp>

namespace calque::detail {

[[noreturn]] void throw_error(ErrorCode code, fmt::string_view format, fmt::format_args arguments);

/// Throws an Error with a formatted message.
template <class... Arguments>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Arguments...> format,
                       Arguments&&... arguments) {
  throw_error(code, format, fmt::make_format_args(arguments...));
}

}  // namespace calque::detail
