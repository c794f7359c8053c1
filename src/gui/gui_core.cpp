#include "gui/gui_core.hpp"

#include <fmt/format.h>

#include <calque/image_file.hpp>
#include <calque/mailbox.hpp>
#include <cmath>
#include <utility>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "core/rects.hpp"
#include "loop/clock.hpp"
#include "loop/two_threads.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"

namespace calque::detail {

namespace {

/// Between the main thread's turns: a whole fraction of the simulation's period, and short enough
/// to keep the window alive under a slow one.
double window_period(double frame_period) {
  if (frame_period == 0) return 0.001;
  return frame_period / std::max(1.0, std::round(frame_period * default_frames_per_second));
}

}  // namespace

/// Marks the time in which the Gui calls the game, and not the other way round.
class GuiCore::Running {
 public:
  enum class Until { closing, end_of_step };

  Running(GuiCore& gui, const LoopOptions& options, const char* caller, Until until)
      : gui_(gui), until_(until) {
    gui.require_idle(caller);
    const bool same_rates = options.updates_per_second == gui.rates_.updates_per_second &&
                            options.frames_per_second == gui.rates_.frames_per_second;
    if (until == Until::closing || !same_rates) gui.set_rates(options);
    gui.running_ = true;
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    gui_.running_ = false;
    gui_.painting_.reset();
    gui_.unpainted_turns_ = 0;
    const bool has_loop = Access::data(gui_.loop_) != nullptr;  // the game may have moved it out
    if (until_ == Until::closing && has_loop) gui_.set_rates({});
  }

 private:
  GuiCore& gui_;
  Until until_;
};

GuiCore::GuiCore(GuiSetup setup)
    : text_input(setup.options.text_input),
      options_(std::move(setup.options)),
      environment_(std::move(setup.environment)),
      clock_is_displays_(setup.clock_is_displays),
      vsync_(options_.vsync),
      window_(std::move(setup.display), options_),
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
    warn("{}", error.what());
  }
}

bool GuiCore::closing_requested() {
  if (running_ || painting_) return closing_;
  // A loop that paints only now and then still sleeps, and keeps its picture. One spare call is
  // free, so that asking twice in a turn does not halve the frame rate.
  if (unpainted_turns_ > 1) wait(false);
  poll();
  if (unpainted_turns_ > 0 && last_painting_ && window_.needs_picture()) {
    window_.present(last_painting_->composed());
  }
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
    wait(false);
  }
  return visible_;
}

Painting& GuiCore::painting(const char* caller) {
  if (!painting_) {
    fail(ErrorCode::wrong_state, "{} was called outside begin_paint and end_paint", caller);
  }
  return *painting_;
}

void GuiCore::end_paint() {
  if (running_) fail(ErrorCode::wrong_state, "end_paint was called inside run");
  if (!painting_) fail(ErrorCode::wrong_state, "end_paint was called with no begin_paint");
  end_frame();
  window_.present(last_painting_->composed());
  wait(true);
}

bool GuiCore::step(const LoopOptions& options, const UpdateFunction& update,
                   const RenderFunction& render) {
  const Running running(*this, options, "step", Running::Until::end_of_step);
  poll();
  if (should_close()) {
    save_screenshot();
    return false;
  }
  if (update_and_paint(update, render)) window_.present(last_painting_->composed());
  // A virtual clock moves only by sleeping, which takes no time.
  if (options_.headless && clock_is_displays_) steps().wait(false);
  return true;
}

void GuiCore::run(const LoopOptions& options, const UpdateFunction& update,
                  const RenderFunction& render) {
  const Running running(*this, options, "run", Running::Until::closing);
  for (poll(); !should_close(); poll()) {
    if (update_and_paint(update, render)) window_.present(last_painting_->composed());
    wait(true);
  }
  save_screenshot();
}

void GuiCore::run_threaded(const LoopOptions& options, const UpdateFunction& update,
                           const RenderFunction& render, const OverlayFunction& overlay) {
  const Running running(*this, options, "run_threaded", Running::Until::closing);
  Mailbox<Painting> mailbox;
  const auto simulate = [&] {
    if (should_close()) return false;
    if (update_and_paint(update, render)) mailbox.post(*last_painting_);
    return true;
  };

  const Clock clock = system_clock();
  InputData overlay_input;
  std::optional<Painting> newest;
  const auto show = [&](const std::vector<Event>& events) {
    const std::optional<Painting> posted = mailbox.take();
    if (posted) newest = posted;
    if (overlay) {
      for (const Event& event : events) overlay_input.queue.post(event);
      overlay_input.update(clock.now());
    }
    if (!newest || !window_.state().visible) return false;
    if (!posted && !overlay && !window_.needs_picture()) return false;
    Painting shown = *newest;
    shown.frame().set_camera({});
    shown.frame().set_clip(std::nullopt);
    if (overlay) overlay(shown.frame(), overlay_input.input);
    window_.present(shown.composed());
    return true;
  };

  std::vector<Event> events = poll();
  if constexpr (has_threads) {
    // This thread's turns fall between the other's, so that jitter does not make it miss a Frame.
    const double poll_period = window_period(steps().frame_period());
    Pacer pacer;
    pacer.start(clock.now() - poll_period / 2);
    const auto simulation_turn = [&] {
      const bool goes_on = simulate();
      if (goes_on) steps().wait(false);
      return goes_on;
    };
    const auto window_turn = [&] {
      const bool shown = show(poll());
      pacer.wait(clock, poll_period, shown && vsync_);
      return true;
    };
    repeat_on_two_threads(simulation_turn, window_turn);
  } else {
    for (; simulate(); events = poll()) wait(show(events));
  }
  if (const std::optional<Painting> last = mailbox.take()) window_.present(last->composed());
  save_screenshot();
}

CanvasLayout GuiCore::layout() const {
  return painting_ ? painting_->layout() : window_.layout_in(window_size_);
}

Camera GuiCore::hud_camera() const {
  const std::optional<Painting>& newest = painting_ ? painting_ : last_painting_;
  return camera_in_window(newest ? newest->camera() : Camera{}, layout());
}

Image GuiCore::screenshot() {
  if (!last_painting_)
    fail(ErrorCode::wrong_state, "there is no screenshot before the first frame");
  return as_shown(window_.capture(last_painting_->composed()), last_painting_->layout().window);
}

double GuiCore::display_scale() {
  const std::string answer = steps().ask("display_scale", [this] {
    const WindowState window = window_.state();
    const double pixels = window.pixels.width;
    return fmt::format("{}",
                       pixels > 0 && window.units.width > 0 ? pixels / window.units.width : 1);
  });
  const std::optional<double> scale = parse_number(answer);
  if (!scale || *scale <= 0) {
    fail(ErrorCode::bad_file, "{}: the answer to display_scale is {}, and not a number above 0",
         environment_.replay, quote(answer));
  }
  return *scale;
}

bool GuiCore::fullscreen() {
  return steps().ask("fullscreen", [this] { return window_.fullscreen() ? "1" : "0"; }) == "1";
}

void GuiCore::set_vsync(bool vsync) {
  if (vsync_.exchange(vsync) == vsync) return;
  window_.wish([&](WindowWishes& wishes) { wishes.vsync = vsync; });
  steps().set_frame_cap(*with_frame_cap(rates_).frames_per_second);
}

Display& GuiCore::display(const char* caller) {
  require_main_thread(caller);
  return window_.display();
}

LoopOptions GuiCore::with_frame_cap(LoopOptions options) const {
  double cap = options.frames_per_second.value_or(options_.frames_per_second);
  // A swap does not always wait, and a virtual clock moves only by sleeping.
  if (cap == 0 && (vsync_ || options_.headless) && !window_.sets_the_pace()) {
    const double refresh_rate = window_.state().refresh_rate;
    cap = refresh_rate > 0 ? refresh_rate : default_frames_per_second;
  }
  options.frames_per_second = cap;
  return options;
}

void GuiCore::set_rates(const LoopOptions& options) {
  steps().restart(with_frame_cap(options));
  rates_ = options;
}

void GuiCore::require_idle(const char* caller) const {
  if (running_) fail(ErrorCode::wrong_state, "{} was called inside run", caller);
  if (painting_) fail(ErrorCode::wrong_state, "{} was called before the last end_paint", caller);
  require_main_thread(caller);
}

void GuiCore::require_main_thread(const char* caller) const {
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

bool GuiCore::update_and_paint(const UpdateFunction& update, const RenderFunction& render) {
  begin_step();
  const double alpha = steps().run_due_updates(update, closing_);
  if (!visible_) return false;
  begin_frame();
  if (render) render(painting_->frame(), alpha);
  end_frame();
  return true;
}

void GuiCore::begin_frame() {
  const CanvasLayout now = layout();
  painting_.emplace(now, steps().begin_frame(now.frame));
  painting_->frame().clear({0, 0, 0});
}

void GuiCore::end_frame() {
  last_painting_ = std::exchange(painting_, std::nullopt);
  ++frames_;
}

void GuiCore::wait(bool after_present) {
  const auto wait_for_refresh = [this] { window_.display().wait_for_refresh(); };
  if (window_.sets_the_pace() && clock_is_displays_) {
    steps().wait_for_refreshes(wait_for_refresh);
  } else {
    steps().wait(after_present && vsync_);
    if (window_.sets_the_pace()) wait_for_refresh();
  }
}

void GuiCore::save_screenshot() {
  if (environment_.screenshot.empty() || frames_at_screenshot_ == frames_) return;
  frames_at_screenshot_ = frames_;
  save_png(screenshot(), as_path(environment_.screenshot));
}

}  // namespace calque::detail
