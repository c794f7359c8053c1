#pragma once

#include <calque/input.hpp>
#include <map>

#include "loop/actions.hpp"
#include "loop/event_queue.hpp"

namespace calque::detail {

using Actions = std::map<std::string, Action, std::less<>>;

/// An Input with all that is behind it. It stays in one place, as its views point into it.
struct InputData {
  InputData();

  /// Begins an update at `time` seconds, with as many posted events as one update can see.
  /// Returns those that changed anything, valid until the next update.
  const std::vector<Event>& update(double time);
  /// Begins an update with these events, and drops what was posted.
  const std::vector<Event>& update(double time, std::vector<Event> events);

  const Action& action(std::string_view name) const;

  EventQueue queue;
  InputState state;
  Actions actions;
  std::vector<Event> taken;

  Keyboard keyboard{state};
  Mouse mouse{state};
  std::vector<Gamepad> gamepads;
  Input input{*this};
};

}  // namespace calque::detail
