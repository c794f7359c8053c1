#pragma once

#include <functional>

namespace calque::detail {

/// One turn of a loop. False ends it.
using Turn = std::function<bool()>;

/// Repeats `there` on a new thread and `here` on this one, until either ends or throws. Both have
/// stopped when this returns, or throws what one of them threw.
void repeat_on_two_threads(const Turn& there, const Turn& here);

}  // namespace calque::detail
