#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the command asks of the system: platform/posix.cpp and platform/windows.cpp answer it.
namespace calque::command {

/// Sets up signals and the console. Returns the arguments after the program's name, in UTF-8.
std::vector<std::string> prepare_process(int argc, char** argv);

bool errors_go_to_terminal();
void forget_variable(const char* name);
/// In bytes, if this process has been given one.
std::optional<std::uint64_t> memory_limit();
/// For comparing names in any letter case, in any script.
std::wstring folded(std::string_view utf8);

/// From now on, Ctrl-C and requests to terminate end the process with a message.
void report_interruptions();

/// While one lives, those are only noted, so that files can be cleaned up.
class DeferredInterruptions {
 public:
  DeferredInterruptions();
  DeferredInterruptions(const DeferredInterruptions&) = delete;
  DeferredInterruptions& operator=(const DeferredInterruptions&) = delete;
  ~DeferredInterruptions();
};

bool was_interrupted();
/// By the signal that came, which tells a calling shell to stop too.
void die_if_interrupted();

}  // namespace calque::command
