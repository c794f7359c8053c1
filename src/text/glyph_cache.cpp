#include "text/glyph_cache.hpp"

#include <algorithm>

#include "core/rects.hpp"
#include "text/adaptive_cache.hpp"

namespace calque::detail {

namespace {

// In bytes. Texts keep the glyphs that they show, whatever the cache evicts.
constexpr std::size_t min_glyph_cache = 16 << 20;
constexpr std::size_t max_glyph_cache = 128 << 20;
constexpr std::size_t glyph_overhead = 400;

Glyph paint_new_glyph(Face& face, const GlyphKey& key) {
  PaintedGlyph painted = face.paint(key.index, key.phase, unpremultiply(key.foreground));
  GlyphBitmap& bitmap = painted.bitmap;
  if (std::ranges::all_of(bitmap.pixels, [](Pixel pixel) { return pixel == 0; })) return {};
  const bool is_fill = key.outline == 0;
  if (!is_fill) bitmap = widened(bitmap, key.outline, key.outline, key.outline);
  return {Animation({{Image::from_premultiplied(bitmap.area.size(), std::move(bitmap.pixels))}}),
          bitmap.area, is_fill && painted.colored, is_fill && painted.uses_foreground};
}

}  // namespace

std::size_t GlyphKey::Hash::operator()(const GlyphKey& key) const {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = key.face;
  for (const std::uint32_t part : {key.index, static_cast<std::uint32_t>(key.phase),
                                   static_cast<std::uint32_t>(key.outline), key.foreground}) {
    hash = (hash * golden_ratio) ^ part;
  }
  return static_cast<std::size_t>(hash * golden_ratio >> 32);
}

const Glyph& TextGlyphs::fill(Face& face, unsigned index, int phase, Color color) {
  // Most glyphs are the same in any colour. The text's alpha is applied later, to all of a glyph.
  const Glyph& in_white = get(face, {face.serial(), index, phase, 0, opaque_white});
  if (!in_white.uses_foreground) return in_white;
  used_foreground_ = true;
  return get(face, {face.serial(), index, phase, 0, premultiply({color.r, color.g, color.b})});
}

const Glyph& TextGlyphs::outline(Face& face, unsigned index, int phase, int thickness) {
  return get(face, {face.serial(), index, phase, thickness, opaque_white});
}

const Glyph& TextGlyphs::get(Face& face, const GlyphKey& key) {
  const auto [entry, is_new] = used_.try_emplace(key);
  Glyph& glyph = entry->second;
  if (!is_new) return glyph;
  if (pixels_ >= max_pixels) {
    left_some_blank_ = true;
    return glyph;
  }
  static AdaptiveCache<GlyphKey, Glyph, GlyphKey::Hash> cache(min_glyph_cache, max_glyph_cache);
  if (const Glyph* cached = cache.find(key)) {
    glyph = *cached;
  } else {
    glyph = paint_new_glyph(face, key);
    const auto pixels = static_cast<std::size_t>(area(glyph.area));
    cache.insert(key, glyph, pixels * sizeof(Pixel) + glyph_overhead);
    new_pixels_ += pixels;
  }
  pixels_ += area(glyph.area);
  return glyph;
}

}  // namespace calque::detail
