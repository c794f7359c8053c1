#pragma once

#include <calque/error.hpp>
#include <calque/gui.hpp>
#include <optional>
#include <vector>

#include "loop/event.hpp"

// All that a Gui asks of a window system. Everything here belongs to the main thread.
namespace calque::detail {

/// Puts frames on a window with one of the back ends.
class Presenter {
 public:
  virtual ~Presenter() = default;

  /// Renders a frame of any size, and shows it where `place_canvas` says.
  virtual void present(const Frame& frame) = 0;
  /// Into an image, without showing it.
  virtual Image capture(const Frame& frame) = 0;
  /// The window no longer holds what was presented.
  virtual void forget_picture() {}
  /// The graphics device was reset, and what it held is gone.
  virtual void forget_device() {}

  virtual Backend backend() const = 0;
  virtual RenderStats stats() const = 0;
};

struct WindowState {
  Size pixels;
  Size units;  ///< The desktop's, in which the mouse moves.
  bool visible = true;
  bool fullscreen = false;
};

/// Changes that the game asks for.
struct WindowWishes {
  std::optional<std::string> title;
  std::optional<Size> pixels;
  std::optional<bool> fullscreen;
};

/// What happened since the last poll.
struct WindowNews {
  std::vector<Event> events;  ///< The mouse's positions are in the desktop's units.
  bool close_requested = false;
  bool needs_picture = false;
};

class Display {
 public:
  virtual ~Display() = default;

  virtual WindowNews poll(const WindowWishes& wishes) = 0;
  virtual WindowState state() const = 0;
  /// In hertz; 0 when unknown.
  virtual double refresh_rate() const { return 0; }
  virtual Presenter& presenter() = 0;
};

/// There is no desktop to open a window on.
class NoDisplay : public Error {
 public:
  explicit NoDisplay(const std::string& message) : Error(ErrorCode::unavailable, message) {}
};

// Both take options whose size is not empty.
std::unique_ptr<Display> open_window(const GuiOptions& options);
std::unique_ptr<Display> open_headless(const GuiOptions& options);

}  // namespace calque::detail
