#pragma once

#include <deque>
#include <mutex>
#include <utility>

#include "loop/event.hpp"

namespace calque::detail {

/// Events on their way from any thread to the one that updates.
class EventQueue {
 public:
  void post(Event event) {
    const std::lock_guard lock(mutex_);
    const bool moves_again = std::holds_alternative<MouseMoved>(event) && !events_.empty() &&
                             std::holds_alternative<MouseMoved>(events_.back());
    if (moves_again) events_.pop_back();
    events_.push_back(std::move(event));
  }

  /// Offers the oldest events in turn, and drops each until `take` refuses one.
  template <class Take>
  void take_while(Take take) {
    const std::lock_guard lock(mutex_);
    while (!events_.empty() && take(std::as_const(events_.front()))) events_.pop_front();
  }

 private:
  std::mutex mutex_;
  std::deque<Event> events_;
};

}  // namespace calque::detail
