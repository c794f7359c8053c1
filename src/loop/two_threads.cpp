#include "loop/two_threads.hpp"

#include <atomic>
#include <exception>
#include <thread>

namespace calque::detail {

void repeat_on_two_threads(const Turn& there, const Turn& here) {
  std::atomic<bool> ended = false;
  const auto repeat = [&ended](const Turn& turn, std::exception_ptr& failure) {
    try {
      while (!ended && turn()) {
      }
    } catch (...) {
      failure = std::current_exception();
    }
    ended = true;
  };

  std::exception_ptr failure_there;
  std::exception_ptr failure_here;
  std::thread other([&] { repeat(there, failure_there); });
  repeat(here, failure_here);
  other.join();
  if (failure_there) std::rethrow_exception(failure_there);
  if (failure_here) std::rethrow_exception(failure_here);
}

}  // namespace calque::detail
