#pragma once

#include "gui/display.hpp"
#include "gui/environment.hpp"
#include "loop/recorder.hpp"

namespace calque::detail {

/// What a Gui starts from, once the environment has had its say.
struct GuiSetup {
  GuiOptions options;
  Environment environment;
  std::optional<Replay> replay;
  std::unique_ptr<Display> display;
  bool clock_is_displays = false;  ///< The game brought none, so `options.clock` is the display's.
};

/// Checks the options, reads the environment, and opens a window or does without.
GuiSetup set_up_gui(const GuiOptions& options);

void require_window_size(Size size, const char* what);

}  // namespace calque::detail
