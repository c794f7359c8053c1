#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Calque's strings are UTF-8 on every system. `path.string()` and `path(text)` are not on Windows,
// so text and paths are converted only here.
namespace calque::detail {

std::filesystem::path as_path(std::string_view utf8);
/// With `/` between the folders.
std::string as_utf8(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// For a path that names nothing: the file that it would name if letter case did not matter.
std::optional<std::filesystem::path> find_in_other_case(const std::filesystem::path& path);

}  // namespace calque::detail
