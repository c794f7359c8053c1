#pragma once

#include <string>

namespace calque::detail {

/// A variable of the environment, in UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

/// If the program was started with a standard stream closed, the next file or socket would take its
/// place and receive what the game prints. This fills such places with something unwritable.
void reserve_standard_streams();

/// A library that is loaded while the program runs. It is never unloaded, because drivers leave
/// threads and exit handlers behind.
class SharedLibrary {
 public:
  /// Throws `unavailable` with the system's reason, after the words in `needed_for`.
  SharedLibrary(const char* file_name, const char* needed_for);

  /// Null if the library has no such function.
  void* find(const char* name) const;

 private:
  void* handle_;
};

}  // namespace calque::detail
