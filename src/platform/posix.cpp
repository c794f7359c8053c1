// Linux and other POSIX systems. The browser is one of them, as Emscripten presents it.
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>
#include <cwctype>

#include "core/fail.hpp"
#include "platform/letters.hpp"
#include "platform/process.hpp"
#include "platform/system_calls.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

fs::path as_path(std::string_view utf8) { return utf8; }

std::string as_utf8(const fs::path& path) { return path.native(); }

FileHandle open_file(const fs::path& path, const char* mode) {
  reserve_standard_streams();
  return FileHandle(std::fopen(path.c_str(), mode));
}

bool is_descriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(fs::absolute(path, ignored).parent_path(), ignored);
  return folder == "/dev/fd" ||
         (folder.native().starts_with("/proc/") && folder.filename() == "fd");
}

FileHandle continue_descriptor(const fs::path& path) {
  std::error_code ignored;
  const bool is_ours = fs::equivalent(path.parent_path(), "/dev/fd", ignored);
  const bool is_open = fs::exists(path, ignored) && !fs::is_directory(path, ignored);
  if (!is_ours || !is_open) return open_file(path, "ab");
  // A copy of the descriptor shares its position, so that later output follows ours.
  const int copy = fcntl(std::stoi(path.filename().string()), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  FileHandle file(fdopen(copy, "wb"));
  if (!file && copy >= 0) {
    close(copy);
    errno = EBADF;
  }
  return file;
}

char32_t upper_case(char32_t letter) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto wide = static_cast<std::wint_t>(letter);
  return static_cast<char32_t>(unicode != nullptr ? towupper_l(wide, unicode)
                                                  : std::towupper(wide));
}

void print_diagnostic(const std::string& line) { std::fputs(line.c_str(), stderr); }

void alert_player(const std::string& /*message*/) {}

fs::path user_data_folder() {
#ifdef __EMSCRIPTEN__
  return "/game/saves";  // the page keeps all that is written under /game
#else
  fs::path chosen = environment_variable("XDG_DATA_HOME");
  if (chosen.is_absolute()) return chosen;
  const fs::path home = environment_variable("HOME");
  if (home.empty()) fail(ErrorCode::unavailable, "there is no folder for saves: HOME is not set");
#ifdef __APPLE__
  return home / "Library/Application Support";
#else
  return home / ".local/share";
#endif
#endif
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) >= 0) continue;
    // Opened the wrong way round, so that using the stream fails as it did while it was closed.
    const int filler = open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    if (filler > STDERR_FILENO) close(filler);  // another thread was quicker
  }
}

SharedLibrary::SharedLibrary(const char* file_name, const char* needed_for)
    : handle_(dlopen(file_name, RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) fail(ErrorCode::unavailable, "{}: {}", needed_for, dlerror());
}

void* SharedLibrary::find(const char* name) const { return dlsym(handle_, name); }

}  // namespace calque::detail
