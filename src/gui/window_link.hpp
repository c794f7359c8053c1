#pragma once

#include <mutex>
#include <thread>

#include "gui/display.hpp"

namespace calque::detail {

/// Stands between a Display and a game that may run on another thread. The lock is held only to
/// copy a few values, never while either side works.
class WindowLink {
 public:
  WindowLink(std::unique_ptr<Display> display, Size canvas);

  // For the main thread.

  /// Passes on the game's wishes. Returns the input, with the mouse in the Frame's pixels.
  std::vector<Event> poll();
  /// The window shows, and has lost what was last presented.
  bool needs_picture() const { return picture_lost_ && state().visible; }
  void present(const Frame& frame);
  double refresh_rate() const { return display_->refresh_rate(); }

  // For either thread.

  bool on_main_thread() const { return std::this_thread::get_id() == main_thread_; }
  Backend backend() const { return backend_; }
  WindowState state() const;
  RenderStats render_stats() const;
  /// Whether the player asked to close since the last call.
  bool take_close_request();
  Image capture(const Frame& frame);

  void set_title(const std::string& title);
  void set_size(Size pixels);
  void set_fullscreen(bool fullscreen);
  /// As last wished, until the window has heard of it.
  bool fullscreen() const;

 private:
  const std::unique_ptr<Display> display_;
  const Size canvas_;
  const Backend backend_;
  const std::thread::id main_thread_ = std::this_thread::get_id();
  bool picture_lost_ = false;

  mutable std::mutex mutex_;
  WindowState state_;
  WindowWishes wishes_;
  RenderStats render_stats_;
  bool close_requested_ = false;
};

}  // namespace calque::detail
