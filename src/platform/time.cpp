#include "platform/time.hpp"

#include <chrono>
#include <thread>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace calque::detail {

using Seconds = std::chrono::duration<double>;

double steady_seconds() {
  return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleep_seconds(double seconds) {
#ifdef __EMSCRIPTEN__
  // A page that blocks is frozen, so the program is suspended instead.
  if (emscripten_has_asyncify()) return emscripten_sleep(static_cast<unsigned>(seconds * 1000));
#endif
  std::this_thread::sleep_for(Seconds(seconds));
}

}  // namespace calque::detail
