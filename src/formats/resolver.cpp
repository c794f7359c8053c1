#include <algorithm>

#include "core/fail.hpp"
#include "formats/session.hpp"
#include "platform/files.hpp"

namespace calque {

using namespace detail;
namespace fs = std::filesystem;

namespace {

/// A map could name a device or a pipe, which may never end or never answer.
std::vector<std::uint8_t> read_plain_file(const fs::path& path, std::uint64_t max_bytes) {
  std::error_code ignored;
  if (fs::is_other(fs::status(path, ignored))) {
    fail(ErrorCode::io, "{}: cannot be read: it is not a plain file", as_utf8(path));
  }
  return read_file(path, max_bytes);
}

std::vector<std::string> list_folder(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->is_regular_file(ignored)) names.push_back(as_utf8(entry->path().filename()));
  }
  if (error) fail(ErrorCode::io, "{}: cannot be listed: {}", as_utf8(folder), error.message());
  return names;
}

fs::path checked_path(const std::string& path) {
  if (path.find('\0') != std::string::npos) {
    fail(ErrorCode::io, "{}: cannot be read: its name holds a NUL", path);
  }
  if (is_url(path)) fail(ErrorCode::io, "{}: cannot be read: it is a URL, not a file", path);
  return as_path(path);
}

/// `root` is canonical.
fs::path inside(const fs::path& root, const std::string& path) {
  const auto starts_at_root = [&](const fs::path& full) {
    return std::mismatch(root.begin(), root.end(), full.begin(), full.end()).first == root.end();
  };
  std::error_code error;
  fs::path full = (root / checked_path(path)).lexically_normal();
  if (starts_at_root(full)) full = fs::weakly_canonical(full, error);
  if (error) fail(ErrorCode::io, "{}: cannot be read: {}", path, error.message());
  if (!starts_at_root(full)) {
    fail(ErrorCode::io, "{}: cannot be read: it is outside the folder {}", path, as_utf8(root));
  }
  return full;
}

}  // namespace

FileResolver detail::disk_files() {
  return {[](const std::string& path, std::uint64_t max_bytes) {
            return read_plain_file(checked_path(path), max_bytes);
          },
          [](const std::string& folder) { return list_folder(checked_path(folder)); }, "."};
}

FileResolver confined_to(const fs::path& folder) {
  std::error_code error;
  const fs::path root = fs::canonical(folder, error);
  if (error) fail(ErrorCode::io, "{}: cannot be opened: {}", as_utf8(folder), error.message());
  return {[root](const std::string& path, std::uint64_t max_bytes) {
            return read_plain_file(inside(root, path), max_bytes);
          },
          [root](const std::string& path) { return list_folder(inside(root, path)); }, root};
}

}  // namespace calque
