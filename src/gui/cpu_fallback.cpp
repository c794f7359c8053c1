#include "gui/cpu_fallback.hpp"

#include <calque/error.hpp>

#include "platform/log.hpp"

namespace calque::detail {

void CpuFallback::render(const Frame& frame, const std::function<void(const Frame&)>& with_opengl) {
  if (!cpu_) {
    try {
      with_opengl(frame);
      return;
    } catch (const Error& error) {
      if (!allowed_ || error.code() != ErrorCode::unavailable) throw;
      warn("{}; the CPU renders from now on", error.what());
      cpu_.emplace(CpuOptions{.threads = threads_});
    }
  }
  Frame picture(frame.size());
  picture.draw_image(cpu_->render(frame), {0, 0});
  with_opengl(picture);
}

}  // namespace calque::detail
