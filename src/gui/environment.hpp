#pragma once

#include <calque/backend.hpp>
#include <cstdint>
#include <optional>
#include <string>

namespace calque::detail {

/// The CALQUE_ variables. An empty one counts as unset.
struct Environment {
  std::optional<Backend> backend;
  bool headless = false;
  std::optional<std::int64_t> frames;
  std::string screenshot;
  std::string record;
  std::string replay;

  /// Throws for a value that makes no sense, naming the variable.
  static Environment read();

  /// Whether the run is of use with nobody watching.
  bool unattended() const { return frames || !screenshot.empty() || !replay.empty(); }
};

}  // namespace calque::detail
