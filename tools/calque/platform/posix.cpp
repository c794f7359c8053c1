#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cwchar>
#include <cwctype>

#include "process.hpp"

namespace calque::command {

namespace {

std::atomic<int> pending_signal{0};
std::atomic<bool> deferring{false};

void on_signal(int number) {
  pending_signal = number;
  if (deferring) return;
  constexpr std::string_view message = "calque: interrupted\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  die_if_interrupted();
}

}  // namespace

std::vector<std::string> prepare_process(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_DFL);  // A reader that has seen enough, such as `head`, is no error.
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is a failed write, with a message.
  // Not the global locale, under which SDL gives X11 a title that other programs cannot read.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  uselocale(utf8);
  return {argv + std::min(argc, 1), argv + argc};
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void forget_variable(const char* name) { unsetenv(name); }

std::optional<std::uint64_t> memory_limit() {
  rlim_t least = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) least = std::min(least, limit.rlim_cur);
  }
  return least == RLIM_INFINITY ? std::nullopt : std::optional<std::uint64_t>(least);
}

std::wstring folded(std::string_view utf8) {
  std::wstring result;
  while (!utf8.empty()) {
    std::mbstate_t state{};
    wchar_t character = 0;
    const std::size_t length = std::mbrtowc(&character, utf8.data(), utf8.size(), &state);
    const bool valid = length >= 1 && length <= utf8.size();
    result += valid ? static_cast<wchar_t>(
                          std::towlower(std::towupper(static_cast<std::wint_t>(character))))
                    : wchar_t{utf8[0]};
    utf8.remove_prefix(valid ? length : 1);
  }
  return result;
}

void report_interruptions() {
  struct sigaction action = {};  // No SA_RESTART: a write to a full pipe has to give up.
  action.sa_handler = on_signal;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
}

DeferredInterruptions::DeferredInterruptions() { deferring = true; }

DeferredInterruptions::~DeferredInterruptions() { deferring = false; }

bool was_interrupted() { return pending_signal != 0; }

void die_if_interrupted() {
  if (pending_signal == 0) return;
  std::signal(pending_signal, SIG_DFL);
  std::raise(pending_signal);
}

}  // namespace calque::command
