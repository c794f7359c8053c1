#pragma once

#include <hwy/cache_control.h>

#include <atomic>

namespace calque::detail {

/// Starts loading the cache line at `address`. GCC drops the calls to a function that does nothing
/// but `hwy::Prefetch`, as having no effect. The fence, which is no instruction, counts as one.
inline void prefetch_line(const void* address) {
  hwy::Prefetch(static_cast<const char*>(address));
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace calque::detail
