#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <calque/gui.hpp>
#include <chrono>
#include <sstream>
#include <thread>

#include "gui/rig.hpp"
#include "support/pictures.hpp"

// A small game in a real window, and the means to drive it.
namespace calque::test {

inline constexpr Size test_screen{240, 180};
inline constexpr Size test_window{120, 80};

inline void push_sdl_event(Uint32 type) {
  SDL_Event event{};
  event.type = type;
  SDL_PushEvent(&event);
}

/// For an event that holds text, which sdl2-compat cannot queue: a stand-in is queued, and
/// overwritten as the Gui takes it.
inline void push_event_with_text(Gui& gui, const SDL_Event& event) {
  gui.on_native_event([event](const void* taken) {
    auto& slot = *static_cast<SDL_Event*>(const_cast<void*>(taken));
    if (slot.type == SDL_USEREVENT) slot = event;
    return false;
  });
  push_sdl_event(SDL_USEREVENT);
}

inline void xdotool(const std::string& commands) {
  std::vector<std::string> words{"xdotool"};
  std::istringstream stream(commands);
  for (std::string word; stream >> word;) words.push_back(word);
  execute(words);
}

/// The same, with `%1` for the test's window.
inline void xdotool_on_window(const std::string& commands) {
  xdotool("search --name ^Test$ " + commands);
}

inline bool comes_true(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (std::chrono::steady_clock::now() < deadline) {
    if (condition()) return true;
    std::this_thread::yield();
  }
  return false;
}

/// A game with a loop of its own, whose picture shows which way is up.
struct Sketch {
  explicit Sketch(GuiOptions options) : gui(titled(std::move(options))) {}

  static GuiOptions titled(GuiOptions options) {
    options.title = "Test";
    options.size = test_window;
    return options;
  }

  void draw(Frame& frame) const {
    frame.clear(blue);
    frame.fill_rect({0, 0, frame.size().width, 3}, green);
    frame.fill_rect({mark.x, mark.y, 7, 5}, red);
  }

  /// Plays until a turn of the loop ends with the condition true.
  bool play_until(const std::function<bool()>& condition) {
    return comes_true([&] {
      closing = gui.closing_requested();
      painted = gui.begin_paint();
      if (painted) {
        draw(gui.frame());
        gui.end_paint();
      }
      return condition();
    });
  }

  Gui gui;
  Point mark{4, 9};
  bool closing = false;
  bool painted = false;
};

}  // namespace calque::test
