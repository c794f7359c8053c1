#include "text/face.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H
#include FT_OUTLINE_H
#include <hb-ft.h>

#include <algorithm>
#include <cmath>

#include "core/fail.hpp"

namespace calque::detail {

namespace {

/// Past this, a face's cache starts afresh. Texts keep the glyphs that they show.
constexpr std::size_t max_cached_pixels = 4 << 20;
/// Only a broken font has glyphs or lines larger than this many pixels.
constexpr int max_glyph_side = 4096;

int whole_pixels(double fine) {
  constexpr double limit = max_glyph_side;
  return static_cast<int>(std::lround(std::clamp(fine / fine_pixel, -limit, limit)));
}

/// Rows may be stored from the bottom up, which a negative pitch says.
const unsigned char* row_of(const FT_Bitmap& bitmap, int y) {
  const int last = static_cast<int>(bitmap.rows) - 1;
  return bitmap.buffer + std::ptrdiff_t{bitmap.pitch} * (bitmap.pitch < 0 ? y - last : y);
}

GlyphBitmap copy_pixels(const FT_GlyphSlotRec& slot) {
  const Rect area{slot.bitmap_left, -slot.bitmap_top, static_cast<int>(slot.bitmap.width),
                  static_cast<int>(slot.bitmap.rows)};
  const bool colored = slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
  GlyphBitmap result(area);
  FT_Bitmap levels;
  FT_Bitmap_Init(&levels);
  if (area.empty() ||
      (!colored && FT_Bitmap_Convert(slot.library, &slot.bitmap, &levels, 1) != 0)) {
    return result;
  }
  for (int y = 0; y < area.height; ++y) {
    const unsigned char* in = row_of(colored ? slot.bitmap : levels, y);
    for (int x = 0; x < area.width; ++x, in += colored ? 4 : 1) {
      result.at(area.x + x, area.y + y) =
          colored ? Pixel{in[3]} << 24 | Pixel{in[2]} << 16 | Pixel{in[1]} << 8 | in[0]
                  : *in * 255U / (levels.num_grays - 1U) * 0x01010101U;
    }
  }
  FT_Bitmap_Done(slot.library, &levels);
  return result;
}

bool fits(const FT_GlyphSlotRec& slot, double scale) {
  const auto longest = std::max(slot.metrics.width, slot.metrics.height) / fine_pixel;
  return static_cast<double>(longest) * std::max(scale, 1.0) <= max_glyph_side;
}

}  // namespace

void Face::Release::operator()(FT_Library library) const { FT_Done_FreeType(library); }
void Face::Release::operator()(FT_Face face) const { FT_Done_Face(face); }

Face::Face(FaceSource source, const FontOptions& options)
    : source_(std::move(source)), options_(options) {
  open();
  snaps_ = options.crisp || !FT_IS_SCALABLE(face_);
  if (!FT_IS_SCALABLE(face_)) {
    load_flags_ = FT_LOAD_COLOR;
    choose_strike();
  } else {
    // The automatic hinter would bend the outlines of a pixel font off their grid.
    load_flags_ =
        FT_LOAD_COLOR | FT_LOAD_NO_BITMAP |
        (options.crisp ? FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT : FT_LOAD_TARGET_LIGHT);
    if (FT_Set_Char_Size(face_.get(), 0, std::lround(options.size * fine_pixel), 72, 72) != 0) {
      fail(ErrorCode::bad_file, "{}: the font cannot be set to size {}", source_.path,
           options.size);
    }
  }
  measure();
  shaper_.reset(hb_ft_font_create_referenced(face_.get()));
  hb_ft_font_set_load_flags(shaper_.get(), snaps_ ? load_flags_ : FT_LOAD_NO_HINTING);
}

void Face::open() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) fail(ErrorCode::unavailable, "FreeType cannot start");
  library_.reset(library);

  FT_Face face = nullptr;
  const FT_Error error =
      source_.bytes.empty()
          ? FT_New_Face(library, source_.path.c_str(), source_.index, &face)
          : FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(source_.bytes.data()),
                               static_cast<FT_Long>(source_.bytes.size()), source_.index, &face);
  if (error != 0) {
    fail(ErrorCode::bad_file, "{}: not a font, or a broken one (FreeType error {:#04x})",
         source_.path, error);
  }
  face_.reset(face);
  // FreeType chooses a character map by itself only where there is one for Unicode.
  if (face->charmap == nullptr && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
}

void Face::choose_strike() {
  // Pixels are only ever enlarged by whole numbers. Emoji are shrunk from their largest pictures.
  int best = 0;
  double least_cost = INFINITY;
  for (int i = 0; i < face_->num_fixed_sizes; ++i) {
    const double own = std::max(1.0, static_cast<double>(face_->available_sizes[i].y_ppem) / 64);
    const double ratio = options_.size / own;
    const double scale = FT_HAS_COLOR(face_) ? ratio : std::max(1.0, std::round(ratio));
    const double cost = std::abs(own * scale - options_.size) + scale / 1024;
    if (cost < least_cost) std::tie(least_cost, best, scale_) = std::tuple(cost, i, scale);
  }
  if (FT_Select_Size(face_.get(), best) != 0) {
    fail(ErrorCode::bad_file, "{}: the font has neither outlines nor bitmaps", source_.path);
  }
}

void Face::measure() {
  const FT_Size_Metrics& size = face_->size->metrics;
  const auto pixels = [&](FT_Pos fine) { return whole_pixels(static_cast<double>(fine) * scale_); };
  metrics_.ascent = pixels(size.ascender);
  metrics_.line_height = std::max({1, pixels(size.height), pixels(size.ascender - size.descender)});
  if (FT_IS_SCALABLE(face_)) {
    metrics_.stroke =
        std::clamp(pixels(FT_MulFix(face_->underline_thickness, size.y_scale)), 1, 64);
    const int middle = pixels(FT_MulFix(-face_->underline_position, size.y_scale));
    metrics_.underline = std::max(1, middle - metrics_.stroke / 2);
  } else {
    metrics_.stroke = metrics_.underline = std::max(1, static_cast<int>(scale_));
  }
  if (options_.bold && (face_->style_flags & FT_STYLE_FLAG_BOLD) == 0 && !FT_HAS_COLOR(face_)) {
    boldness_ =
        snaps_ ? metrics_.stroke * fine_pixel : std::lround(options_.size * fine_pixel / 24);
  }
}

bool Face::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
}

void Face::shape(hb_buffer_t* buffer) const {
  const hb_feature_t no_kerning{HB_TAG('k', 'e', 'r', 'n'), 0, HB_FEATURE_GLOBAL_START,
                                HB_FEATURE_GLOBAL_END};
  hb_shape(shaper_.get(), buffer, &no_kerning, options_.kerning ? 0 : 1);

  const auto resized = [&](hb_position_t length) {
    return snaps_ ? static_cast<hb_position_t>(whole_pixels(length * scale_) * fine_pixel) : length;
  };
  unsigned count = 0;
  hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
  for (hb_glyph_position_t& position : std::span(positions, count)) {
    position.x_offset = resized(position.x_offset);
    position.y_offset = resized(position.y_offset);
    position.x_advance = resized(position.x_advance);
    if (position.x_advance != 0) position.x_advance += static_cast<hb_position_t>(boldness_);
  }
}

/// A glyph that FreeType cannot paint is left blank, so that the rest of a text still shows.
GlyphBitmap Face::paint(unsigned index, int phase) {
  FT_GlyphSlotRec& slot = *face_->glyph;
  if (FT_Load_Glyph(face_.get(), index, load_flags_) != 0 || !fits(slot, scale_))
    return GlyphBitmap({});
  if (slot.format == FT_GLYPH_FORMAT_OUTLINE) {
    if (!snaps_) FT_Outline_EmboldenXY(&slot.outline, boldness_, boldness_ / 2);
    if (options_.italic && (face_->style_flags & FT_STYLE_FLAG_ITALIC) == 0) {
      const FT_Matrix slant{.xx = 0x10000, .xy = 0x10000 / 5, .yx = 0, .yy = 0x10000};
      FT_Outline_Transform(&slot.outline, &slant);
    }
    FT_Outline_Translate(&slot.outline, phase * fine_pixel / phases, 0);
    if (FT_Render_Glyph(&slot, snaps_ ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_LIGHT) != 0) {
      return GlyphBitmap({});
    }
  }
  GlyphBitmap bitmap = copy_pixels(slot);
  if (scale_ != 1) bitmap = scaled(bitmap, scale_);
  return snaps_ && boldness_ != 0 ? widened(bitmap, 0, metrics_.stroke, 0) : bitmap;
}

Glyph Face::glyph(unsigned index, int phase, int rim) {
  const std::tuple key(index, phase, rim);
  if (const auto found = glyphs_.find(key); found != glyphs_.end()) return found->second;

  GlyphBitmap bitmap = paint(index, phase);
  if (rim > 0) bitmap = widened(bitmap, rim, rim, rim);
  cached_pixels_ += bitmap.pixels.size();
  if (cached_pixels_ > max_cached_pixels) {
    glyphs_.clear();
    cached_pixels_ = bitmap.pixels.size();
  }
  Glyph& glyph = glyphs_[key];
  if (std::any_of(bitmap.pixels.begin(), bitmap.pixels.end(), [](Pixel p) { return p != 0; })) {
    glyph = {Animation({{Image::from_premultiplied(bitmap.area.size(), std::move(bitmap.pixels))}}),
             bitmap.area, rim == 0 && face_->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
  }
  return glyph;
}

}  // namespace calque::detail
