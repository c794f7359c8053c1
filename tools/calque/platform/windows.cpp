#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// After windows.h, which it needs.
#include <io.h>
#include <shellapi.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "process.hpp"

namespace calque::command {

namespace {

std::atomic<bool> interrupted{false};
std::atomic<bool> deferring{false};
UINT console_code_page = 0;

void restore_console() { SetConsoleOutputCP(console_code_page); }

BOOL WINAPI on_console_event(DWORD /*event*/) {
  interrupted = true;
  if (deferring) return TRUE;
  std::fputs("calque: interrupted\n", stderr);
  die_if_interrupted();
  return TRUE;
}

std::string in_utf8(const wchar_t* wide) {
  const int length = lstrlenW(wide);
  std::string text(3 * static_cast<std::size_t>(length), '\0');
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, wide, length, text.data(), 3 * length, nullptr, nullptr)));
  return text;
}

}  // namespace

// `argv` is in the system's code page, which may not have the letters of a file's name.
std::vector<std::string> prepare_process(int /*argc*/, char** /*argv*/) {
  console_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit(restore_console);
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(in_utf8(words[i]));
  LocalFree(words);
  return arguments;
}

bool errors_go_to_terminal() { return _isatty(_fileno(stderr)) != 0; }

void forget_variable(const char* name) { _putenv((std::string(name) + '=').c_str()); }

std::optional<std::uint64_t> memory_limit() { return std::nullopt; }

std::wstring folded(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  const int length = MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size);
  wide.resize(static_cast<std::size_t>(length));
  CharUpperBuffW(wide.data(), static_cast<DWORD>(length));
  CharLowerBuffW(wide.data(), static_cast<DWORD>(length));
  return wide;
}

void report_interruptions() { SetConsoleCtrlHandler(on_console_event, TRUE); }

DeferredInterruptions::DeferredInterruptions() { deferring = true; }

DeferredInterruptions::~DeferredInterruptions() { deferring = false; }

bool was_interrupted() { return interrupted; }

void die_if_interrupted() {
  if (!interrupted) return;
  restore_console();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}

}  // namespace calque::command
