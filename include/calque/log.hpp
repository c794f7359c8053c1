#pragma once

#include <functional>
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

}  // namespace calque
