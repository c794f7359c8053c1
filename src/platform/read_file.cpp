#include <algorithm>
#include <chrono>
#include <new>

#include "core/fail.hpp"
#include "platform/files.hpp"
#include "platform/system_calls.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void refuse_to_read(const fs::path& path, std::error_code cause) {
  if (cause == std::errc::no_such_file_or_directory) {
    if (const std::optional<fs::path> other = find_in_other_case(path)) {
      fail(ErrorCode::io, "{}: cannot be read: {}, but {} differs only in letter case",
           as_utf8(path), cause.message(), as_utf8(*other));
    }
  }
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) cause = std::make_error_code(std::errc::is_a_directory);
  fail(ErrorCode::io, "{}: cannot be read: {}", as_utf8(path), cause.message());
}

[[noreturn]] void refuse_size(const fs::path& path, std::uint64_t max_bytes) {
  fail(ErrorCode::limit, "{}: the file is over the limit of {} bytes", as_utf8(path), max_bytes);
}

/// Reads in blocks and joins them at the end. One growing vector would need three times the limit.
std::vector<std::uint8_t> read_to_end(std::FILE* file, const fs::path& path,
                                      std::uint64_t expected_bytes, std::uint64_t max_bytes) {
  constexpr std::size_t block_bytes = 1 << 16;
  std::vector<std::vector<std::uint8_t>> blocks;
  std::size_t total = 0;
  while (!std::feof(file)) {
    // One byte more than is expected, so that the first read meets the end.
    auto& block = blocks.emplace_back(blocks.empty() ? static_cast<std::size_t>(expected_bytes) + 1
                                                     : block_bytes);
    block.resize(std::fread(block.data(), 1, block.size(), file));
    if (std::ferror(file)) refuse_to_read(path, last_error());
    total += block.size();
    if (total > max_bytes) refuse_size(path, max_bytes);
  }
  std::vector<std::uint8_t> bytes = std::move(blocks.front());
  bytes.reserve(total);
  for (const auto& block : std::span(blocks).subspan(1)) {
    bytes.insert(bytes.end(), block.begin(), block.end());
  }
  return bytes;
}

}  // namespace

std::vector<std::uint8_t> read_file(const fs::path& path, std::uint64_t max_bytes) {
  const FileHandle file = open_file(path, "rb");
  if (!file) refuse_to_read(path, last_error());

  // The size is only a first guess: a pipe has none, and a file may be growing.
  std::error_code sizeless;
  std::uint64_t size = fs::file_size(path, sizeless);
  if (sizeless) size = 0;
  max_bytes = std::min<std::uint64_t>(
      max_bytes, size == 0 ? max_stream_bytes : std::numeric_limits<std::ptrdiff_t>::max() - 1);
  if (size > max_bytes) refuse_size(path, max_bytes);
  try {
    return read_to_end(file.get(), path, size, max_bytes);
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit, "{}: the file is over the limit of this process's memory",
         as_utf8(path));
  }
}

std::int64_t file_time(const fs::path& path) {
  std::error_code absent;
  const auto time = fs::last_write_time(path, absent).time_since_epoch();
  if (absent) return 0;
  return std::chrono::duration_cast<std::chrono::nanoseconds>(time).count();
}

}  // namespace calque::detail
