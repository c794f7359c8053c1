#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace calque::detail {

/// Game time in microseconds. Whole numbers keep step boundaries exact.
using Micros = std::int64_t;

/// Throws for a NaN or an absurd time, naming it `what`.
Micros to_micros(double seconds, const char* what);

/// Which of a sequence of timed steps shows when.
class Timeline {
 public:
  void append(double seconds);

  Micros duration() const { return ends_.empty() ? 0 : ends_.back(); }

  /// As in Tiled, a step gives way only once the time exceeds its duration.
  std::size_t step_at(Micros time, bool looping) const;

 private:
  std::vector<Micros> ends_;
};

}  // namespace calque::detail
