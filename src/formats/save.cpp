#include <list>

#include "core/fail.hpp"
#include "formats/ldtk/writer.hpp"
#include "formats/tiled/writer.hpp"
#include "platform/files.hpp"

namespace calque {

using namespace detail;

namespace {

void make_files(Saving& saving, const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  const bool from_ldtk = saving.source != nullptr && saving.map.format == MapFormat::ldtk;
  // LDtk's projects once ended in .json too.
  if (extension == ".ldtk" || (from_ldtk && saving.in_place())) {
    if (!from_ldtk) {
      fail(ErrorCode::invalid_argument,
           "{}: only a level from an LDtk project can be saved as one: use .tmx or .tmj",
           as_utf8(path));
    }
    ldtk::write_project(saving);
  } else if (extension == ".tmx" || extension == ".xml") {
    tiled::write_map(saving, tiled::Syntax::xml);
  } else if (extension == ".tmj" || extension == ".json") {
    tiled::write_map(saving, tiled::Syntax::json);
  } else {
    fail(ErrorCode::invalid_argument, "{}: a map's name must end in .tmx, .tmj, .json or .ldtk",
         as_utf8(path));
  }
}

}  // namespace

std::vector<Warning> Map::save(const std::filesystem::path& path) const {
  Saving saving(*data_, path, true);
  make_files(saving, path);
  // Every file is written out before any replaces an old one. The main file is tried first, so
  // that no folder is made for a save that cannot be, and it is the last to appear.
  std::list<OutputFile> drafts;
  for (const auto& [file, bytes] : std::views::reverse(saving.files)) {
    std::error_code ignored;
    if (!drafts.empty()) std::filesystem::create_directories(file.parent_path(), ignored);
    drafts.emplace_front(drafts.empty() ? path : file)
        .write({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  }
  for (OutputFile& draft : drafts) draft.commit();
  return std::move(saving.warnings);
}

Map::Saved Map::save_to_bytes(const std::filesystem::path& path) const {
  Saving saving(*data_, path, false);
  make_files(saving, path);
  const std::string& bytes = saving.files.back().bytes;
  return {{bytes.begin(), bytes.end()}, std::move(saving.warnings)};
}

}  // namespace calque
