#pragma once

#include <functional>
#include <string>
#include <string_view>

// Where Calque's warnings go. They are printed to standard error until a game takes them:
//
//   set_log_hook([&](std::string_view message) { console.add_line(message); });
//
// <calque/calque.hpp> does not include this header.
namespace calque {

/// Gets each warning as one line of UTF-8, with terminal and direction controls spelt out. It is
/// called on the thread that met the problem, by one thread at a time, and must not throw.
using LogHook = std::function<void(std::string_view message)>;

/// Returns the hook that it replaces. An empty one brings back printing to standard error.
LogHook set_log_hook(LogHook hook);

/// Spells out what would steer a terminal: control characters, direction controls and broken UTF-8.
/// For printing a name from a file, or an Error's message.
std::string escape_controls(std::string_view utf8);

}  // namespace calque
