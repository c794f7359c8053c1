#include "gui/gui_core.hpp"

#include <calque/image_file.hpp>
#include <calque/mailbox.hpp>
#include <cmath>
#include <cstdio>
#include <utility>

#include "core/fail.hpp"
#include "core/rects.hpp"
#include "gui/canvas.hpp"
#include "loop/clock.hpp"
#include "loop/two_threads.hpp"

namespace calque::detail {

namespace {

/// Between the main thread's turns: a whole fraction of the simulation's period, and short enough
/// to keep the window alive under a slow one.
double window_period(double frame_period) {
  if (frame_period == 0) return 0.001;
  return frame_period / std::max(1.0, std::round(frame_period * default_frames_per_second));
}

}  // namespace

/// Gives the loop the rates of a `run`, and afterwards the Gui's own again.
class GuiCore::Running {
 public:
  Running(GuiCore& gui, const LoopOptions& options, const char* caller) : gui_(gui) {
    gui.require_idle(caller);
    gui.steps().restart(gui.with_frame_cap(options));
    gui.running_ = true;
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    gui_.running_ = false;
    gui_.painting_.reset();
    gui_.unpainted_turns_ = 0;
    gui_.steps().restart(gui_.with_frame_cap({}));
  }

 private:
  GuiCore& gui_;
};

GuiCore::GuiCore(GuiSetup setup)
    : options_(std::move(setup.options)),
      environment_(std::move(setup.environment)),
      window_(std::move(setup.display), options_.canvas),
      loop_(with_frame_cap({}), options_.clock),
      window_size_(window_.state().pixels) {
  if (setup.replay) {
    window_size_ = setup.replay->first_window().value_or(window_size_);
    steps().replay(std::move(*setup.replay));
  }
  if (!environment_.record.empty()) steps().record(Recorder(environment_.record));
}

GuiCore::~GuiCore() {
  try {
    save_screenshot();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "calque: %s\n", error.what());
  }
}

bool GuiCore::closing_requested() {
  if (running_ || painting_) return closing_;
  // A loop that paints only now and then still sleeps, and keeps its picture. One spare call is
  // free, so that asking twice in a turn does not halve the frame rate.
  if (unpainted_turns_ > 1) steps().wait(false);
  poll();
  if (unpainted_turns_ > 0 && last_frame_ && window_.needs_picture()) window_.present(*last_frame_);
  if (should_close()) {
    save_screenshot();
    return true;
  }
  begin_own_turn();
  return false;
}

bool GuiCore::begin_paint() {
  require_idle("begin_paint");
  if (unpainted_turns_ == 0) {
    poll();
    begin_own_turn();
  }
  unpainted_turns_ = 0;
  if (visible_) {
    begin_frame();
  } else {
    steps().wait(false);
  }
  return visible_;
}

Frame& GuiCore::frame(const char* caller) {
  if (!painting_) {
    fail(ErrorCode::wrong_state, "{} was called outside begin_paint and end_paint", caller);
  }
  return *painting_;
}

void GuiCore::end_paint() {
  if (running_) fail(ErrorCode::wrong_state, "end_paint was called inside run");
  if (!painting_) fail(ErrorCode::wrong_state, "end_paint was called with no begin_paint");
  end_frame();
  window_.present(*last_frame_);
  steps().wait(options_.vsync);
}

void GuiCore::run(const LoopOptions& options, const UpdateFunction& update,
                  const RenderFunction& render) {
  const Running running(*this, options, "run");
  for (poll(); !should_close(); poll()) {
    if (step(update, render)) window_.present(*last_frame_);
    steps().wait(options_.vsync);
  }
  save_screenshot();
}

void GuiCore::run_threaded(const LoopOptions& options, const UpdateFunction& update,
                           const RenderFunction& render, const OverlayFunction& overlay) {
  const Running running(*this, options, "run_threaded");
  Mailbox<Frame> mailbox;
  const auto simulate = [&] {
    if (should_close()) return false;
    if (step(update, render)) mailbox.post(*last_frame_);
    steps().wait(false);
    return true;
  };

  // This thread's turns fall between the other's, so that jitter does not make it miss a Frame.
  const Clock clock = system_clock();
  const double poll_period = window_period(steps().frame_period());
  Pacer pacer;
  pacer.start(clock.now() - poll_period / 2);
  InputData overlay_input;
  std::optional<Frame> newest;
  const auto present = [&] {
    const std::vector<Event> events = poll();
    std::optional<Frame> posted = mailbox.take();
    if (posted) newest = posted;
    if (overlay) {
      for (const Event& event : events) overlay_input.queue.post(event);
      overlay_input.update(clock.now());
    }
    const bool shows =
        newest && window_.state().visible && (posted || overlay || window_.needs_picture());
    if (shows) {
      Frame shown = *newest;
      shown.set_camera({});
      shown.set_clip(std::nullopt);
      if (overlay) overlay(shown, overlay_input.input);
      window_.present(shown);
    }
    pacer.wait(clock, poll_period, shows && options_.vsync);
    return true;
  };

  poll();
  repeat_on_two_threads(simulate, present);
  if (const std::optional<Frame> last = mailbox.take()) window_.present(*last);
  save_screenshot();
}

Size GuiCore::frame_size() const {
  return options_.canvas != Size{} ? options_.canvas : window_size_;
}

Image GuiCore::screenshot() {
  if (!last_frame_) fail(ErrorCode::wrong_state, "there is no screenshot before the first frame");
  return as_shown(window_.capture(*last_frame_), last_window_size_);
}

LoopOptions GuiCore::with_frame_cap(LoopOptions options) const {
  double cap = options.frames_per_second.value_or(options_.frames_per_second);
  // A swap does not always wait, and a virtual clock moves only by sleeping.
  if (cap == 0 && (options_.vsync || options_.headless)) {
    const double refresh_rate = window_.refresh_rate();
    cap = refresh_rate > 0 ? refresh_rate : default_frames_per_second;
  }
  options.frames_per_second = cap;
  return options;
}

void GuiCore::require_idle(const char* caller) const {
  if (running_) fail(ErrorCode::wrong_state, "{} was called inside run", caller);
  if (painting_) fail(ErrorCode::wrong_state, "{} was called before the last end_paint", caller);
  if (!window_.on_main_thread()) {
    fail(ErrorCode::wrong_state, "{} was called on another thread than made the Gui", caller);
  }
}

std::vector<Event> GuiCore::poll() {
  std::vector<Event> events = window_.poll();
  for (const Event& event : events) Access::data(loop_.input())->queue.post(event);
  return events;
}

// The player's request counts only here, between steps, so that it never cuts a step short.
bool GuiCore::should_close() {
  closing_ |= window_.take_close_request() || steps().replay_finished() ||
              (environment_.frames && frames_ >= *environment_.frames);
  return closing_;
}

void GuiCore::begin_step() {
  const WindowState window = window_.state();
  const Size size = steps().begin_step(window.visible ? window.pixels : Size{});
  visible_ = !whole(size).empty();
  if (visible_) window_size_ = size;
}

void GuiCore::begin_own_turn() {
  begin_step();
  steps().run_one_update();
  unpainted_turns_ = std::min(unpainted_turns_ + 1, 2);
}

bool GuiCore::step(const UpdateFunction& update, const RenderFunction& render) {
  begin_step();
  const double alpha = steps().run_due_updates(update, closing_);
  if (!visible_) return false;
  begin_frame();
  if (render) render(*painting_, alpha);
  end_frame();
  return true;
}

void GuiCore::begin_frame() {
  painting_ = steps().begin_frame(frame_size());
  painting_->clear({0, 0, 0});
}

void GuiCore::end_frame() {
  last_frame_ = std::exchange(painting_, std::nullopt);
  last_window_size_ = window_size_;
  ++frames_;
}

void GuiCore::save_screenshot() {
  if (environment_.screenshot.empty() || frames_at_screenshot_ == frames_) return;
  frames_at_screenshot_ = frames_;
  save_png(screenshot(), environment_.screenshot);
}

}  // namespace calque::detail
