#pragma once

#include <string_view>

#include "core/fail.hpp"

namespace calque::detail {

/// Throws the error for a file whose format was left out of this build by a CMake option.
[[noreturn]] inline void fail_switched_off(std::string_view file, std::string_view format,
                                           std::string_view option) {
  fail(ErrorCode::unavailable, "{}: Calque was built without {}: configure it with -D{}=ON", file,
       format, option);
}

}  // namespace calque::detail
