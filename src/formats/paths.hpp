#pragma once

#include <string>
#include <string_view>

// Paths as the editors write them in their files: UTF-8, with either kind of slash.
namespace calque::detail {

/// Whether it starts from a root or a drive, on any system.
bool is_absolute(std::string_view path);
/// Whether it starts with a scheme, such as `https://`, `file:` or `data:`.
bool is_url(std::string_view path);
/// Whether it names one of the files that are built into Tiled.
bool is_built_into_tiled(std::string_view path);

/// The path of a file that the file `base` calls `reference`. A `file:` URL becomes a path, and any
/// other URL stays as it is.
std::string path_beside(std::string_view base, std::string_view reference);

}  // namespace calque::detail
