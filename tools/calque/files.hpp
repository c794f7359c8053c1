#pragma once

#include <filesystem>
#include <set>
#include <string>

// The files that the command reads and writes. Their names are UTF-8 on every system.
namespace calque::command {

std::filesystem::path path_of(const std::string& utf8);
std::string text_of(const std::filesystem::path& path);

/// Throws if `output` is one of `inputs`, under any name.
void refuse_to_overwrite(const std::set<std::string>& inputs, const std::filesystem::path& output);

/// Throws, naming the file that is given up, once the process has been asked to stop.
void stop_if_interrupted(const std::filesystem::path& output);

}  // namespace calque::command
