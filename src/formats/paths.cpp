#include "formats/paths.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <vector>

namespace calque::detail {

namespace {

bool has_drive(std::string_view path) { return path.size() > 2 && path[1] == ':'; }

/// `url` is what follows "file:".
std::string path_of_file_url(std::string_view url) {
  for (const std::string_view this_machine : {"///", "//localhost/"}) {
    if (url.starts_with(this_machine)) url.remove_prefix(this_machine.size() - 1);
  }
  if (url.starts_with('/') && has_drive(url.substr(1))) url.remove_prefix(1);
  std::string path;
  while (!url.empty()) {
    auto byte = static_cast<std::uint8_t>(url[0]);
    std::uint8_t escaped = 0;
    if (byte == '%' && url.size() >= 3 &&
        std::from_chars(&url[1], &url[1] + 2, escaped, 16).ptr == &url[1] + 2) {
      byte = escaped;
      url.remove_prefix(2);
    }
    path += static_cast<char>(byte);
    url.remove_prefix(1);
  }
  return path;
}

}  // namespace

bool is_absolute(std::string_view path) {
  return path.starts_with('/') || path.starts_with('\\') || has_drive(path);
}

bool is_url(std::string_view path) {
  const std::size_t colon = path.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  return path.starts_with("file:") || path.starts_with("data:") ||
         (colon > 1 && colon != std::string_view::npos && path.substr(colon, 3) == "://");
}

bool is_built_into_tiled(std::string_view path) {
  return path.starts_with(":/") || path.starts_with("qrc:/");
}

std::string path_beside(std::string_view base, std::string_view reference) {
  const bool file_url = reference.starts_with("file:");
  std::string joined = file_url ? path_of_file_url(reference.substr(5)) : std::string(reference);
  if (is_built_into_tiled(reference) || (is_url(reference) && !file_url)) return joined;
  std::ranges::replace(joined, '\\', '/');
  if (!is_absolute(joined)) joined.insert(0, base.substr(0, base.rfind('/') + 1));

  // As in the editors, ".." is taken off the text, whatever links there may be on the way.
  std::vector<std::string_view> parts;
  for (std::string_view rest = joined; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  // Two slashes start the name of a server on Windows.
  std::string path(std::min<std::size_t>({joined.find_first_not_of('/'), joined.size(), 2}), '/');
  for (std::size_t i = 0; i < parts.size(); ++i) path.append(i > 0 ? "/" : "").append(parts[i]);
  return path.empty() ? "." : path;
}

}  // namespace calque::detail
