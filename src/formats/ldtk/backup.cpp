#include "formats/ldtk/backup.hpp"

#include "platform/paths.hpp"

namespace calque::detail::ldtk {

namespace {

/// Whether `text` holds `shape`, in which a 0 stands for any digit.
bool holds_date(std::string text, std::string_view shape) {
  std::ranges::replace_if(text, [](char c) { return c >= '0' && c <= '9'; }, '0');
  return text.find(shape) != std::string::npos;
}

/// How many folders the file lies below its original, or 0.
std::ptrdiff_t backup_depth(const std::filesystem::path& file, std::string_view chosen_folder) {
  const std::filesystem::path folder = file.parent_path();
  // Before LDtk 0.9: game/backups/game___2021-03-01__10-00-00.backup.ldtk
  if (folder.filename() == "backups" && holds_date(as_utf8(file.stem()), "___0000-00-00__00-00")) {
    return 2;
  }
  // Since then: game/backups/NAME_2023-01-01_10-00-00/game.ldtk, or in a folder of one's choice.
  if (!holds_date(as_utf8(folder.filename()), "_0000-00-00_00-00-00")) return 0;
  const std::string chosen = path_beside("", chosen_folder);
  const std::string above = '/' + as_utf8(folder.parent_path());
  if (!chosen_folder.empty() && above.ends_with("/" + chosen)) {
    return std::ranges::count(chosen, '/') + 2;
  }
  return above.ends_with("/backups") ? 3 : 0;
}

}  // namespace

std::string original_of(const Node& project, const Session& session) {
  std::string way_up;
  const std::filesystem::path file =
      (session.folder() / as_path(project.file())).lexically_normal();
  for (auto i = backup_depth(file, project["backupRelPath"].text()); i > 0; --i) way_up += "../";
  return way_up.empty() ? project.file() : path_beside(project.file(), way_up + "project");
}

}  // namespace calque::detail::ldtk
