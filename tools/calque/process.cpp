#include "process.hpp"

#include <unistd.h>

#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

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

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Not the global locale, under which SDL gives X11 a title that other programs cannot read.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  uselocale(utf8);
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void forget_variable(const char* name) { unsetenv(name); }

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

void stop_if_interrupted(const std::string& output) {
  if (pending_signal != 0) throw std::runtime_error("interrupted: " + output + " was not written");
}

void die_if_interrupted() {
  if (pending_signal == 0) return;
  std::signal(pending_signal, SIG_DFL);
  std::raise(pending_signal);
}

}  // namespace calque::command
