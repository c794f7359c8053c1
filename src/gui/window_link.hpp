#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "gui/canvas.hpp"
#include "gui/display.hpp"

namespace calque::detail {

/// Stands between a Display and a game that may run on another thread. The lock is held only to
/// copy a few values, never while either side works.
class WindowLink {
 public:
  WindowLink(std::unique_ptr<Display> display, const GuiOptions& options);

  // For the main thread.

  /// Passes on the game's wishes. Returns the input, with positions in the Frame's pixels.
  std::vector<Event> poll();
  /// The window shows, and has lost what was last presented.
  bool needs_picture() const { return picture_lost_ && state().visible; }
  void present(const Frame& frame);
  Display& display() { return *display_; }

  // For either thread.

  bool on_main_thread() const { return std::this_thread::get_id() == main_thread_; }
  Backend backend() const { return backend_; }
  bool sets_the_pace() const { return sets_the_pace_; }
  WindowState state() const;
  RenderStats render_stats() const;
  /// Whether the player asked to close since the last call.
  bool take_close_request();
  Image capture(const Frame& frame);
  std::string clipboard();
  /// Empty if the layout does not decide it.
  std::string label_of(Key key) const;

  /// Calls `change(wishes)`. The window hears of them at the next poll.
  template <class Change>
  void wish(Change change) {
    const std::lock_guard lock(mutex_);
    change(wishes_);
  }
  /// As last wished, until the window has heard of it.
  bool fullscreen() const;

  void set_fit(GuiOptions::Fit fit) { fit_ = fit; }
  GuiOptions::Fit fit() const { return fit_; }
  CanvasLayout layout_in(Size window) const { return CanvasLayout::of(canvas_, fit_, window); }
  /// From the Frame's pixels to the desktop's units.
  Rect in_units(const Box& box) const;

 private:
  /// Runs `action`, and again on the CPU back end if the game left the choice open and OpenGL
  /// fails.
  void use_presenter(const std::function<void(Presenter&)>& action);
  /// When the canvas moves under a mouse that lies still, adds the event that the system will not.
  void follow_still_mouse(const CanvasLayout& layout, std::vector<Event>& events);

  const std::unique_ptr<Display> display_;
  const Size canvas_;
  const bool is_automatic_;
  std::atomic<Backend> backend_;
  const bool sets_the_pace_;
  const std::thread::id main_thread_ = std::this_thread::get_id();
  std::atomic<GuiOptions::Fit> fit_;
  bool picture_lost_ = false;
  CanvasLayout last_layout_;
  std::optional<MouseMoved> last_mouse_;  ///< In the desktop's units. Empty while it is captured.

  mutable std::mutex mutex_;
  WindowState state_;
  WindowWishes wishes_;
  KeyLabels key_labels_;
  RenderStats render_stats_;
  std::string clipboard_;  ///< As the main thread last read it for the other.
  std::condition_variable clipboard_read_;
  bool clipboard_wanted_ = false;
  bool close_requested_ = false;
};

}  // namespace calque::detail
