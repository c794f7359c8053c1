#pragma once

#include <calque/loop.hpp>

#include "loop/input_data.hpp"
#include "loop/pacer.hpp"
#include "loop/recorder.hpp"
#include "loop/step_history.hpp"
#include "loop/stepper.hpp"

namespace calque::detail {

inline constexpr double default_frames_per_second = 60;

/// The parts of a step, for a Loop or a Gui to put together. All that a step takes from the world
/// outside comes in through `begin_step` and the input queue, which is what makes replays exact.
class LoopCore {
 public:
  LoopCore(const LoopOptions& options, const Clock& clock);

  /// Takes new rates. Time until the next step does not count.
  void restart(const LoopOptions& options);
  /// 0 lifts the cap.
  void set_frame_cap(double frames_per_second);
  void record(Recorder recorder) { recorder_ = std::move(recorder); }
  void replay(Replay replay) { replay_ = std::move(replay); }
  bool replay_finished() const { return replay_ && replay_->finished(); }

  /// Reads the clock. Returns the size of the window, which a replay overrides.
  Size begin_step(Size window);
  /// Runs this step's updates, or fewer once `stop` is true. Returns alpha.
  double run_due_updates(const UpdateFunction& update, const bool& stop);
  /// For a loop with no fixed rate: the step is one update, as long as the time that has passed.
  void run_one_update();
  Frame begin_frame(Size size);
  void wait(bool after_vsync);
  /// In place of `wait`, for a system that shows pictures only at the display's refreshes.
  void wait_for_refreshes(const WaitForRefresh& wait_for_refresh);

  /// What the system says now, such as the clipboard's text, or in a replay what it said then.
  /// `question` is one word.
  std::string ask(const std::string& question, const std::function<std::string()>& ask_system);

  Input& input() { return input_.input; }
  double time() const { return time_; }
  /// Between frames; 0 with no cap.
  double frame_period() const { return frame_period_; }
  LoopStats stats() const { return history_.stats(); }

  bool paused = false;
  double time_scale = 1;

 private:
  bool frozen() const { return paused || time_scale == 0; }
  double simulated_time() const;
  void read_input();

  Clock clock_;
  double updates_per_second_ = 1;
  double frame_period_ = 0;
  Stepper stepper_;
  Pacer pacer_;
  StepHistory history_;
  InputData input_;
  std::optional<Recorder> recorder_;
  std::optional<Replay> replay_;
  std::map<std::string, std::int64_t> times_asked_;

  // Real time.
  std::optional<double> started_at_;
  Micros step_began_ = 0;  ///< After `started_at_`.
  double elapsed_ = 0;     ///< Between the last step and this one.
  double slept_ = 0;
  double input_time_ = 0;  ///< The sum of every `elapsed_`.
  bool painted_ = false;

  // Game time.
  double time_at_start_ = 0;
  std::int64_t ticks_since_start_ = 0;
  Tick last_tick_;
  double time_ = 0;
};

/// Throws `wrong_state` for a Loop that was moved from.
LoopCore& core_of(const Loop& loop);

}  // namespace calque::detail
