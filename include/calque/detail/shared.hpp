#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

// Nothing in calque::detail is public API.
namespace calque::detail {

/// Lets the library reach the data behind a public value.
struct Access;

/// The base of whatever a Shared points to. A copy starts with one owner.
class Counted {
 public:
  Counted() = default;
  Counted(const Counted& /*other*/) {}
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;

 private:
  template <class>
  friend class Shared;
  std::atomic<std::size_t> owners_{1};
};

/// A copy-on-write pointer. Data with several owners is never written, so copies may be used on
/// different threads, and while one holds on to the data its address identifies its content.
/// Moving copies, which keeps a moved-from value usable.
template <class Data>
class Shared {
 public:
  constexpr Shared() = default;
  constexpr Shared(const Shared& other) noexcept : data_(other.data_) {
    if (data_ != nullptr) data_->owners_.fetch_add(1, std::memory_order_relaxed);
  }
  constexpr Shared& operator=(Shared other) noexcept {
    std::swap(data_, other.data_);
    return *this;
  }
  constexpr ~Shared() {
    if (data_ != nullptr) release();
  }

  static Shared make() { return Shared(new Data()); }
  /// One more owner of data that some Shared holds.
  static Shared share(const Data& data) {
    Counted* counted = const_cast<Data*>(&data);
    counted->owners_.fetch_add(1, std::memory_order_relaxed);
    return Shared(counted);
  }

  const Data* get() const { return static_cast<const Data*>(data_); }
  const Data& operator*() const { return *get(); }
  const Data* operator->() const { return get(); }
  constexpr explicit operator bool() const { return data_ != nullptr; }
  bool operator==(const Shared&) const = default;

  /// Whether this is the only owner. Other owners' reads happen before a `true`.
  bool unique() const { return data_->owners_.load(std::memory_order_acquire) == 1; }

  /// The data for writing: made if absent, copied if shared.
  Data& edit() {
    if (data_ == nullptr || !unique()) detach();
    return *static_cast<Data*>(data_);
  }

 private:
  explicit Shared(Counted* data) : data_(data) {}
  void release() noexcept {
    if (data_->owners_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete data_;
  }
#if __has_cpp_attribute(gnu::noinline)
  [[gnu::noinline]]
#endif
  void detach() {
    *this = data_ != nullptr ? Shared(new Data(*get())) : make();
  }

  Counted* data_ = nullptr;
};

}  // namespace calque::detail
