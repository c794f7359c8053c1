#pragma once

#include <calque/backend.hpp>
#include <calque/image.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "support/scratch.hpp"

// What the tests of Gui ask of the operating system.
namespace calque {

/// As CALQUE_BACKEND spells it.
std::string name_of(Backend backend);
inline std::ostream& operator<<(std::ostream& out, Backend backend) {
  return out << name_of(backend);
}

namespace test {

std::vector<Backend> built_backends();

/// Sets an environment variable, or with no value unsets it, while this lives.
class Variable {
 public:
  Variable(const char* name, const std::optional<std::string>& value);
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// Runs a program to its end, and throws unless it succeeds.
void execute(const std::vector<std::string>& words);

/// An X server of this test's own, with no window manager. Windows open on it while this lives.
class XServer {
 public:
  explicit XServer(Size screen);
  XServer(const XServer&) = delete;
  XServer& operator=(const XServer&) = delete;
  ~XServer();

  /// What the screen shows now.
  Image grab() const;

 private:
  Scratch folder_;
  int process_ = 0;
  std::optional<Variable> display_;
  Variable driver_{"SDL_VIDEODRIVER", "x11"};
  Variable children_may_leak_{"LSAN_OPTIONS", "detect_leaks=0"};
};

/// An X server, unless SDL_VIDEODRIVER=wayland asks for the compositor that is running.
std::optional<XServer> any_desktop(Size screen);

}  // namespace test
}  // namespace calque
