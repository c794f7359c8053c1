#include "gui/setup.hpp"

#include "core/fail.hpp"
#include "gui/canvas.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"

namespace calque::detail {

namespace {

Size default_window_size(Size canvas) {
  return canvas == Size{} ? Size{960, 540} : place_canvas(canvas, {1280, 720}).area.size();
}

std::unique_ptr<Display> open_display(GuiOptions& options, const Environment& environment) {
  try {
    if (!options.headless) return open_window(options);
  } catch (const NoDisplay& error) {
    // A game that nobody can see or close would run for ever.
    if (!environment.unattended()) {
      fail(ErrorCode::unavailable, "{}; set CALQUE_HEADLESS=1 to run with no window", error.what());
    }
    warn("{}; running with no window", error.what());
    options.headless = true;
  }
  return open_headless(options);
}

}  // namespace

void require_window_size(Size size, const char* what) {
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > max_window_side) {
    fail(ErrorCode::out_of_range, "{} cannot be {} x {} pixels: each side is from 1 to {}", what,
         size.width, size.height, max_window_side);
  }
}

GuiSetup set_up_gui(const GuiOptions& options) {
  reserve_standard_streams();
  GuiSetup setup{options, Environment::read(), {}, {}};
  GuiOptions& chosen = setup.options;
  if (chosen.canvas != Size{}) require_window_size(chosen.canvas, "a canvas");
  if (chosen.size == Size{}) chosen.size = default_window_size(chosen.canvas);
  require_window_size(chosen.size, "a window");

  chosen.backend = setup.environment.backend.value_or(chosen.backend);
  chosen.headless |= setup.environment.headless;
  if (!setup.environment.replay.empty()) {
    setup.replay = Replay::load(setup.environment.replay);
    const std::string& warning = setup.replay->warning();
    if (!warning.empty()) warn("{}", warning);
    chosen.size = setup.replay->first_window().value_or(chosen.size);
  }
  setup.display = open_display(chosen, setup.environment);
  setup.clock_is_displays = !chosen.clock.now && !chosen.clock.sleep_until;
  if (setup.clock_is_displays) chosen.clock = setup.display->clock();
  return setup;
}

}  // namespace calque::detail
