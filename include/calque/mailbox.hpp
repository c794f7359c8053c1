#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <utility>

namespace calque {

/// Hands values from one thread to one other. The newest wins, and neither side ever waits.
///
///   mailbox.post(frame);                                    // on the thread that paints
///   if (auto posted = mailbox.take()) newest = *posted;     // on the thread that renders
template <class T>
class Mailbox {
 public:
  /// For the sending thread. Replaces a value that was not taken.
  void post(T value) {
    slots_[sending_].emplace(std::move(value));
    sending_ = between_.exchange(sending_ | fresh, std::memory_order_acq_rel) & ~fresh;
    slots_[sending_].reset();
  }

  /// For the receiving thread. Empty when nothing was posted since the last value was taken.
  std::optional<T> take() {
    if ((between_.load(std::memory_order_relaxed) & fresh) == 0) return std::nullopt;
    receiving_ = between_.exchange(receiving_, std::memory_order_acq_rel) & ~fresh;
    return std::exchange(slots_[receiving_], std::nullopt);
  }

 private:
  // Each side owns one slot, and swaps it for the third, which lies between them.
  static constexpr unsigned fresh = 4;
  std::array<std::optional<T>, 3> slots_;
  unsigned sending_ = 0;
  std::atomic<unsigned> between_{1};
  unsigned receiving_ = 2;
};

}  // namespace calque
