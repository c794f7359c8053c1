#pragma once

#include "core/access.hpp"
#include "gui/setup.hpp"
#include "gui/window_link.hpp"
#include "loop/loop_core.hpp"

namespace calque::detail {

/// Drives a window and a loop in three ways: by the game's own loop, by `run`, and on two threads.
/// Apart from the WindowLink, all of it belongs to the thread that runs the game.
class GuiCore {
 public:
  explicit GuiCore(GuiSetup setup);
  ~GuiCore();

  bool closing_requested();
  void set_closing(bool closing) { closing_ = closing; }

  bool begin_paint();
  Frame& frame(const char* caller);
  void end_paint();

  void run(const LoopOptions& options, const UpdateFunction& update, const RenderFunction& render);
  void run_threaded(const LoopOptions& options, const UpdateFunction& update,
                    const RenderFunction& render, const OverlayFunction& overlay);

  Size frame_size() const;
  Image screenshot();

  Loop& loop() { return loop_; }
  WindowLink& window() { return window_; }

 private:
  class Running;

  LoopCore& steps() { return *Access::data(loop_); }
  LoopOptions with_frame_cap(LoopOptions options) const;
  void require_idle(const char* caller) const;

  std::vector<Event> poll();
  bool should_close();
  void begin_step();
  void begin_own_turn();
  /// Updates, and paints `last_frame_` unless the window is hidden. Returns whether it painted.
  bool step(const UpdateFunction& update, const RenderFunction& render);
  void begin_frame();
  void end_frame();
  void save_screenshot();

  const GuiOptions options_;
  const Environment environment_;
  WindowLink window_;
  Loop loop_;

  Size window_size_;  ///< For this step, or the last in which the window showed.
  bool visible_ = true;
  bool closing_ = false;
  bool running_ = false;
  int unpainted_turns_ = 0;  ///< Of the game's own loop, since it last tried to paint.

  std::optional<Frame> painting_;
  std::optional<Frame> last_frame_;
  Size last_window_size_;
  std::int64_t frames_ = 0;
  std::int64_t frames_at_screenshot_ = 0;
};

}  // namespace calque::detail
