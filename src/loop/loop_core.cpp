#include "loop/loop_core.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "loop/clock.hpp"

namespace calque::detail {

namespace {

/// How much of a stall a loop with no fixed rate lets into game time.
constexpr double max_free_step_seconds = 0.25;

double checked_rate(double rate, const char* name) {
  if (!(rate >= 0.001 && rate <= 100'000)) {
    fail(ErrorCode::invalid_argument, "{} is {}, and not from 0.001 to 100000", name, rate);
  }
  return rate;
}

}  // namespace

LoopCore::LoopCore(const LoopOptions& options, const Clock& clock) : clock_(complete(clock)) {
  restart(options);
}

void LoopCore::restart(const LoopOptions& options) {
  const double updates = checked_rate(options.updates_per_second, "updates_per_second");
  set_frame_cap(options.frames_per_second.value_or(default_frames_per_second));
  time_at_start_ = simulated_time();
  ticks_since_start_ = 0;
  updates_per_second_ = updates;
  stepper_ = {};
  started_at_.reset();
}

void LoopCore::set_frame_cap(double frames_per_second) {
  frame_period_ =
      frames_per_second == 0 ? 0 : 1 / checked_rate(frames_per_second, "frames_per_second");
}

Size LoopCore::begin_step(Size window) {
  const double now = clock_.now();
  const bool first = !started_at_;
  if (first) {
    started_at_ = now;
    step_began_ = 0;
    pacer_.start(now);
    history_.drop_step();
  }
  const Micros began = to_micros(now - *started_at_, "the clock's time");
  const StepInput live{std::clamp<Micros>(began - step_began_, 0, max_step_micros), window};
  const StepInput step = replay_ ? replay_->next_step(live) : live;
  if (recorder_) recorder_->add_step(step);

  elapsed_ = first ? 0 : static_cast<double>(step.elapsed) / 1e6;
  const double awake = std::max(0.0, static_cast<double>(live.elapsed) / 1e6 - slept_);
  if (!first) history_.end_step(elapsed_, awake);
  input_time_ += elapsed_;
  step_began_ = began;
  slept_ = 0;
  painted_ = false;
  return step.window;
}

double LoopCore::run_due_updates(const UpdateFunction& update, const bool& stop) {
  const double rate = updates_per_second_ * (frozen() ? 1 : time_scale);
  const double usual_period = frame_period_ > 0 ? frame_period_ : 1 / default_frames_per_second;
  const Stepper::Due due = stepper_.advance(elapsed_ * rate, usual_period * rate);
  history_.count_skipped_updates(due.skipped);

  for (std::int64_t i = 0; i < due.updates && !stop; ++i) {
    time_ = simulated_time();
    last_tick_ = {frozen() ? 0 : 1 / updates_per_second_, time_, history_.updates(), frozen()};
    if (!frozen()) ++ticks_since_start_;
    read_input();
    if (update) update(last_tick_);
  }
  const double alpha = last_tick_.paused ? 1 : stepper_.alpha();
  time_ = last_tick_.time + alpha * last_tick_.dt;
  return alpha;
}

void LoopCore::run_one_update() {
  const double seconds = std::min(elapsed_, std::max(max_free_step_seconds, 2 * frame_period_));
  if (!frozen()) time_at_start_ += seconds * time_scale;
  time_ = simulated_time();
  read_input();
}

Frame LoopCore::begin_frame(Size size) {
  Frame frame(size);
  frame.set_time(time_);
  painted_ = size.width > 0 && size.height > 0;
  if (painted_) history_.count_frame();
  return frame;
}

void LoopCore::wait(bool after_vsync) {
  if (!started_at_) return;
  // With nothing to paint, even a loop with no cap sleeps.
  const double period =
      frame_period_ > 0 || painted_ ? frame_period_ : 1 / default_frames_per_second;
  const double before = clock_.now();
  history_.count_skipped_frames(pacer_.wait(clock_, period, after_vsync && painted_));
  slept_ += clock_.now() - before;
}

void LoopCore::wait_for_refreshes(const WaitForRefresh& wait_for_refresh) {
  if (!started_at_) return;
  const double before = clock_.now();
  history_.count_skipped_frames(pacer_.wait_for_refreshes(clock_, frame_period_, wait_for_refresh));
  slept_ += clock_.now() - before;
}

std::string LoopCore::ask(const std::string& question,
                          const std::function<std::string()>& ask_system) {
  const std::int64_t asking = times_asked_[question]++;
  std::optional<std::string> answer = replay_ ? replay_->answer(question, asking) : std::nullopt;
  if (!answer) answer = ask_system();
  if (recorder_) recorder_->add_answer(question, asking, *answer);
  return *answer;
}

double LoopCore::simulated_time() const {
  return time_at_start_ + static_cast<double>(ticks_since_start_) / updates_per_second_;
}

void LoopCore::read_input() {
  const std::int64_t update = history_.updates();
  history_.count_update();
  const std::vector<Event>& events = replay_
                                         ? input_.update(input_time_, replay_->events_for(update))
                                         : input_.update(input_time_);
  if (recorder_) recorder_->add_events(update, events);
}

}  // namespace calque::detail
