// Fonts whose glyphs an artist drew on a sheet. <calque/calque.hpp> does not include this header.
//
//   const Font title = load_bmfont("title.fnt");
//   const Font digits = grid_font(sheet, {.cell = {8, 12}, .characters = "0123456789"});
//   frame.draw_text("120", {6, 4}, {.font = digits, .color = gold});
//
// The text's colour multiplies the sheet's, so draw the glyphs in white. Such a font keeps its own
// size unless `FontOptions::size` is changed, and is then enlarged by the nearest whole number.
#pragma once

#include <calque/font.hpp>
#include <calque/geometry.hpp>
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

/// How a sheet is cut into glyphs of one size, in pixels.
struct FontGrid {
  Size cell = {8, 8};
  /// What the cells show, in UTF-8, row by row. A line break skips to the next row. Empty means
  /// ASCII from the space on.
  std::string characters = {};
  int margin = 0;                  ///< Before the first row and column.
  int spacing = 0;                 ///< Between cells.
  std::optional<int> ascent = {};  ///< From a cell's top to the baseline. By default, all of it.
  bool proportional = false;       ///< Whether each glyph is only as wide as its ink, plus 1.
};

/// A font from the cells of a sheet. Its own size is the height of a cell.
Font grid_font(const Image& sheet, const FontGrid& grid, const FontOptions& options = {});

/// Gives the bytes of a file that a BMFont names.
using ReadFontPage = std::function<std::vector<std::uint8_t>(const std::string& file)>;

/// Reads a BMFont file (text, XML or binary) and the pages beside it. `load_font` does so too, but
/// brings FreeType into a statically linked game.
Font load_bmfont(const std::filesystem::path& path, const FontOptions& options = {});
/// The same from a file's bytes. `name` is the file's name in messages.
Font load_bmfont(std::span<const std::uint8_t> bytes, std::string_view name,
                 const ReadFontPage& read_page, const FontOptions& options = {});

}  // namespace calque
