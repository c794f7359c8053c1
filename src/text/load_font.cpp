#include <calque/bitmap_font.hpp>

#include "core/fail.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "text/bmfont_file.hpp"
#include "text/font_data.hpp"
#include "text/freetype_face.hpp"
#include "text/system_fonts.hpp"

namespace calque {

using namespace detail;

namespace {

Font font_with_face(std::shared_ptr<Face> face, const FaceSource& source,
                    const FontOptions& options) {
  return make_font(std::move(face), system_fonts("sans-serif", options), options,
                   [source](const FontOptions& other) {
                     return font_with_face(FreeTypeFace::open(source, other), source, other);
                   });
}

Font font_from_bytes(const std::string& name, std::vector<std::uint8_t> bytes,
                     const FontOptions& options) {
  require_valid(options);
  if (bytes.empty()) fail(ErrorCode::bad_file, "{}: empty, so not a font", name);
  const FaceSource source{name,
                          std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes))};
  std::shared_ptr<FreeTypeFace> face = FreeTypeFace::open(source, options);
  if (face->colors_are_svg()) {
    warn("{}: SVG glyphs are not drawn, so their plain outlines or the next font stand in", name);
  }
  return font_with_face(std::move(face), source, options);
}

}  // namespace

Font load_font(std::span<const std::uint8_t> bytes, const FontOptions& options) {
  if (is_bmfont(bytes)) {
    fail(ErrorCode::bad_file,
         "the font's bytes: a BMFont's glyphs are in other files, so use load_bmfont");
  }
  return font_from_bytes("the font's bytes", {bytes.begin(), bytes.end()}, options);
}

Font load_font(const std::filesystem::path& path, const FontOptions& options) {
  // Read whole, as FreeType would otherwise go back to a file that may have changed by then.
  std::vector<std::uint8_t> bytes = read_file(path);
  if (is_bmfont(bytes)) return load_bmfont(bytes, as_utf8(path), pages_beside(path), options);
  return font_from_bytes(as_utf8(path), std::move(bytes), options);
}

}  // namespace calque
