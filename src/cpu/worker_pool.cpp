#include "cpu/worker_pool.hpp"

namespace calque::detail {

WorkerPool::WorkerPool(std::size_t threads) : shares_(threads) {
  for (std::size_t thread = 1; thread < threads; ++thread) {
    workers_.emplace_back([this, thread](const std::stop_token& stop) { serve(stop, thread); });
  }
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
  for (int spins = 0; spins < 200 && working_ != 0; ++spins) std::this_thread::yield();
  for (int working = working_; working != 0; working = working_) working_.wait(working);
}

void WorkerPool::serve(const std::stop_token& stop, std::size_t thread) {
  std::uint64_t served = 0;
  std::unique_lock lock(mutex_);
  while (opened_.wait(lock, stop, [&] { return open_ && batch_number_ != served; })) {
    served = batch_number_;
    ++working_;
    lock.unlock();
    take_jobs(thread);
    if (--working_ == 0) working_.notify_one();
    lock.lock();
  }
}

void WorkerPool::take_jobs(std::size_t thread) {
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    Share& share = shares_[(thread + i) % shares_.size()];
    for (std::size_t index = share.next++; index < share.end; index = share.next++) {
      batch_.call(batch_.job, thread, index);
    }
  }
}

}  // namespace calque::detail
