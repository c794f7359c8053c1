#include "gui/environment.hpp"

#include <charconv>
#include <filesystem>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"

namespace calque::detail {

namespace {

[[noreturn]] void reject_variable(const char* name, const char* expected) {
  fail(ErrorCode::invalid_argument, "{} is {}, and must be {}", name,
       quote(environment_variable(name)), expected);
}

std::optional<Backend> backend_variable(const char* name) {
  const std::string value = environment_variable(name);
  if (value.empty()) return std::nullopt;
  if (value == "cpu") return Backend::cpu;
  if (value == "opengl") return Backend::opengl;
  if (value == "automatic") return Backend::automatic;
  reject_variable(name, "cpu, opengl or automatic");
}

bool switch_variable(const char* name) {
  const std::string value = environment_variable(name);
  if (!value.empty() && value != "0" && value != "1") reject_variable(name, "1 or 0");
  return value == "1";
}

std::optional<std::int64_t> count_variable(const char* name) {
  const std::string value = environment_variable(name);
  if (value.empty()) return std::nullopt;
  std::int64_t count = 0;
  const char* end = value.data() + value.size();
  if (std::from_chars(value.data(), end, count).ptr != end || count < 1) {
    reject_variable(name, "a whole number from 1 up");
  }
  return count;
}

/// The file need not exist yet.
bool is_same_file(const std::string& one, const std::string& other) {
  if (one.empty() || other.empty()) return false;
  std::error_code absent;
  return one == other || std::filesystem::equivalent(as_path(one), as_path(other), absent);
}

}  // namespace

Environment Environment::read() {
  Environment environment{
      backend_variable("CALQUE_BACKEND"),    switch_variable("CALQUE_HEADLESS"),
      count_variable("CALQUE_FRAMES"),       environment_variable("CALQUE_SCREENSHOT"),
      environment_variable("CALQUE_RECORD"), environment_variable("CALQUE_REPLAY")};
  if (is_same_file(environment.record, environment.replay)) {
    reject_variable("CALQUE_RECORD", "another file than CALQUE_REPLAY");
  }
  if (is_same_file(environment.screenshot, environment.replay) ||
      is_same_file(environment.screenshot, environment.record)) {
    reject_variable("CALQUE_SCREENSHOT", "another file than the recording");
  }
  return environment;
}

}  // namespace calque::detail
