#pragma once

#include <filesystem>
#include <string>

namespace calque::detail {

/// False in the browser, where threads need response headers that plain hosts do not send.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// A variable of the environment, in UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

/// The folder in which this user's programs keep their data. It may not exist yet.
std::filesystem::path user_data_folder();

/// From now on, an exception that nobody catches ends the program with its message and status 1.
/// `calque_add_game` has each game call this.
void report_uncaught_errors();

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
