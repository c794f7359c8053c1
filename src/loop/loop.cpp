#include "core/access.hpp"
#include "core/fail.hpp"
#include "loop/loop_core.hpp"

namespace calque {

using namespace detail;

LoopCore& detail::core_of(const Loop& loop) {
  if (!Access::data(loop)) fail(ErrorCode::wrong_state, "this Loop was moved from");
  return *Access::data(loop);
}

Loop::Loop(const LoopOptions& options, const Clock& clock)
    : data_(std::make_unique<LoopCore>(options, clock)) {}
Loop::Loop(Loop&& other) noexcept = default;
Loop& Loop::operator=(Loop&& other) noexcept = default;
Loop::~Loop() = default;

Frame Loop::step(Size size, const UpdateFunction& update, const RenderFunction& render) {
  LoopCore& core = core_of(*this);
  size = core.begin_step(size);
  const double alpha = core.run_due_updates(update, false);
  Frame frame = core.begin_frame(size);
  if (render && !frame.clip().empty()) render(frame, alpha);
  return frame;
}

void Loop::wait(bool after_vsync) { core_of(*this).wait(after_vsync); }

Input& Loop::input() { return core_of(*this).input(); }

const Input& Loop::input() const { return core_of(*this).input(); }

double Loop::time() const { return core_of(*this).time(); }

void Loop::set_paused(bool paused) { core_of(*this).paused = paused; }

bool Loop::paused() const { return core_of(*this).paused; }

void Loop::set_time_scale(double scale) {
  if (!(scale >= 0 && scale <= 1000)) {
    fail(ErrorCode::invalid_argument, "the time scale {} is not from 0 to 1000", scale);
  }
  core_of(*this).time_scale = scale;
}

double Loop::time_scale() const { return core_of(*this).time_scale; }

LoopStats Loop::stats() const { return core_of(*this).stats(); }

}  // namespace calque
