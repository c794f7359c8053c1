#pragma once

#include <atomic>
#include <mutex>

namespace calque::detail {

/// A value that is worked out on first use, by whichever thread asks first. It lives in shared,
/// copy-on-write data: a copy is made to be edited, so it starts without the value.
template <class Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& /*other*/) {}
  Lazy& operator=(const Lazy&) = delete;

  template <class Make>
  const Value& get(Make make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::scoped_lock lock(mutex_);
      if (!ready_.load(std::memory_order_relaxed)) value_ = make();
      ready_.store(true, std::memory_order_release);
    }
    return value_;
  }

  /// Only for the sole owner of the data.
  void forget() { ready_.store(false, std::memory_order_relaxed); }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> ready_ = false;
  mutable Value value_{};
};

}  // namespace calque::detail
