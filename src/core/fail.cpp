#include "core/fail.hpp"

#include <calque/coord.hpp>
#include <cmath>

namespace calque::detail {

void throw_error(ErrorCode code, fmt::string_view format, fmt::format_args arguments) {
  throw Error(code, fmt::vformat(format, arguments));
}

void reject_coord(double pixels) {
  if (std::isnan(pixels)) fail(ErrorCode::invalid_argument, "a coordinate is NaN");
  fail(ErrorCode::out_of_range, "the coordinate {} is beyond 2^40 pixels", pixels);
}

}  // namespace calque::detail
