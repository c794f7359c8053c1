#include "text/bitmap_face.hpp"

#include <algorithm>
#include <cmath>

#include "core/image_data.hpp"
#include "core/rects.hpp"
#include "text/unicode.hpp"

namespace calque::detail {

namespace {

/// The form that a bracket, an angle or a guillemet takes in right-to-left text.
char32_t mirrored(char32_t character) {
  constexpr std::u32string_view pairs = U"<>«»‹›≤≥";
  if (const std::size_t at = pairs.find(character); at != pairs.npos) return pairs[at ^ 1];
  const auto bracket = as_bracket(character);
  return bracket ? bracket->other : character;
}

/// A glyph's index is its character.
class BitmapFace final : public Face {
 public:
  BitmapFace(std::shared_ptr<const BitmapFont> font, const FontOptions& options)
      : font_(std::move(font)), kerns_(options.kerning && !font_->kerning.empty()) {
    int longest = font_->line_height;
    Rect ink;
    for (const auto& [character, glyph] : font_->glyphs) {
      longest = std::max({longest, glyph.source.width, glyph.source.height});
      ink = unite(ink, {glyph.left, glyph.top, glyph.source.width, glyph.source.height});
    }
    const auto nearest = static_cast<int>(std::lround(options.size / font_->size));
    scale_ = std::max(1, std::min(nearest, max_glyph_side / longest));
    boldness_ = wanted_weight(options) >= least_bold_weight ? scale_ : 0;
    metrics_ = {.ascent = font_->ascent * scale_,
                .line_height = font_->line_height * scale_,
                .underline = scale_,
                .stroke = scale_,
                .ink_box = {ink.x * scale_, ink.y * scale_, ink.width * scale_ + boldness_,
                            ink.height * scale_}};
  }

  bool covers(std::u32string_view cluster) override {
    while (!cluster.empty()) {
      const char32_t character = take_composed(cluster);
      if (!has(character) && !traits_of(character).invisible()) return false;
    }
    return true;
  }

  void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) override {
    const std::size_t first = glyphs.size();
    for (auto rest = run.line.substr(run.range.begin, run.range.size()); !rest.empty();) {
      const std::size_t position = run.range.end - rest.size();
      const auto shown = glyph_for(take_composed(rest), run.right_to_left);
      if (!shown) continue;
      const int advance = font_->glyphs.at(*shown).advance * scale_;
      glyphs.push_back({this, *shown, run.right_to_left, position,
                        (advance != 0 ? advance + boldness_ : 0) * subpixels_per_pixel});
    }
    const auto added = std::span(glyphs).subspan(first);
    if (run.right_to_left) std::ranges::reverse(added);
    if (kerns_) kern(added);
  }

  PaintedGlyph paint(unsigned index, int /*phase*/, Color /*foreground*/) override {
    const BitmapFont::Glyph& glyph = font_->glyphs.at(index);
    const Rect& source = glyph.source;
    if (source.empty()) return {};
    GlyphBitmap bitmap({glyph.left, glyph.top, source.width, source.height});
    const ImageData& page = *data_of(font_->pages[glyph.page]);
    for (int y = 0; y < source.height; ++y) {
      std::copy_n(page.row(source.y + y) + source.x, source.width,
                  &bitmap.at(glyph.left, glyph.top + y));
    }
    if (boldness_ != 0) bitmap = thickened(bitmap);
    return {scale_ > 1 ? scaled(bitmap, scale_) : std::move(bitmap)};
  }

 private:
  bool has(char32_t character) const { return font_->glyphs.contains(character); }

  /// Takes a letter off the text, with as many of its accents as one glyph of this face has.
  char32_t take_composed(std::u32string_view& text) const {
    char32_t best = text.front();
    std::size_t length = 1;
    std::optional<char32_t> joined = best;
    for (std::size_t i = 1; joined && i < text.size() && traits_of(text[i]).attaches(); ++i) {
      joined = compose(*joined, text[i]);
      if (!joined || !has(*joined)) continue;
      best = *joined;
      length = i + 1;
    }
    text.remove_prefix(length);
    return best;
  }

  /// Nothing for what is invisible, and for a missing accent, whose letter is legible without it.
  std::optional<char32_t> glyph_for(char32_t character, bool right_to_left) const {
    const CharacterTraits traits = traits_of(character);
    if (traits.invisible()) return {};
    if (right_to_left && has(mirrored(character))) return mirrored(character);
    if (has(character)) return character;
    if (traits.attaches()) return {};
    for (const char32_t stand_in : {traits.space() ? U' ' : replacement_character, U'?', U' '}) {
      if (has(stand_in)) return stand_in;
    }
    return {};
  }

  void kern(std::span<ShapedGlyph> glyphs) const {
    for (std::size_t i = 1; i < glyphs.size(); ++i) {
      const auto pair = font_->kerning.find({glyphs[i - 1].index, glyphs[i].index});
      if (pair == font_->kerning.end()) continue;
      glyphs[i - 1].advance += pair->second * subpixels_per_pixel * scale_;
    }
  }

  /// One pixel wider. Each pixel takes the brighter of two neighbours, so a dark rim that is
  /// painted into the sheet stays on the outside.
  static GlyphBitmap thickened(const GlyphBitmap& source) {
    const Rect& from = source.area;
    GlyphBitmap result({from.x, from.y, from.width + 1, from.height});
    for (int y = from.y; y < from.bottom(); ++y) {
      for (int x = from.x; x < from.right(); ++x) {
        result.at(x, y) = std::max(result.at(x, y), source.at(x, y));
        result.at(x + 1, y) = source.at(x, y);
      }
    }
    return result;
  }

  std::shared_ptr<const BitmapFont> font_;
  bool kerns_;
  int scale_ = 1;
  int boldness_ = 0;  ///< The pixels that imitated bold adds to a glyph's width.
};

}  // namespace

void BitmapFont::add_missing_spaces(int advance) {
  const Glyph space = glyphs.try_emplace(U' ', Glyph{.advance = advance}).first->second;
  glyphs.try_emplace(U'\u00A0', space);
}

std::shared_ptr<Face> make_bitmap_face(std::shared_ptr<const BitmapFont> font,
                                       const FontOptions& options) {
  return std::make_shared<BitmapFace>(std::move(font), options);
}

}  // namespace calque::detail
