#pragma once

#include <calque/backend.hpp>
#include <calque/frame.hpp>
#include <calque/loop.hpp>
#include <calque/render_stats.hpp>
#include <calque/sprite_layer.hpp>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace calque {

namespace detail {
class GuiCore;
}

struct GuiOptions {
  /// How a canvas is enlarged to its window.
  enum class Fit {
    whole,   ///< By a whole number, between black bars.
    sharp,   ///< As far as it fits, with sharp edges between its pixels. Two bars may remain.
    fill,    ///< The same, until it covers the window. What sticks out is cut off.
    expand,  ///< By a whole number, and the canvas grows to the window's shape.
  };

  std::string title = "Calque";
  /// The window's, in device pixels. Empty means 960 x 540, or a multiple of the canvas.
  Size size = {};
  Backend backend = Backend::automatic;  ///< `CALQUE_BACKEND` overrides it.
  /// Unless empty, every Frame has this size, and is shown enlarged as `fit` says.
  Size canvas = {};
  bool resizable = true;
  bool fullscreen = false;
  bool vsync = false;
  double frames_per_second = 60;  ///< The frame cap. 0 lifts it, or with vsync takes the display's.
  int threads = 0;                ///< For the CPU back end, as in CpuOptions.
  bool headless = false;          ///< No window, and a virtual clock: as `CALQUE_HEADLESS=1`.
  Clock clock = {};
  Fit fit = Fit::whole;
  /// As `Gui::set_text_input`. Turn it off in a game that is steered by letters.
  bool text_input = true;
};

/// A window with its renderer, input and loop.
///
///   Gui gui({.title = "Drift", .canvas = {320, 180}});
///   Point ship;
///   const auto update = [&](const Tick&) { ship += gui.input().direction() * 2; };
///   const auto render = [&](Frame& frame, double) { frame.draw_image(picture, ship); };
///   run(gui, {}, update, render);
///
/// Make and use it on the main thread; only the `update` and `render` of `run_threaded` may use it
/// on theirs. One at a time may have a window. One that was moved from throws `wrong_state`.
class Gui {
 public:
  Gui() : Gui(GuiOptions{}) {}
  /// Throws `ErrorCode::unavailable`, saying why, if the window or the back end cannot start.
  explicit Gui(const GuiOptions& options);
  Gui(Gui&& other) noexcept;
  Gui& operator=(Gui&& other) noexcept;
  ~Gui();

  /// The same as `SpriteLayer{}`: layers belong to no Gui.
  SpriteLayer create_layer() const;
  /// The same as `load_image`.
  Image create_image(const std::filesystem::path& file) const;

  /// Outside `run`, call it once a turn of your loop: it moves input and game time on.
  bool closing_requested();
  void request_close();
  /// Takes back a request to close, whether the game's or the player's.
  void cancel_close();

  /// Starts a black Frame. While the window is hidden it sleeps for a frame and returns false.
  bool begin_paint();
  /// The Frame being painted, for every kind of draw. This and the draws throw outside a paint.
  Frame& frame();
  void draw_image(const Image& image, Point position, const DrawOptions& options = {});
  void draw_layer(const SpriteLayer& layer, const DrawOptions& options = {});
  void draw_layer(const TileLayer& layer, const DrawOptions& options = {});
  /// Renders the Frame, shows it at once, and sleeps to hold the frame cap.
  void end_paint();

  /// One turn of `run` that never sleeps, for a host that owns the loop and sets the pace. Returns
  /// false, having done nothing more, once closing is requested.
  bool step(const LoopOptions& options, const UpdateFunction& update, const RenderFunction& render);

  // A smooth camera over a canvas, and a sharp HUD over both. Call the first two during a paint,
  // which is as long as their Frames last.

  /// A Frame of canvas pixels with this camera, shown over all that is drawn so far. It is moved by
  /// the fraction of a pixel that the camera's target has, so it scrolls in window pixels.
  /// `Follower::exact_camera` has such fractions. `parallax` is that of the draws that it will get.
  Frame& smooth_layer(const Camera& camera, Parallax parallax = {});
  /// A Frame of the window's size, whose draws go over everything.
  Frame& hud();
  /// Shows in the HUD what the last smooth layer shows there. Its `to_world` tells what the mouse
  /// is over. With no smooth layer, its world is the Frame's pixels.
  Camera hud_camera() const;
  /// From the Frame's pixels to the HUD's, as for `mouse().exact_position()` or a touch.
  Point to_hud(Point position) const;
  Point from_hud(Point position) const;
  void set_fit(GuiOptions::Fit fit);
  GuiOptions::Fit fit() const;

  /// Actions, gamepads and the rest.
  Input& input();
  const Input& input() const;
  const Keyboard& keyboard() const;
  const Mouse& mouse() const;

  /// Game time, pause, time scale and statistics.
  Loop& loop();
  const Loop& loop() const;

  /// The size of the Frames: the canvas, or else the window in device pixels.
  Size size() const;
  /// In device pixels: the size of the HUD.
  Size window_size() const;
  /// Device pixels to one of the desktop's units: 2 on a typical HiDPI display.
  double display_scale() const;
  /// In device pixels. The desktop may refuse; `size` follows from the next turn of the loop.
  void set_window_size(Size size);
  void set_title(const std::string& title);
  void set_fullscreen(bool fullscreen);
  bool fullscreen() const;
  void set_vsync(bool vsync);
  bool vsync() const;
  void set_icon(const Image& icon);

  /// In device pixels, with `hot_spot` on the pointer's position. An empty image is the system's.
  void set_cursor(const Image& image, Point hot_spot = {});
  void set_cursor_visible(bool visible);
  bool cursor_visible() const;
  /// Hides the cursor and keeps it in the window. `mouse().motion()` then knows no edges.
  void set_mouse_captured(bool captured);
  bool mouse_captured() const;

  /// While it is off, `keyboard().text()` is empty and no input method takes keys from the game.
  void set_text_input(bool on);
  bool text_input() const;
  /// The caret or the text field, in the Frame's pixels. An input method's candidates go beside it.
  void set_text_input_area(const Box& area);

  /// In UTF-8. A replay gives what the recorded game was given.
  std::string clipboard();
  void set_clipboard(std::string_view utf8);
  /// As `Control::name`, but a key is named by what is printed on the player's keyboard.
  std::string name_of(Control control);
  /// Runs a gamepad's heavy and light motors, each from 0 to 1, in place of any earlier rumble.
  void rumble(int gamepad, double heavy, double light, double seconds);

  /// A folder of this user's for the game's saves and settings, which it creates. `game` is a
  /// folder's name, or "studio/game".
  static std::filesystem::path save_folder(std::string_view game);

  // Hooks, for code that talks to the system itself. They belong to the main thread.

  /// The SDL_Window. Null with no window, and in the browser.
  void* native_window() const;
  /// Sees each SDL_Event first, and returns true to keep it from the Gui. It is not recorded.
  void on_native_event(std::function<bool(const void* event)> hook);
  /// Runs when the picture is in the window's framebuffer, before it is shown. Throws `unavailable`
  /// unless the back end is OpenGL. With no window it never runs.
  void on_before_present(std::function<void(Size window)> hook);
  /// Finds the OpenGL functions for that hook. Null unless a window has the OpenGL back end.
  void* gl_function(const char* name) const;

  /// The one in use: never `automatic`, which turns to the CPU even in mid-game if OpenGL fails.
  Backend backend() const;
  /// For the last Frame that was shown.
  RenderStats render_stats() const;
  /// The last Frame as the window shows it: opaque, with any canvas enlarged between its bars.
  Image screenshot();

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::GuiCore> data_;
};

/// Updates at a fixed rate, renders, presents and sleeps, until closing is requested.
void run(Gui& gui, const LoopOptions& options, const UpdateFunction& update,
         const RenderFunction& render);

/// Paints over a copy of the newest Frame, with input of its own that never lags.
using OverlayFunction = std::function<void(Frame& frame, const Input& input)>;

/// As `run`, but `update` and `render` run on a thread of their own, while this one keeps the
/// window alive and shows the newest Frame. `overlay` runs on this one, and must not use the Gui.
/// An exception on either thread ends both, and is thrown from here.
void run_threaded(Gui& gui, const LoopOptions& options, const UpdateFunction& update,
                  const RenderFunction& render, const OverlayFunction& overlay = {});

/// The folder that holds the running program, so that it finds its files from anywhere.
std::filesystem::path program_folder();

}  // namespace calque
