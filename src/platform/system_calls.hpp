#pragma once

#include <cerrno>
#include <system_error>

#include "platform/files.hpp"

// What the portable files of this folder need from posix.cpp or windows.cpp.
namespace calque::detail {

inline std::error_code last_error() { return {errno, std::generic_category()}; }

/// Whether the path is an entry of a process's list of open descriptors, such as /dev/fd/1.
bool is_descriptor(const std::filesystem::path& path);
/// Opens such an entry for writing, without emptying what is behind it.
FileHandle continue_descriptor(const std::filesystem::path& path);

/// Puts a line where the program's author will look for it: on standard error, as a rule.
void print_diagnostic(const std::string& line);
/// Shows the error that ends the program to a player who would not see a diagnostic.
void alert_player(const std::string& message);

}  // namespace calque::detail
