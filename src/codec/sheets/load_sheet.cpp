#include <algorithm>
#include <new>

#include "codec/aseprite/document.hpp"
#include "codec/sheets/sheet_data.hpp"
#include "core/access.hpp"
#include "platform/paths.hpp"

namespace calque {

using namespace detail;

namespace {

bool is_json(const ImageFile& file) {
  constexpr std::string_view bom_and_spaces = "\xEF\xBB\xBF \t\r\n";
  const std::string_view text(reinterpret_cast<const char*>(file.bytes.data()), file.bytes.size());
  const std::size_t first = text.find_first_not_of(bom_and_spaces);
  return (first != std::string_view::npos && text[first] == '{') ||
         extension_of(as_path(file.name)) == ".json";
}

SpriteSheet load_sheet(const ImageFile& file, sheets::Extras extras,
                       const SpriteSheet::ReadFile& read_picture) {
  file.reject_lfs_pointer();
  if (file.has(0, "\x89PNG")) {
    fail(ErrorCode::bad_file,
         "{}: a PNG does not say where its frames are: load the JSON that was exported with it",
         file.name);
  }
  SpriteSheet sheet;
  SpriteSheetData& data = Access::data(sheet).edit();
  data.name = file.name;
  try {
    if (!aseprite::has_signature(file) && is_json(file)) {
      sheets::read_json_sheet(file, read_picture, data);
    } else {
      sheets::read_aseprite_sheet(file, extras, data);
    }
  } catch (const std::bad_alloc&) {
    fail(ErrorCode::limit, "{}: its frames are over the limit of this process's memory", file.name);
  }
  return sheet;
}

SpriteSheet load_sheet(const std::filesystem::path& path, sheets::Extras extras,
                       const LoadImageOptions& options) {
  return load_sheet({read_file(path), as_utf8(path), options}, extras,
                    [](const std::string& picture) { return read_file(as_path(picture)); });
}

}  // namespace

SpriteSheet load_sprite_sheet(const std::filesystem::path& path, const LoadImageOptions& options) {
  return load_sheet(path, sheets::Extras::read, options);
}

SpriteSheet load_sprite_sheet(std::span<const std::uint8_t> bytes, std::string_view name,
                              const LoadImageOptions& options,
                              const SpriteSheet::ReadFile& read_picture) {
  return load_sheet({bytes, name, options}, sheets::Extras::read, read_picture);
}

std::map<std::string, Animation> load_animations(const std::filesystem::path& path,
                                                 const LoadImageOptions& options) {
  return load_sheet(path, sheets::Extras::skip, options).animations();
}

std::map<std::string, Animation> load_animations(std::span<const std::uint8_t> bytes,
                                                 std::string_view name,
                                                 const LoadImageOptions& options) {
  return load_sheet({bytes, name, options}, sheets::Extras::skip, {}).animations();
}

}  // namespace calque
