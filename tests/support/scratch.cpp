#include "support/scratch.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <random>

namespace calque::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / ("calque-test-" + std::to_string(random()));
  } while (!fs::create_directory(path_));
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::operator/(std::string_view name) const {
  return path_ / std::u8string(name.begin(), name.end());
}

fs::path Scratch::write(std::string_view name, std::string_view content) const {
  fs::path file = *this / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string Scratch::read(std::string_view name) const {
  std::ifstream file(*this / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> Scratch::names() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path_)) {
    names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace calque::test
