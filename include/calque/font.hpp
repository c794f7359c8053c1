#pragma once

#include <calque/detail/shared.hpp>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace calque {

namespace detail {
struct FontData;
}

struct FontOptions {
  double size = 10;     ///< Pixels to the em, from 1 to 1024.
  bool bold = false;    ///< Imitated where the font has no bold form.
  bool italic = false;  ///< Imitated where an outline font has no italic form.
  bool crisp = false;   ///< No grey edges, and every glyph on whole pixels: for pixel fonts.
  bool kerning = true;
  /// Whether the machine's fonts stand in for missing characters. Without them, text from a file
  /// of your own does not depend on what is installed.
  bool system_fallback = true;
  /// From 1 to 1000, where 400 is regular and 700 is bold: for a variable font, and for
  /// `find_font`. 0 leaves the font's own weight.
  int weight = 0;
};

/// A typeface at one size, to write text in. Make it once and name it in `TextOptions`:
///
///   const Font title = load_font("title.ttf", {.size = 32});
///   frame.draw_text("Chapter one", {20, 20}, {.font = title});
///
/// Cheap to copy, and safe to share between threads.
class Font {
 public:
  /// The built-in pixel font, which needs no file and looks the same on every machine.
  Font() = default;
  /// The built-in font, enlarged by the whole number nearest to `size / 10`.
  explicit Font(const FontOptions& options);

  /// A font that tries `other` for the characters that this one lacks.
  Font with_fallback(const Font& other) const;

  /// Pixels from the top of a line to its baseline.
  int ascent() const;
  /// Pixels from one baseline to the next.
  int line_height() const;

 private:
  friend struct detail::Access;
  detail::Shared<detail::FontData> data_;
};

/// Reads a BMFont, or any font file that FreeType knows: TrueType, OpenType, WOFF, BDF and more.
Font load_font(const std::filesystem::path& path, const FontOptions& options = {});
/// The same from a file's bytes, which are copied. A BMFont needs <calque/bitmap_font.hpp>.
Font load_font(std::span<const std::uint8_t> bytes, const FontOptions& options = {});

/// The machine's closest match to a family such as "DejaVu Sans", "serif" or "monospace". On a
/// machine with no fonts, or in a build without fontconfig, the built-in one.
Font find_font(std::string_view family, const FontOptions& options = {});

}  // namespace calque
