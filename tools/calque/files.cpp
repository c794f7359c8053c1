#include "files.hpp"

#include <fmt/format.h>

#include <calque/error.hpp>

#include "process.hpp"

namespace calque::command {

std::filesystem::path path_of(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

void refuse_to_overwrite(const std::set<std::string>& inputs, const std::filesystem::path& output) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(output, absent)) return;
  for (const std::string& input : inputs) {
    if (!std::filesystem::equivalent(path_of(input), output, absent)) continue;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("{}: writing it would overwrite the input {}", text_of(output), input));
  }
}

void stop_if_interrupted(const std::filesystem::path& output) {
  if (was_interrupted())
    throw std::runtime_error("interrupted: " + text_of(output) + " was not written");
}

}  // namespace calque::command
