#include "core/fail.hpp"
#include "loop/loop_core.hpp"

namespace calque {

using namespace detail;

Loop::Loop(const LoopOptions& options, const Clock& clock)
    : data_(std::make_unique<LoopCore>(options, clock)) {}
Loop::Loop(Loop&& other) noexcept = default;
Loop& Loop::operator=(Loop&& other) noexcept = default;
Loop::~Loop() = default;

Frame Loop::step(Size size, const UpdateFunction& update, const RenderFunction& render) {
  size = data_->begin_step(size);
  const double alpha = data_->run_due_updates(update, false);
  Frame frame = data_->begin_frame(size);
  if (render && !frame.clip().empty()) render(frame, alpha);
  return frame;
}

void Loop::wait(bool after_vsync) { data_->wait(after_vsync); }

Input& Loop::input() { return data_->input(); }

const Input& Loop::input() const { return data_->input(); }

double Loop::time() const { return data_->time(); }

void Loop::set_paused(bool paused) { data_->paused = paused; }

bool Loop::paused() const { return data_->paused; }

void Loop::set_time_scale(double scale) {
  if (!(scale >= 0 && scale <= 1000)) {
    fail(ErrorCode::invalid_argument, "the time scale {} is not from 0 to 1000", scale);
  }
  data_->time_scale = scale;
}

double Loop::time_scale() const { return data_->time_scale; }

LoopStats Loop::stats() const { return data_->stats(); }

}  // namespace calque
