#include "cpu/worker_pool.hpp"

#include <utility>

namespace calque::detail {

WorkerPool::WorkerPool(std::size_t threads) : shares_(threads) {
  try {
    for (std::size_t thread = 1; thread < threads; ++thread) {
      workers_.emplace_back([this, thread] { serve(thread); });
    }
  } catch (...) {
    stop();
    throw;
  }
}

WorkerPool::~WorkerPool() { stop(); }

void WorkerPool::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  opened_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void WorkerPool::run(std::size_t count, const Batch& batch) {
  {
    const std::lock_guard lock(mutex_);
    batch_ = batch;
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      shares_[i].next = count * i / shares_.size();
      shares_[i].end = count * (i + 1) / shares_.size();
    }
    ++batch_number_;
    open_ = true;
  }
  opened_.notify_all();
  take_jobs(0);
  {
    const std::lock_guard lock(mutex_);
    open_ = false;
  }
  // What is left is less than one job, which is usually shorter than falling asleep and waking.
  constexpr int most_spins = 200;
  for (int spins = 0; spins < most_spins && working_ != 0; ++spins) std::this_thread::yield();
  if (working_ != 0) {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [&] { return working_ == 0; });
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::serve(std::size_t thread) {
  std::uint64_t served = 0;
  std::unique_lock lock(mutex_);
  while (true) {
    opened_.wait(lock, [&] { return stopping_ || (open_ && batch_number_ != served); });
    if (stopping_) return;
    served = batch_number_;
    ++working_;
    lock.unlock();
    take_jobs(thread);
    lock.lock();
    if (--working_ == 0) finished_.notify_one();
  }
}

void WorkerPool::take_jobs(std::size_t thread) {
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    Share& share = shares_[(thread + i) % shares_.size()];
    for (std::size_t index = share.next++; index < share.end; index = share.next++) {
      try {
        batch_.call(batch_.job, thread, index);
      } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
      }
    }
  }
}

}  // namespace calque::detail
