#pragma once

#include <hb.h>

#include <calque/animation.hpp>
#include <calque/font.hpp>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "text/bitmap.hpp"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace calque::detail {

/// Owns an object of a C library.
template <class Object, auto release>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(release), release>>;

/// Lengths along a line are in 1/64 px, as FreeType and HarfBuzz have them.
using Fine = std::int64_t;
inline constexpr Fine fine_pixel = 64;

/// Where a face is read from: `bytes` unless they are empty, then `path`.
struct FaceSource {
  std::string path = {};  ///< Also names the face in errors.
  std::string bytes = {};
  int index = 0;  ///< In a file of several faces.
};

struct Glyph {
  Animation picture;  ///< One pose, as sprites hold it; none where there is no ink.
  Rect area;          ///< From the pen on the baseline.
  bool colored = false;
};

/// In pixels, each counted away from the baseline.
struct FaceMetrics {
  int ascent = 0;
  int line_height = 0;
  int underline = 0;  ///< Down to the top of that line.
  int stroke = 1;     ///< The thickness of underlines and rims.
};

/// One face of a font file at one size, with the glyphs that it has painted.
class Face {
 public:
  /// Smooth glyphs are painted at this many offsets within a pixel, for even spacing.
  static constexpr int phases = 4;

  Face(FaceSource source, const FontOptions& options);
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;

  const FaceMetrics& metrics() const { return metrics_; }
  bool has(char32_t character) const;
  /// Whether glyphs keep to whole pixels, and so to phase 0.
  bool snaps() const { return snaps_; }

  /// Shapes the buffer, leaving its positions in Fine units at this face's size.
  void shape(hb_buffer_t* buffer) const;
  /// With `rim`, the glyph's silhouette grown by that many pixels.
  Glyph glyph(unsigned index, int phase, int rim);

 private:
  struct Release {
    void operator()(FT_LibraryRec_* library) const;
    void operator()(FT_FaceRec_* face) const;
  };

  void open();
  void choose_strike();
  void measure();
  GlyphBitmap paint(unsigned index, int phase);

  FaceSource source_;
  FontOptions options_;
  // A library to each face, so that a Font may end on any thread and at any time.
  std::unique_ptr<FT_LibraryRec_, Release> library_;
  std::unique_ptr<FT_FaceRec_, Release> face_;
  Owned<hb_font_t, hb_font_destroy> shaper_;

  int load_flags_ = 0;
  bool snaps_ = false;
  double scale_ = 1;  ///< From a bitmap face's own pixels to ours.
  Fine boldness_ = 0;
  FaceMetrics metrics_;

  std::map<std::tuple<unsigned, int, int>, Glyph> glyphs_;
  std::size_t cached_pixels_ = 0;
};

}  // namespace calque::detail
