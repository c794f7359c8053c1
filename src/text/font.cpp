#include <cerrno>
#include <fstream>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "text/font_data.hpp"
#include "text/pixel_font.hpp"
#include "text/system_fonts.hpp"

namespace calque {

using namespace detail;

namespace {

void require_size(const FontOptions& options) {
  if (!(options.size >= 1 && options.size <= 1024)) {
    fail(ErrorCode::out_of_range, "a font's size {} is not from 1 to 1024", options.size);
  }
}

Font make_font(std::shared_ptr<Face> face, const FontOptions& options,
               std::shared_ptr<SystemFonts> system) {
  Font font;
  FontData& data = Access::data(font).edit();
  data.faces = {std::move(face)};
  if (options.system_fallback) data.system = std::move(system);
  return font;
}

Font font_from_content(std::string name, std::string bytes, const FontOptions& options) {
  require_size(options);
  if (bytes.empty()) fail(ErrorCode::bad_file, "{}: empty, so not a font", name);
  return make_font(std::make_shared<Face>(FaceSource{std::move(name), std::move(bytes)}, options),
                   options, std::make_shared<SystemFonts>("sans-serif", options));
}

Font built_in_font(const FontOptions& options) {
  auto face = std::make_shared<Face>(FaceSource{"the built-in font", pixel_font_bdf()}, options);
  // Its letters are large for their em, so those of other fonts get the whole line.
  FontOptions others = options;
  others.size = face->metrics().line_height;
  return make_font(std::move(face), options, std::make_shared<SystemFonts>("sans-serif", others));
}

/// The built-in font where there is no family. Recent answers are kept with their glyphs, since
/// every text object of a map asks, as does a game that names its font where it draws.
Font shared_font(const std::optional<std::string>& family, const FontOptions& options) {
  require_size(options);
  const std::tuple key(family, options.size, options.bold, options.italic, options.crisp,
                       options.kerning, options.system_fallback);
  static std::mutex mutex;
  static std::map<std::remove_const_t<decltype(key)>, Font> recent;
  const std::scoped_lock lock(mutex);
  if (const auto found = recent.find(key); found != recent.end()) return found->second;
  if (recent.size() >= 64) recent.clear();

  const auto system = family ? std::make_shared<SystemFonts>(*family, options) : nullptr;
  const auto face = system ? system->closest() : nullptr;
  return recent[key] = face ? make_font(face, options, system) : built_in_font(options);
}

bool is_variation_selector(char32_t character) {
  return (character >= 0xFE00 && character <= 0xFE0F) ||
         (character >= 0xE0100 && character <= 0xE01EF);
}

/// HarfBuzz joins a letter and its accent into one glyph where the face has that, and needs no
/// glyph for a variation selector.
bool covers(const Face& face, std::u32string_view cluster) {
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  hb_codepoint_t base = cluster.front();
  for (const char32_t mark : cluster.substr(1)) {
    hb_codepoint_t joined = 0;
    if (hb_unicode_compose(unicode, base, mark, &joined) != 0 && face.has(joined)) {
      base = joined;
    } else if (!face.has(mark) && !is_variation_selector(mark)) {
      return false;
    }
  }
  return face.has(base);
}

}  // namespace

std::mutex& detail::faces_mutex() {
  static std::mutex mutex;
  return mutex;
}

const FontData& detail::data_of(const Font& font) {
  if (Access::data(font)) return *Access::data(font);
  static const Font built_in = built_in_font({});
  return *Access::data(built_in);
}

Face& FontData::face_for(std::u32string_view cluster) const {
  // Failing the whole cluster, its base alone: a mark may well be one that no font draws.
  for (const std::u32string_view wanted : {cluster, cluster.substr(0, 1)}) {
    for (const auto& face : faces) {
      if (covers(*face, wanted)) return *face;
    }
    const auto face = system ? system->closest(wanted.back()) : nullptr;
    if (face && covers(*face, wanted)) return *face;
  }
  return *faces.front();
}

Font::Font(const FontOptions& options) : Font(shared_font(std::nullopt, options)) {}

Font Font::with_fallback(const Font& other) const {
  Font font;
  FontData& data = font.data_.edit();
  data.faces = data_of(*this).faces;
  data.faces.insert(data.faces.end(), data_of(other).faces.begin(), data_of(other).faces.end());
  data.system = data_of(*this).system;
  return font;
}

int Font::ascent() const { return data_of(*this).metrics().ascent; }
int Font::line_height() const { return data_of(*this).metrics().line_height; }

Font load_font(std::span<const std::uint8_t> bytes, const FontOptions& options) {
  return font_from_content("the font's bytes", {bytes.begin(), bytes.end()}, options);
}

Font load_font(const std::filesystem::path& path, const FontOptions& options) {
  // Read whole, as FreeType would otherwise go back to a file that may have changed by then.
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) fail(ErrorCode::io, "{}: cannot be read: {}", path.string(), error.message());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    fail(ErrorCode::io, "{}: cannot be read: {}", path.string(),
         std::generic_category().message(errno));
  }
  return font_from_content(path.string(), std::move(bytes), options);
}

Font find_font(std::string_view family, const FontOptions& options) {
  return shared_font(std::string(family), options);
}

}  // namespace calque
