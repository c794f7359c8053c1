#pragma once

#include <calque/detail/shared.hpp>
#include <calque/image.hpp>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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
  /// How a sheet is cut into glyphs of one size, in pixels.
  struct GridOptions {
    Size cell = {8, 8};
    /// What the cells show, in UTF-8, row by row. A line break skips to the next row. Empty means
    /// ASCII from the space on.
    std::string characters = {};
    int margin = 0;                  ///< Before the first row and column.
    int spacing = 0;                 ///< Between cells.
    std::optional<int> ascent = {};  ///< From a cell's top to the baseline. By default, all of it.
    bool proportional = false;       ///< Whether each glyph is only as wide as its ink, plus 1.
  };

  /// Gives the bytes of a file that a BMFont names.
  using ReadPage = std::function<std::vector<std::uint8_t>(const std::string& file)>;

  /// The built-in pixel font, which needs no file and looks the same on every machine.
  Font() = default;
  /// The built-in font, enlarged by the whole number nearest to `size / 10`.
  explicit Font(const FontOptions& options);

  // Bitmap fonts keep their own size unless `options.size` is changed, and are then enlarged by the
  // nearest whole number. The text's colour multiplies theirs, so draw them in white.

  /// A font from the cells of a sheet. Its own size is the height of a cell.
  static Font from_grid(const Image& sheet, const GridOptions& grid,
                        const FontOptions& options = {});
  /// Reads a BMFont file (text, XML or binary) and the pages beside it. `load_font` does so too,
  /// but brings FreeType into a statically linked game.
  static Font load_bmfont(const std::filesystem::path& path, const FontOptions& options = {});
  /// The same from a file's bytes. `name` is the file's name in messages.
  static Font load_bmfont(std::span<const std::uint8_t> bytes, std::string_view name,
                          const ReadPage& read_page, const FontOptions& options = {});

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
/// The same from a file's bytes, which are copied. A BMFont needs `Font::load_bmfont` here.
Font load_font(std::span<const std::uint8_t> bytes, const FontOptions& options = {});

/// The machine's closest match to a family such as "DejaVu Sans", "serif" or "monospace". On a
/// machine with no fonts, or in a build without fontconfig, the built-in one.
Font find_font(std::string_view family, const FontOptions& options = {});

}  // namespace calque
