#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>

#include "core/fail.hpp"
#include "platform/letters.hpp"
#include "platform/process.hpp"
#include "platform/system_calls.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

namespace {

// Unlike the standard library's conversions, these two never throw on a broken name.
std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrow(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  const int size = static_cast<int>(wide.size());
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), 3 * size, nullptr, nullptr)));
  return text;
}

}  // namespace

fs::path as_path(std::string_view utf8) { return widen(utf8); }

std::string as_utf8(const fs::path& path) {
  std::string text = narrow(path.native());
  std::ranges::replace(text, '\\', '/');
  return text;
}

FileHandle open_file(const fs::path& path, const char* mode) {
  if (std::string_view(mode) != "wbx")
    return FileHandle(_wfopen(path.c_str(), widen(mode).c_str()));
  // The C library that MinGW links by default has no "x".
  const int descriptor =
      _wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
  return FileHandle(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
}

bool is_descriptor(const fs::path& /*path*/) { return false; }

FileHandle continue_descriptor(const fs::path& path) { return open_file(path, "ab"); }

char32_t upper_case(char32_t letter) {
  if (letter > 0xFFFF) return letter;
  auto wide = static_cast<wchar_t>(letter);
  CharUpperBuffW(&wide, 1);
  return wide;
}

void print_diagnostic(const std::string& line) {
  const std::wstring wide = widen(line);
  DWORD written = 0;
  if (!WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), wide.data(), static_cast<DWORD>(wide.size()),
                     &written, nullptr)) {
    std::fputs(line.c_str(), stderr);  // a file or a pipe gets UTF-8
    std::fflush(stderr);
  }
  OutputDebugStringW(wide.c_str());  // a game has no console, but may have a debugger
}

void alert_player(const std::string& message) {
  const bool is_heard = GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
  if (is_heard || environment_variable("CALQUE_HEADLESS") == "1") return;
  MessageBoxW(nullptr, widen(message).c_str(), L"The game has stopped", MB_OK | MB_ICONERROR);
}

fs::path user_data_folder() {
  const std::string folder = environment_variable("APPDATA");
  if (folder.empty())
    fail(ErrorCode::unavailable, "there is no folder for saves: APPDATA is not set");
  return as_path(folder);
}

std::string environment_variable(const char* name) {
  const wchar_t* value = _wgetenv(widen(name).c_str());
  return value != nullptr ? narrow(value) : "";
}

// The C library keeps the first three descriptors for the standard streams, open or not.
void reserve_standard_streams() {}

SharedLibrary::SharedLibrary(const char* file_name, const char* needed_for)
    : handle_(LoadLibraryW(widen(file_name).c_str())) {
  if (handle_ != nullptr) return;
  fail(ErrorCode::unavailable, "{}: {} cannot be loaded (error {})", needed_for, file_name,
       GetLastError());
}

void* SharedLibrary::find(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace calque::detail
