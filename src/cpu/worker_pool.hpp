#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace calque::detail {

/// Threads that sleep until there are jobs to share with the caller.
class WorkerPool {
 public:
  /// Starts `threads - 1`: the caller is thread 0.
  explicit WorkerPool(std::size_t threads);
  ~WorkerPool();

  /// Calls `job(thread, index)` for each index below `count`, and returns when all are done. The
  /// caller starts at once, and never waits for a worker that has not woken yet. If jobs throw, it
  /// throws one of their exceptions.
  template <class Job>
  void run(std::size_t count, const Job& job) {
    run(count, {&job, [](const void* erased, std::size_t thread, std::size_t index) {
                  (*static_cast<const Job*>(erased))(thread, index);
                }});
  }

 private:
  struct Batch {
    const void* job = nullptr;
    void (*call)(const void* job, std::size_t thread, std::size_t index) = nullptr;
  };
  /// The jobs that one thread does before it helps the others. It gets the same ones from batch to
  /// batch, so their memory stays in its core's caches.
  struct alignas(64) Share {
    std::atomic<std::size_t> next{0};
    std::size_t end = 0;
  };

  void run(std::size_t count, const Batch& batch);
  void serve(std::size_t thread);
  void stop();
  void take_jobs(std::size_t thread);

  std::mutex mutex_;
  std::condition_variable opened_;
  std::condition_variable finished_;  // not atomic::wait, which can miss its wake-up on Windows
  Batch batch_;
  std::uint64_t batch_number_ = 0;
  bool open_ = false;  // whether a worker may still join the batch
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::vector<Share> shares_;
  std::atomic<int> working_{0};
  std::vector<std::thread> workers_;
};

}  // namespace calque::detail
