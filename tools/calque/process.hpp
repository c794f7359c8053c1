#pragma once

#include <string>

// The command's POSIX calls.
namespace calque::command {

/// Makes a closed pipe or a file-size limit a failed write instead of a silent death, and has the C
/// library read text as UTF-8 on this thread.
void prepare_process();

bool errors_go_to_terminal();
void forget_variable(const char* name);

/// From now on, SIGINT, SIGTERM and SIGHUP end the process with a message.
void report_interruptions();

/// While one lives, those signals are only noted, so that files can be cleaned up.
class DeferredInterruptions {
 public:
  DeferredInterruptions();
  DeferredInterruptions(const DeferredInterruptions&) = delete;
  DeferredInterruptions& operator=(const DeferredInterruptions&) = delete;
  ~DeferredInterruptions();
};

/// Throws, naming the file that is given up, once such a signal has come.
void stop_if_interrupted(const std::string& output);
/// By the signal that came, which tells a calling shell to stop too.
void die_if_interrupted();

}  // namespace calque::command
