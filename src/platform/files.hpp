#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "platform/paths.hpp"

namespace calque::detail {

using Bytes = std::span<const std::uint8_t>;

/// No file is read whole beyond this size, which every system can address.
inline constexpr std::uint64_t max_file_bytes = std::numeric_limits<std::int32_t>::max();
/// A pipe or a device does not say how long it is, and may never end, so it gets less.
inline constexpr std::uint64_t max_stream_bytes = std::uint64_t{256} << 20;

/// All of a file. Throws `io` naming it and the cause, or `limit` if it is over `max_bytes`.
std::vector<std::uint8_t> read_file(const std::filesystem::path& path,
                                    std::uint64_t max_bytes = max_file_bytes);

/// When a file or folder was last written, in nanoseconds from some fixed moment. 0 if it is
/// absent.
std::int64_t file_time(const std::filesystem::path& path);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// `fopen` for any path. Null on failure, with the cause in `errno`.
FileHandle open_file(const std::filesystem::path& path, const char* mode);
/// Empties or creates a file and opens it. A path that stands for an open descriptor, as
/// /dev/stdout does, is continued where it is instead. Null on failure, with the cause in `errno`.
FileHandle open_for_writing(const std::filesystem::path& path);

/// A file that appears, or replaces the old one, only at `commit`. Until then its bytes go to a
/// hidden neighbour, which the destructor removes. Links, pipes and devices are written through.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::string& name() const { return name_; }
  void write(Bytes bytes);
  void commit();

 private:
  void open_draft();
  [[noreturn]] void refuse(const std::error_code& cause) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  FileHandle file_;
};

/// Writes a whole file through an OutputFile. Throws `io` naming it and the cause.
void write_file(const std::filesystem::path& path, Bytes bytes);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace calque::detail
