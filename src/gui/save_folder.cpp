#include <calque/gui.hpp>

#include "core/fail.hpp"
#include "core/parse.hpp"
#include "platform/paths.hpp"
#include "platform/process.hpp"

namespace calque {

using namespace detail;

namespace {

/// Windows keeps such names as "Con" and "com1.old" for its devices.
bool is_device_name(std::string_view name) {
  std::string stem(name.substr(0, name.find('.')));
  for (char& letter : stem) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  if (stem.size() == 4 && stem[3] >= '1' && stem[3] <= '9') {
    return stem.starts_with("com") || stem.starts_with("lpt");
  }
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

/// On every system, so that a name which works for a game's author works for its players.
bool is_folder_name(std::string_view name) {
  return !name.empty() && name.back() != '.' && name.back() != ' ' && printable(name) == name &&
         name.find_first_of("\\:*?\"<>|") == std::string_view::npos && !is_device_name(name);
}

bool is_path_of_folders(std::string_view path) {
  for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;) {
    if (!is_folder_name(path.substr(0, slash))) return false;
    path.remove_prefix(slash + 1);
  }
  return is_folder_name(path);
}

}  // namespace

std::filesystem::path Gui::save_folder(std::string_view game) {
  if (!is_path_of_folders(game)) {
    fail(
        ErrorCode::invalid_argument,
        "{} cannot name a folder for saves: a name is not empty, does not end in a dot or a space, "
        "has none of \\ : * ? \" < > |, and is no device of Windows, such as CON",
        quote(game));
  }
  const std::string chosen = environment_variable("CALQUE_SAVES");
  std::filesystem::path folder =
      (chosen.empty() ? user_data_folder() : as_path(chosen)) / as_path(game);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) fail(ErrorCode::io, "{}: cannot be created: {}", as_utf8(folder), error.message());
  return folder;
}

}  // namespace calque
