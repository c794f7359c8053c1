#pragma once

#include "text/colr_table.hpp"
#include "text/face.hpp"

struct FT_FaceRec_;

namespace calque::detail {

struct ColorGlyphOptions {
  double size = 0;   ///< Pixels to the em.
  double slant = 0;  ///< Pixels to the right for each pixel up.
  double shift = 0;  ///< Pixels to the right.
  bool crisp = false;
  Color foreground;  ///< For the parts that take the text's colour.
};

/// Paints a glyph of the table with the face's outlines and its first palette.
PaintedGlyph paint_color_glyph(FT_FaceRec_* face, const ColrTable& table, unsigned index,
                               const ColorGlyphOptions& options);

}  // namespace calque::detail
