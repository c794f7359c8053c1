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

namespace calque {

namespace detail {
class GuiCore;
}

struct GuiOptions {
  std::string title = "Calque";
  /// The window's, in device pixels. Empty means 960 x 540, or a multiple of the canvas.
  Size size = {};
  Backend backend = Backend::automatic;  ///< `CALQUE_BACKEND` overrides it.
  /// Unless empty, every Frame has this size, and is shown enlarged by a whole number between bars.
  Size canvas = {};
  bool resizable = true;
  bool fullscreen = false;
  bool vsync = false;
  double frames_per_second = 60;  ///< The frame cap. 0 lifts it, or with vsync takes the display's.
  int threads = 0;                ///< For the CPU back end, as in CpuOptions.
  bool headless = false;          ///< No window, and a virtual clock: as `CALQUE_HEADLESS=1`.
  Clock clock = {};
};

/// A window with its renderer, input and loop. Make and use it on the main thread; only the
/// `update` and `render` of `run_threaded` may use it on theirs. One at a time may have a window.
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
  /// Device pixels to one of the desktop's units: 2 on a typical HiDPI display.
  double display_scale() const;
  /// In device pixels. The desktop may refuse; `size` follows from the next turn of the loop.
  void set_window_size(Size size);
  void set_title(const std::string& title);
  void set_fullscreen(bool fullscreen);
  bool fullscreen() const;

  /// The one in use: never `automatic`.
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
