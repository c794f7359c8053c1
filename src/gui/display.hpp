#pragma once

#include <calque/error.hpp>
#include <calque/gui.hpp>
#include <map>
#include <optional>
#include <vector>

#include "loop/event.hpp"

// All that a Gui asks of a window system. Everything here belongs to the main thread.
namespace calque::detail {

using NativeEventHook = std::function<bool(const void* event)>;
using BeforePresentHook = std::function<void(Size window)>;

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
  /// False if this presenter cannot switch.
  virtual bool set_vsync(bool /*vsync*/) { return false; }
  virtual void* gl_function(const char* /*name*/) const { return nullptr; }

  virtual Backend backend() const = 0;
  virtual RenderStats stats() const = 0;

  BeforePresentHook before_present;  ///< Only a window with OpenGL calls it.
};

struct WindowState {
  Size pixels;
  Size units;  ///< The desktop's, in which the mouse moves.
  bool visible = true;
  bool fullscreen = false;
  double refresh_rate = 0;  ///< In hertz; 0 when unknown.
};

struct CursorPicture {
  Image image;
  Point hot_spot;

  /// Without comparing pixels, so that setting the same cursor in every frame costs nothing.
  bool operator==(const CursorPicture& other) const {
    return image.premultiplied().data() == other.image.premultiplied().data() &&
           hot_spot == other.hot_spot;
  }
};

struct Rumble {
  double heavy = 0;
  double light = 0;
  double seconds = 0;
};

/// What is printed on the keys whose meaning depends on the layout.
using KeyLabels = std::map<Key, std::string>;

/// Changes that the game asks for.
struct WindowWishes {
  std::optional<std::string> title;
  std::optional<Size> pixels;
  std::optional<bool> fullscreen;
  std::optional<bool> vsync;
  std::optional<Image> icon;
  std::optional<CursorPicture> cursor;
  std::optional<bool> cursor_visible;
  std::optional<bool> mouse_captured;
  std::optional<bool> text_input;
  std::optional<Rect> text_input_area;  ///< In the desktop's units.
  std::optional<std::string> clipboard;
  std::map<int, Rumble> rumbles;  ///< By the gamepad's number.
};

/// What happened since the last poll.
struct WindowNews {
  std::vector<Event> events;  ///< Positions and motions are in the desktop's units.
  bool close_requested = false;
  bool needs_picture = false;
  bool keyboard_layout_changed = false;
};

class Display {
 public:
  virtual ~Display() = default;

  virtual WindowNews poll(const WindowWishes& wishes) = 0;
  virtual WindowState state() const = 0;
  virtual Presenter& presenter() = 0;
  /// Replaces a presenter that uses OpenGL by one that uses the CPU.
  virtual void switch_to_cpu() {}
  virtual std::string clipboard() { return {}; }
  virtual KeyLabels key_labels() const { return {}; }
  virtual void* native_window() const { return nullptr; }

  /// True where a picture shows only once the program waits for a refresh, as in the browser.
  virtual bool sets_the_pace() const { return false; }
  virtual void wait_for_refresh() {}
  /// The clock for a game that brings none. Empty means the system's.
  virtual Clock clock() { return {}; }

  NativeEventHook on_native_event;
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
