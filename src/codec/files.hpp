#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace calque::detail {

using Bytes = std::span<const std::uint8_t>;

/// All of a file. Throws `io` naming it and the cause, or `limit` if it is over `max_bytes`.
std::vector<std::uint8_t> read_file(
    const std::filesystem::path& path,
    std::size_t max_bytes = std::numeric_limits<std::int32_t>::max());

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// A file that appears, or replaces the old one, only at `commit`. Until then its bytes go to a
/// hidden neighbour, which the destructor removes. A pipe or a device is written directly.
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

}  // namespace calque::detail
