#pragma once

#include <atomic>

#include "core/access.hpp"
#include "gui/painting.hpp"
#include "gui/setup.hpp"
#include "gui/window_link.hpp"
#include "loop/loop_core.hpp"

namespace calque::detail {

/// Drives a window and a loop: by the game's own loop, by `run` or its single steps, and on two
/// threads. Apart from the WindowLink, all of it belongs to the thread that runs the game.
class GuiCore {
 public:
  explicit GuiCore(GuiSetup setup);
  ~GuiCore();

  bool closing_requested();
  void set_closing(bool closing) { closing_ = closing; }

  bool begin_paint();
  /// Throws outside a paint, naming the caller.
  Painting& painting(const char* caller);
  void end_paint();

  bool step(const LoopOptions& options, const UpdateFunction& update, const RenderFunction& render);
  void run(const LoopOptions& options, const UpdateFunction& update, const RenderFunction& render);
  void run_threaded(const LoopOptions& options, const UpdateFunction& update,
                    const RenderFunction& render, const OverlayFunction& overlay);

  CanvasLayout layout() const;
  Camera hud_camera() const;
  Image screenshot();

  // These two are recorded, as a game may draw by them.
  double display_scale();
  bool fullscreen();

  void set_vsync(bool vsync);
  bool vsync() const { return vsync_; }

  Loop& loop() { return loop_; }
  LoopCore& steps() { return core_of(loop_); }
  WindowLink& window() { return window_; }
  /// Throws on another thread than the main one, naming the caller.
  Display& display(const char* caller);

  // What the game last asked for.
  bool cursor_visible = true;
  bool mouse_captured = false;
  bool text_input;

 private:
  class Running;

  LoopOptions with_frame_cap(LoopOptions options) const;
  void set_rates(const LoopOptions& options);
  void require_idle(const char* caller) const;
  void require_main_thread(const char* caller) const;

  std::vector<Event> poll();
  bool should_close();
  void begin_step();
  void begin_own_turn();
  /// Updates, and paints `last_painting_` unless the window is hidden. Returns whether it painted.
  bool update_and_paint(const UpdateFunction& update, const RenderFunction& render);
  void begin_frame();
  void end_frame();
  void wait(bool after_present);
  void save_screenshot();

  const GuiOptions options_;
  const Environment environment_;
  const bool clock_is_displays_;
  std::atomic<bool> vsync_;
  WindowLink window_;
  LoopOptions rates_;  ///< As the game gave them.
  Loop loop_;

  Size window_size_;  ///< For this step, or the last in which the window showed.
  bool visible_ = true;
  bool closing_ = false;
  bool running_ = false;
  int unpainted_turns_ = 0;  ///< Of the game's own loop, since it last tried to paint.

  std::optional<Painting> painting_;
  std::optional<Painting> last_painting_;
  std::int64_t frames_ = 0;
  std::int64_t frames_at_screenshot_ = 0;
};

}  // namespace calque::detail
