#pragma once

#include <calque/clock.hpp>
#include <calque/frame.hpp>
#include <calque/input.hpp>
#include <calque/loop_stats.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace calque {

namespace detail {
class LoopCore;
}

/// One update.
struct Tick {
  double dt = 0;           ///< Seconds to simulate: always the same, but 0 while paused.
  double time = 0;         ///< Game time in seconds: the sum of every earlier `dt`.
  std::int64_t index = 0;  ///< Counts updates from 0.
  bool paused = false;
};

/// Moves the game on by one tick.
using UpdateFunction = std::function<void(const Tick& tick)>;
/// Paints the game `alpha` (0 to 1) of the way from before its last update to after it.
using RenderFunction = std::function<void(Frame& frame, double alpha)>;

struct LoopOptions {
  double updates_per_second = 60;
  /// The frame cap; 0 lifts it. Unset, it is the Gui's, or 60 with no Gui.
  std::optional<double> frames_per_second = {};
};

/// A game's time, input and pace, one step at a time. It needs no window, so it serves a host that
/// has its own:
///
///   Loop loop;
///   while (host.is_open()) {
///     host.show(loop.step(host.size(), update, render));
///     loop.wait();  // leave this out if the host sets the pace
///   }
///
/// Use one loop from one thread at a time. One that was moved from throws `wrong_state`.
class Loop {
 public:
  Loop() : Loop(LoopOptions{}) {}
  explicit Loop(const LoopOptions& options, const Clock& clock = {});
  Loop(Loop&& other) noexcept;
  Loop& operator=(Loop&& other) noexcept;
  ~Loop();

  /// Runs the updates that are due, then has `render` paint a Frame that is set to the game time.
  /// With an empty size, as for a hidden window, the game goes on and nothing is painted.
  /// It never sleeps.
  Frame step(Size size, const UpdateFunction& update, const RenderFunction& render);
  /// Sleeps until the next step is due. `after_vsync` says that showing the Frame may have waited
  /// for the display, whose beat the loop then follows.
  void wait(bool after_vsync = false);

  Input& input();
  const Input& input() const;

  /// Game time in seconds: the Tick's during an update, and otherwise the last Frame's.
  double time() const;
  /// Stops game time. Updates still come, with a `dt` of 0, so that they can read input.
  void set_paused(bool paused);
  bool paused() const;
  /// Game seconds to a real second, from 0 to 1000. It changes how often updates come, not `dt`.
  void set_time_scale(double scale);
  double time_scale() const;

  LoopStats stats() const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::LoopCore> data_;
};

}  // namespace calque
