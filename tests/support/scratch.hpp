#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace calque::test {

/// A new, empty folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  /// Names are in UTF-8, on Windows too.
  std::filesystem::path operator/(std::string_view name) const;

  /// Makes any folders on the way, and returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;
  /// What the folder holds, hidden files too, in order.
  std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace calque::test
