#pragma once

#include <calque/clock.hpp>

namespace calque::detail {

/// The steady clock, with a sleep that learns how late this machine wakes. For one thread.
Clock system_clock();

/// The system's when `clock` is empty. Throws when it has only one of its functions.
Clock complete(const Clock& clock);

}  // namespace calque::detail
