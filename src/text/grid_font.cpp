#include <algorithm>
#include <calque/bitmap_font.hpp>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/rects.hpp"
#include "text/font_data.hpp"
#include "text/styled_text.hpp"

namespace calque {

using namespace detail;

namespace {

void require_valid_grid(const FontGrid& grid) {
  const auto within = [](int value, int least) {
    return value >= least && value <= max_glyph_side;
  };
  if (!within(grid.cell.width, 1) || !within(grid.cell.height, 1)) {
    fail(ErrorCode::out_of_range, "a font's cells cannot be {} x {}: each side is from 1 to {}",
         grid.cell.width, grid.cell.height, max_glyph_side);
  }
  if (!within(grid.margin, 0) || !within(grid.spacing, 0) || !within(grid.ascent.value_or(0), 0)) {
    fail(ErrorCode::out_of_range, "a font grid's margin, spacing and ascent are from 0 to {}",
         max_glyph_side);
  }
}

/// The columns of a cell from its first ink to its last.
Rect inked_columns(const ImageData& sheet, const Rect& cell) {
  Rect inked;
  for (int y = cell.y; y < cell.bottom(); ++y) {
    for (int x = cell.x; x < cell.right(); ++x) {
      if (sheet.row(y)[x] != 0) inked = unite(inked, {x, cell.y, 1, cell.height});
    }
  }
  return inked;
}

/// As many of ASCII's printable characters as there are cells for.
std::u32string ascii_for(std::int64_t cells) {
  std::u32string characters;
  for (char32_t c = U' '; c <= U'~' && std::ssize(characters) < cells; ++c) characters += c;
  return characters;
}

}  // namespace

Font grid_font(const Image& sheet, const FontGrid& grid, const FontOptions& options) {
  require_valid(options);
  require_valid_grid(grid);
  const Size step{grid.cell.width + grid.spacing, grid.cell.height + grid.spacing};
  const int columns = (sheet.width() - grid.margin + grid.spacing) / step.width;
  const int rows = (sheet.height() - grid.margin + grid.spacing) / step.height;
  if (columns <= 0 || rows <= 0) {
    fail(ErrorCode::out_of_range, "a font's sheet of {} x {} pixels holds no cell of {} x {}",
         sheet.width(), sheet.height(), grid.cell.width, grid.cell.height);
  }
  const int space = grid.proportional ? (grid.cell.width + 1) / 2 : grid.cell.width;
  BitmapFont font{.size = grid.cell.height,
                  .line_height = grid.cell.height,
                  .ascent = grid.ascent.value_or(grid.cell.height),
                  .pages = {sheet}};

  GridPoint next;
  for (const char32_t character : grid.characters.empty() ? ascii_for(std::int64_t{columns} * rows)
                                                          : decode_utf8(grid.characters)) {
    if (character == U'\r') continue;
    if (character == U'\n' || next.x == columns) next = {0, next.y + 1};
    if (character == U'\n') continue;
    if (next.y >= rows) {
      fail(ErrorCode::out_of_range, "a font's sheet of {} x {} cells ends before its U+{:04X}",
           columns, rows, std::uint32_t{character});
    }
    Rect source{grid.margin + next.x++ * step.width, grid.margin + next.y * step.height,
                grid.cell.width, grid.cell.height};
    if (grid.proportional) source = inked_columns(*data_of(sheet), source);
    const int advance = source.empty() ? space : source.width + (grid.proportional ? 1 : 0);
    // The first cell wins, so that spaces can stand for the unused cells after it.
    font.glyphs.try_emplace(
        character, BitmapFont::Glyph{.source = source, .top = -font.ascent, .advance = advance});
  }
  font.add_missing_spaces(space);
  return make_bitmap_font(std::make_shared<const BitmapFont>(std::move(font)), options);
}

}  // namespace calque
