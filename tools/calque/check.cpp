#include <fmt/format.h>

#include <calque/error.hpp>

#include "commands.hpp"
#include "levels.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

/// Prints what is amiss in one file, and returns whether the file passes.
bool check_file(const std::string& path) {
  const auto report = [&](std::string_view severity, std::string_view message) {
    // A message names the file at fault, which may be a tileset that many maps share.
    const std::string own_prefix = path + ": ";
    if (message.starts_with(own_prefix)) message.remove_prefix(own_prefix.size());
    print_line(fmt::format("{}: {}: {}", path, severity, message));
  };
  std::vector<Warning> warnings;
  try {
    warnings = all_warnings(open_levels(path, ""));
  } catch (const Error& error) {
    report("error", error.what());
    return false;
  }
  bool passes = true;
  for (const Warning& warning : warnings) {
    report(is_fault(warning) ? "error" : "warning", warning.message);
    passes = passes && !is_fault(warning);
  }
  return passes;
}

}  // namespace

int check(const Names& maps) {
  int failed = 0;
  for (const std::string& path : maps) failed += check_file(path) ? 0 : 1;
  print_line(fmt::format("{} checked, {} failed", maps.size(), failed));
  return failed == 0 ? 0 : 1;
}

}  // namespace calque::command
