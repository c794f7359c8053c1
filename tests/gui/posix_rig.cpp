#include <arpa/inet.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "gui/rig.hpp"
#include "support/pictures.hpp"

std::string calque::name_of(Backend backend) {
  return std::array{"automatic", "cpu", "opengl"}.at(static_cast<std::size_t>(backend));
}

namespace calque::test {

namespace {

bool had_x_server = false;

std::optional<std::string> get_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

void set_variable(const char* name, const std::optional<std::string>& value) {
  value ? setenv(name, value->c_str(), 1) : unsetenv(name);
}

/// The child ends with this process, even if that crashes.
pid_t spawn(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start " + words[0]);
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execvp(arguments[0], arguments.data());
  _exit(127);
}

int status_of(pid_t child) {
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

std::vector<Backend> built_backends() {
  if (CALQUE_OPENGL) return {Backend::cpu, Backend::opengl};
  return {Backend::cpu};
}

Variable::Variable(const char* name, const std::optional<std::string>& value)
    : name_(name), before_(get_variable(name)) {
  set_variable(name, value);
}

Variable::~Variable() { set_variable(name_, before_); }

void execute(const std::vector<std::string>& words) {
  if (const int status = status_of(spawn(words)); status != 0) {
    throw std::runtime_error(fmt::format("{} ended with status {}", fmt::join(words, " "), status));
  }
}

// The server picks a free display, and writes its number and a newline once it is ready.
XServer::XServer(Size screen) {
  had_x_server = true;
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  process_ = spawn({"Xvfb", "-displayfd", std::to_string(ends[1]), "-fbdir", folder_.path(),
                    "-screen", "0", fmt::format("{}x{}x24", screen.width, screen.height),
                    "-nolisten", "tcp", "-noreset", "-nocursor"});
  close(ends[1]);
  std::string display = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
  close(ends[0]);
  if (display == ":") throw std::runtime_error("Xvfb did not start");
  display_.emplace("DISPLAY", display);
}

XServer::~XServer() {
  kill(process_, SIGTERM);
  status_of(process_);
}

// The screen's memory is a file in xwd's format: a header, a palette, and rows of B, G, R, 0.
Image XServer::grab() const {
  const std::string file = folder_.read("Xvfb_screen0");
  const auto field = [&](std::size_t index) {
    std::uint32_t word = 0;
    std::memcpy(&word, &file.at(4 * index), 4);
    return static_cast<int>(ntohl(word));
  };
  const auto* pixels =
      reinterpret_cast<const std::uint8_t*>(file.data()) + field(0) + 12 * field(19);
  return paint({field(4), field(5)}, [pixels, stride = field(12)](int x, int y) {
    const std::uint8_t* pixel = pixels + y * stride + 4 * x;
    return Color{pixel[2], pixel[1], pixel[0]};
  });
}

std::optional<XServer> any_desktop(Size screen) {
  if (get_variable("SDL_VIDEODRIVER") == "wayland") return std::nullopt;
  return std::optional<XServer>(std::in_place, screen);
}

// D-Bus and Mesa still hold memory when SDL unloads them, which LeakSanitizer would report. It
// goes on checking the tests that open no window.
extern "C" int __lsan_is_turned_off() { return had_x_server ? 1 : 0; }

}  // namespace calque::test
