#include "platform/paths.hpp"

#include "core/parse.hpp"
#include "platform/letters.hpp"

namespace calque::detail {

namespace fs = std::filesystem;

namespace {

std::u32string in_upper_case(const fs::path& name) {
  const std::string text = as_utf8(name);
  std::u32string letters;
  for (std::string_view rest = text; !rest.empty();) {
    letters += upper_case(take_character(rest).value_or(U'\uFFFD'));
  }
  return letters;
}

std::optional<fs::path> find_name_in_any_case(const fs::path& folder, const fs::path& name) {
  const std::u32string wanted = in_upper_case(name);
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (in_upper_case(entry->path().filename()) == wanted) return entry->path().filename();
  }
  return std::nullopt;
}

}  // namespace

std::string extension_of(const fs::path& path) {
  std::string extension = as_utf8(path.extension());
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return extension;
}

std::optional<fs::path> find_in_other_case(const fs::path& path) {
  fs::path found = path.root_path();
  std::error_code ignored;
  for (const fs::path& name : path.relative_path()) {
    const std::optional<fs::path> spelt =
        fs::exists(found / name, ignored) ? name : find_name_in_any_case(found, name);
    if (!spelt) return std::nullopt;
    found /= *spelt;
  }
  if (found == path) return std::nullopt;
  return found;
}

}  // namespace calque::detail
