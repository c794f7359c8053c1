#pragma once

namespace calque::detail {

/// Seconds from some fixed moment. It never goes back.
double steady_seconds();

/// Gives up the processor for at least about this long.
void sleep_seconds(double seconds);

}  // namespace calque::detail
