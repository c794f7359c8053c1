#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace calque::detail {

/// Game time in microseconds. Whole numbers keep step boundaries exact.
using Micros = std::int64_t;

/// Throws for a NaN, or a time beyond 10^12 seconds. The message calls the time `what`.
Micros to_micros(double seconds, const char* what);

/// A sequence of steps that each last some time. It finds the step that shows at a given moment.
class Timeline {
 public:
  void append(double seconds);

  Micros duration() const { return ends_.empty() ? 0 : ends_.back(); }

  std::size_t step_count() const { return ends_.size(); }
  /// Counts the steps that start before `time`, over all rounds if it loops.
  std::uint64_t steps_started_before(Micros time, bool looping) const;

  /// As in Tiled, a step gives way only once the time exceeds its duration.
  std::size_t step_at(Micros time, bool looping) const;

 private:
  std::vector<Micros> ends_;
};

}  // namespace calque::detail
