#pragma once

#include <calque/animation.hpp>
#include <unordered_map>

#include "text/face.hpp"

namespace calque::detail {

struct Glyph {
  Animation picture;  ///< One pose, as sprites hold it. It has none where there is no ink.
  Rect area;          ///< From the pen on the baseline.
  bool colored = false;
  bool uses_foreground = false;
};

struct GlyphKey {
  std::uint64_t face = 0;  ///< Its serial.
  unsigned index = 0;
  int phase = 0;
  int outline = 0;
  Pixel foreground = 0;

  friend bool operator==(const GlyphKey&, const GlyphKey&) = default;

  struct Hash {
    std::size_t operator()(const GlyphKey& key) const;
  };
};

/// The painted glyphs of one text. They come from a cache that all fonts share, so the caller holds
/// `faces_mutex()`.
class TextGlyphs {
 public:
  /// Once a text's different glyphs have this many pixels together, further ones are left blank.
  static constexpr std::int64_t max_pixels = 1 << 26;

  /// `color` is the text's, which a colour glyph may use.
  const Glyph& fill(Face& face, unsigned index, int phase, Color color);
  /// The glyph's silhouette, grown by `thickness` pixels.
  const Glyph& outline(Face& face, unsigned index, int phase, int thickness);

  bool left_some_blank() const { return left_some_blank_; }
  /// Whether a glyph was painted in the text's colour, so that a tint cannot give it another.
  bool used_foreground() const { return used_foreground_; }
  /// The pixels that had to be painted because they were not in the cache.
  std::size_t new_pixels() const { return new_pixels_; }

 private:
  const Glyph& get(Face& face, const GlyphKey& key);

  std::unordered_map<GlyphKey, Glyph, GlyphKey::Hash> used_;
  std::int64_t pixels_ = 0;
  std::size_t new_pixels_ = 0;
  bool left_some_blank_ = false;
  bool used_foreground_ = false;
};

}  // namespace calque::detail
