#pragma once

#include <calque/font.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/bitmap.hpp"

namespace calque::detail {

/// Lengths along a line are in 1/64 px, as FreeType and HarfBuzz have them.
using Subpixels = std::int64_t;
inline constexpr Subpixels subpixels_per_pixel = 64;

/// No glyph or line is larger than this many pixels. Only a broken font would ask for more.
inline constexpr int max_glyph_side = 4096;

/// The characters from `begin` up to `end`.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// A writing system, as HarfBuzz numbers them.
using Script = std::uint32_t;
/// For spaces, digits and accents, which every script uses.
inline constexpr Script any_script = 0;

/// Neighbouring characters of one face, script and direction, which are shaped together.
struct TextRun {
  std::u32string_view line;  ///< The run with its neighbours, to which its letters may join.
  TextRange range;           ///< In `line`.
  Script script = any_script;
  bool right_to_left = false;
  std::span<const std::size_t> no_ligature;  ///< Characters of `line` that need their own glyph.
};

class Face;

struct ShapedGlyph {
  Face* face = nullptr;  ///< Null for an inline picture.
  unsigned index = 0;
  bool right_to_left = false;
  std::size_t character = 0;  ///< The first of those that it stands for.
  Subpixels advance = 0;
  Subpixels x = 0;  ///< From the pen.
  Subpixels y = 0;
};

struct PaintedGlyph {
  GlyphBitmap bitmap{{}};
  bool colored = false;          ///< Whether the text's colour must not tint it.
  bool uses_foreground = false;  ///< Whether it is coloured, but in part with the text's colour.
};

/// In pixels.
struct FaceMetrics {
  int ascent = 0;
  int line_height = 0;
  int underline = 0;  ///< From the baseline down to the top of that line.
  int stroke = 1;     ///< The thickness of underlines and outlines.
  /// Glyphs are painted at this many offsets within a pixel, for even spacing.
  int phases = 1;
  Rect ink_box;  ///< Holds any of its glyphs, with the pen at (0, 0).
};

/// One typeface at one size: it turns characters into glyphs, and glyphs into pixels. Whoever calls
/// its virtual functions holds `faces_mutex()`.
class Face {
 public:
  Face();
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  virtual ~Face() = default;

  /// Never used for another face, so caches may keep it after this one is gone.
  std::uint64_t serial() const { return serial_; }
  const FaceMetrics& metrics() const { return metrics_; }

  /// Whether it can draw a character with the accents or emoji parts that follow it.
  virtual bool covers(std::u32string_view cluster) = 0;
  /// Whether it has colours of its own for a cluster that begins with this character.
  virtual bool has_colors(char32_t /*character*/) { return false; }
  /// Only a face that shapes scripts differently needs to tell them apart.
  virtual Script script_of(char32_t /*character*/) const { return any_script; }

  /// Appends the run's glyphs from left to right. Their characters count in `run.line`.
  virtual void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) = 0;
  /// A glyph that cannot be painted is left blank, so that the rest of a text still shows.
  virtual PaintedGlyph paint(unsigned index, int phase, Color foreground) = 0;

 protected:
  FaceMetrics metrics_;

 private:
  std::uint64_t serial_;
};

/// The weight that these options ask for, or 0 for the face's own.
int wanted_weight(const FontOptions& options);
/// Weights from this one up look bold.
inline constexpr int least_bold_weight = 600;

}  // namespace calque::detail
