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
  bool bold = false;    ///< Imitated where the face is not bold already.
  bool italic = false;  ///< Imitated where the face is an upright outline.
  bool crisp = false;   ///< No grey edges, and every glyph on whole pixels: for pixel fonts.
  bool kerning = true;
  /// Whether the machine's fonts stand in for missing characters. Without them, text from a file
  /// of your own does not depend on what is installed.
  bool system_fallback = true;
};

/// A typeface at one size, with its cache of glyphs. Cheap to copy, and safe to share between
/// threads.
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

/// Reads any font file that FreeType knows: TrueType, OpenType, WOFF, BDF, PCF and more.
Font load_font(const std::filesystem::path& path, const FontOptions& options = {});
/// The same from a file's bytes, which are copied.
Font load_font(std::span<const std::uint8_t> bytes, const FontOptions& options = {});

/// The machine's closest match to a family such as "DejaVu Sans", "serif" or "monospace". On a
/// machine with no fonts, the built-in one.
Font find_font(std::string_view family, const FontOptions& options = {});

}  // namespace calque
