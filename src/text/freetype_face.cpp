#include "text/freetype_face.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include <hb-ft.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "core/fail.hpp"
#include "text/color_glyph.hpp"
#include "text/unicode.hpp"

namespace calque::detail {

namespace {

/// 1 in FreeType's 16.16 numbers.
constexpr FT_Fixed fixed_one = 0x10000;
/// Imitated italics lean one pixel in this many.
constexpr int italic_slope = 5;
constexpr int smooth_phases = 4;
/// Above this size, a quarter of a pixel is not worth another copy of a glyph.
constexpr double max_size_with_phases = 256;

int whole_pixels(double subpixels) {
  constexpr double limit = max_glyph_side;
  return static_cast<int>(std::lround(std::clamp(subpixels / subpixels_per_pixel, -limit, limit)));
}

/// Rows may be stored from the bottom up, which a negative pitch says.
const unsigned char* row_of(const FT_Bitmap& bitmap, int y) {
  const int last = static_cast<int>(bitmap.rows) - 1;
  return bitmap.buffer + std::ptrdiff_t{bitmap.pitch} * (bitmap.pitch < 0 ? y - last : y);
}

void copy_colors(const FT_Bitmap& from, GlyphBitmap& to) {
  auto out = to.pixels.begin();
  for (int y = 0; y < to.area.height; ++y) {
    const unsigned char* in = row_of(from, y);
    for (int x = 0; x < to.area.width; ++x, in += 4) {
      *out++ = Pixel{in[3]} << 24 | Pixel{in[2]} << 16 | Pixel{in[1]} << 8 | in[0];
    }
  }
}

void copy_coverage(FT_Library library, const FT_Bitmap& from, GlyphBitmap& to) {
  FT_Bitmap levels;
  FT_Bitmap_Init(&levels);
  if (FT_Bitmap_Convert(library, &from, &levels, 1) == 0 && levels.num_grays > 1) {
    const unsigned step = 255U / (levels.num_grays - 1U);  // exact for 2, 4, 16 and 256 levels
    auto out = to.pixels.begin();
    for (int y = 0; y < to.area.height; ++y) {
      out = std::transform(row_of(levels, y), row_of(levels, y) + to.area.width, out,
                           [&](unsigned level) { return white_with_alpha(level * step); });
    }
  }
  FT_Bitmap_Done(library, &levels);
}

PaintedGlyph copy_glyph(const FT_GlyphSlotRec& slot) {
  PaintedGlyph glyph{
      GlyphBitmap({slot.bitmap_left, -slot.bitmap_top, static_cast<int>(slot.bitmap.width),
                   static_cast<int>(slot.bitmap.rows)}),
      slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
  if (glyph.bitmap.area.empty()) return {};
  if (glyph.colored) {
    copy_colors(slot.bitmap, glyph.bitmap);
  } else {
    copy_coverage(slot.library, slot.bitmap, glyph.bitmap);
  }
  return glyph;
}

bool has_table(FT_Face face, FT_ULong tag) {
  FT_ULong length = 0;
  return FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) == 0;
}

std::vector<std::uint8_t> read_table(FT_Face face, FT_ULong tag) {
  FT_ULong length = 0;
  if (FT_Load_Sfnt_Table(face, tag, 0, nullptr, &length) != 0 || length == 0) return {};
  std::vector<std::uint8_t> bytes(length);
  if (FT_Load_Sfnt_Table(face, tag, 0, bytes.data(), &length) != 0) return {};
  return bytes;
}

class HarfBuzzFace final : public FreeTypeFace {
 public:
  HarfBuzzFace(FaceSource source, const FontOptions& options)
      : source_(std::move(source)), options_(options) {
    open_file();
    FT_Face face = face_.get();
    colr_ = ColrTable(read_table(face, FT_MAKE_TAG('C', 'O', 'L', 'R')));
    has_layers_ = !colr_.empty();
    // Some emoji fonts have outlines as well as pictures, but leave the outlines empty.
    uses_bitmaps_ =
        !FT_IS_SCALABLE(face) || (FT_HAS_COLOR(face) && FT_HAS_FIXED_SIZES(face) && !has_layers_);
    snaps_to_pixels_ = options.crisp || uses_bitmaps_;
    choose_style();
    if (uses_bitmaps_) {
      choose_bitmap_size();
    } else {
      set_outline_size();
    }
    measure();
    shaper_.reset(hb_ft_font_create_referenced(face));
    hb_ft_font_set_load_flags(shaper_.get(), snaps_to_pixels_ ? load_flags_ : FT_LOAD_NO_HINTING);
  }

  bool colors_are_svg() const override {
    return !has_layers_ && !uses_bitmaps_ &&
           has_table(face_.get(), FT_MAKE_TAG('S', 'V', 'G', ' '));
  }

  /// HarfBuzz joins a letter and its accent into one glyph where the face has that.
  bool covers(std::u32string_view cluster) override {
    hb_codepoint_t base = cluster.front();
    for (const char32_t mark : cluster.substr(1)) {
      hb_codepoint_t joined = 0;
      if (hb_unicode_compose(unicode_, base, mark, &joined) != 0 && index_of(joined)) {
        base = joined;
      } else if (!index_of(mark) && !traits_of(mark).invisible()) {
        return false;
      }
    }
    const auto index = index_of(base);
    if (!index || !(has_layers_ || FT_HAS_COLOR(face_))) return index.has_value();
    // A colour font may have ink only for the ligature that a sequence becomes.
    return (cluster.size() > 1 && has_layers_) || traits_of(base).space() || has_ink(*index);
  }

  bool has_colors(char32_t character) override {
    if (uses_bitmaps_) return FT_HAS_COLOR(face_);
    const auto index = has_layers_ ? index_of(character) : std::nullopt;
    return index && (colr_.has(*index) || !has_ink(*index));
  }

  Script script_of(char32_t character) const override {
    const hb_script_t script = hb_unicode_script(unicode_, character);
    const bool shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return shared ? any_script : static_cast<Script>(script);
  }

  void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) override {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(run.line.data()),
                        static_cast<int>(run.line.size()), static_cast<unsigned>(run.range.begin),
                        static_cast<int>(run.range.size()));
    hb_buffer_set_script(
        buffer, run.script == any_script ? HB_SCRIPT_COMMON : static_cast<hb_script_t>(run.script));
    hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    const std::vector<hb_feature_t> features = features_for(run);
    hb_shape(shaper_.get(), buffer, features.data(), static_cast<unsigned>(features.size()));

    const auto resized = [&](hb_position_t length) -> Subpixels {
      return snaps_to_pixels_ ? whole_pixels(length * scale_) * subpixels_per_pixel : length;
    };
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned i = 0; i < count; ++i) {
      const Subpixels advance = resized(positions[i].x_advance);
      glyphs.push_back({this, infos[i].codepoint, run.right_to_left, infos[i].cluster,
                        advance != 0 ? advance + boldness_ : 0, resized(positions[i].x_offset),
                        -resized(positions[i].y_offset)});
    }
  }

  PaintedGlyph paint(unsigned index, int phase, Color foreground) override {
    if (colr_.has(index)) {
      return paint_color_glyph(face_.get(), colr_, index,
                               {.size = options_.size,
                                .slant = imitates_italic_ ? 1.0 / italic_slope : 0,
                                .shift = static_cast<double>(phase) / metrics_.phases,
                                .crisp = options_.crisp,
                                .foreground = foreground});
    }
    if (!load(index)) return {};
    FT_GlyphSlotRec& slot = *face_->glyph;
    if (slot.format == FT_GLYPH_FORMAT_OUTLINE && !render_outline(slot, phase)) return {};
    PaintedGlyph glyph = copy_glyph(slot);
    if (scale_ != 1) glyph.bitmap = scaled(glyph.bitmap, scale_);
    if (snaps_to_pixels_ && boldness_ != 0)
      glyph.bitmap = widened(glyph.bitmap, 0, metrics_.stroke, 0);
    return glyph;
  }

 private:
  void open_file() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) fail(ErrorCode::unavailable, "FreeType cannot start");
    library_.reset(library);

    FT_Face face = nullptr;
    const FT_Error error =
        source_.bytes
            ? FT_New_Memory_Face(library, source_.bytes->data(),
                                 static_cast<FT_Long>(source_.bytes->size()), source_.index, &face)
            : FT_New_Face(library, source_.name.c_str(), source_.index, &face);
    if (error != 0) {
      fail(ErrorCode::bad_file, "{}: not a font, or a broken one (FreeType error {:#04x})",
           source_.name, error);
    }
    face_.reset(face);
    // FreeType chooses a character map by itself only where there is one for Unicode.
    if (face->charmap == nullptr && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
  }

  /// Bold and italic are imitated only where the face is neither so already nor variable.
  void choose_style() {
    const bool has_colors = has_layers_ || (uses_bitmaps_ && FT_HAS_COLOR(face_));
    imitates_bold_ = wanted_weight(options_) >= least_bold_weight && !has_colors &&
                     (face_->style_flags & FT_STYLE_FLAG_BOLD) == 0;
    imitates_italic_ = options_.italic && (face_->style_flags & FT_STYLE_FLAG_ITALIC) == 0;
    if (wanted_weight(options_) != 0 || options_.italic) set_variation_axes();
  }

  void set_variation_axes() {
    FT_MM_Var* variation = nullptr;
    if (FT_Get_MM_Var(face_.get(), &variation) != 0) return;
    const std::vector<FT_Var_Axis> axes(variation->axis, variation->axis + variation->num_axis);
    FT_Done_MM_Var(library_.get(), variation);
    const auto count = static_cast<FT_UInt>(axes.size());
    std::vector<FT_Fixed> values(count);
    if (FT_Get_Var_Design_Coordinates(face_.get(), count, values.data()) != 0) return;

    // Returns what the axis could be set to, or 0 if there is no such axis.
    const auto set = [&](FT_ULong tag, int wanted) -> FT_Fixed {
      const auto axis = std::ranges::find(axes, tag, &FT_Var_Axis::tag);
      if (axis == axes.end()) return 0;
      return values[static_cast<std::size_t>(axis - axes.begin())] =
                 std::max(axis->minimum, std::min(wanted * fixed_one, axis->maximum));
    };
    if (const int weight = wanted_weight(options_); weight != 0) {
      imitates_bold_ &=
          set(FT_MAKE_TAG('w', 'g', 'h', 't'), weight) < least_bold_weight * fixed_one;
    }
    if (imitates_italic_) {
      constexpr int oblique_degrees = -14;  // as in CSS; negative leans to the right
      imitates_italic_ = set(FT_MAKE_TAG('i', 't', 'a', 'l'), 1) == 0 &&
                         set(FT_MAKE_TAG('s', 'l', 'n', 't'), oblique_degrees) == 0;
    }
    FT_Set_Var_Design_Coordinates(face_.get(), count, values.data());
  }

  void set_outline_size() {
    // The automatic hinter would bend the outlines of a pixel font off their grid.
    load_flags_ = FT_LOAD_NO_BITMAP | (options_.crisp ? FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT
                                                      : FT_LOAD_TARGET_LIGHT);
    const auto size = std::lround(options_.size * subpixels_per_pixel);
    if (FT_Set_Char_Size(face_.get(), 0, size, 72, 72) != 0) {
      fail(ErrorCode::bad_file, "{}: the font cannot be set to size {}", source_.name,
           options_.size);
    }
  }

  /// Pixels are only ever enlarged by whole numbers. Emoji are shrunk from their largest pictures.
  void choose_bitmap_size() {
    load_flags_ = FT_LOAD_COLOR;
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
      fail(ErrorCode::bad_file, "{}: the font has neither outlines nor bitmaps", source_.name);
    }
  }

  void measure() {
    const FT_Size_Metrics& size = face_->size->metrics;
    const auto pixels = [&](FT_Pos length) {
      return whole_pixels(static_cast<double>(length) * scale_);
    };
    metrics_.ascent = pixels(size.ascender);
    metrics_.line_height =
        std::max({1, pixels(size.height), pixels(size.ascender - size.descender)});
    metrics_.phases = snaps_to_pixels_ || options_.size > max_size_with_phases ? 1 : smooth_phases;
    // The font's own box leaves out imitated styles, variations and colour layers.
    int extent = 2 * std::max(metrics_.line_height, static_cast<int>(options_.size));
    if (uses_bitmaps_) {
      metrics_.stroke = metrics_.underline = std::max(1, static_cast<int>(scale_));
    } else {
      const auto from_units = [&](FT_Pos units) { return pixels(FT_MulFix(units, size.y_scale)); };
      metrics_.stroke = std::clamp(from_units(face_->underline_thickness), 1, 64);
      metrics_.underline =
          std::max(1, from_units(-face_->underline_position) - metrics_.stroke / 2);
      const FT_BBox& box = face_->bbox;
      extent = std::max(extent, from_units(std::max({-box.xMin, -box.yMin, box.xMax, box.yMax})) +
                                    metrics_.line_height / 2);
    }
    metrics_.ink_box = {-extent, -extent, 2 * extent, 2 * extent};
    if (imitates_bold_) {
      boldness_ = snaps_to_pixels_ ? metrics_.stroke * subpixels_per_pixel
                                   : std::lround(options_.size * subpixels_per_pixel / 24);
    }
  }

  std::optional<unsigned> index_of(char32_t character) const {
    hb_codepoint_t index = 0;
    if (hb_font_get_nominal_glyph(shaper_.get(), character, &index) == 0) return {};
    return index;
  }

  /// False for the glyphs of a colour font that are in a form which we cannot draw.
  bool has_ink(unsigned index) {
    const auto [known, is_new] = has_ink_.try_emplace(index);
    if (is_new) {
      known->second = colr_.has(index) || (load(index) && face_->glyph->metrics.width > 0);
    }
    return known->second;
  }

  std::vector<hb_feature_t> features_for(const TextRun& run) const {
    std::vector<hb_feature_t> features;
    if (!options_.kerning) {
      features.push_back(
          {HB_TAG('k', 'e', 'r', 'n'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    }
    for (const std::size_t character : run.no_ligature) {
      const auto at = static_cast<unsigned>(character);
      features.push_back({HB_TAG('l', 'i', 'g', 'a'), 0, at, at + 1});
    }
    return features;
  }

  /// Into the face's slot. False if that fails, or if the glyph is absurdly large.
  bool load(unsigned index) {
    if (FT_Load_Glyph(face_.get(), index, load_flags_) != 0) return false;
    const FT_Glyph_Metrics& size = face_->glyph->metrics;
    const auto longest = std::max(size.width, size.height) / subpixels_per_pixel;
    return static_cast<double>(longest) * std::max(scale_, 1.0) <= max_glyph_side;
  }

  bool render_outline(FT_GlyphSlotRec& slot, int phase) const {
    const auto boldness = static_cast<FT_Pos>(boldness_);
    if (!snaps_to_pixels_) FT_Outline_EmboldenXY(&slot.outline, boldness, boldness / 2);
    if (imitates_italic_) {
      const FT_Matrix slant{fixed_one, fixed_one / italic_slope, 0, fixed_one};
      FT_Outline_Transform(&slot.outline, &slant);
    }
    FT_Outline_Translate(&slot.outline,
                         phase * static_cast<int>(subpixels_per_pixel) / metrics_.phases, 0);
    return FT_Render_Glyph(&slot, snaps_to_pixels_ ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_LIGHT) ==
           0;
  }

  FaceSource source_;
  FontOptions options_;
  // A library to each face, so that a Font may end on any thread and at any time.
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FT_FaceRec_, FT_Done_Face> face_;
  Owned<hb_font_t, hb_font_destroy> shaper_;
  Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
  hb_unicode_funcs_t* unicode_ = hb_unicode_funcs_get_default();

  ColrTable colr_;
  bool has_layers_ = false;  ///< Whether it builds colour glyphs from outlines: a COLR font.
  bool uses_bitmaps_ = false;
  bool snaps_to_pixels_ = false;  ///< Whether glyphs start and advance on whole pixels.
  bool imitates_bold_ = false;
  bool imitates_italic_ = false;
  int load_flags_ = 0;
  double scale_ = 1;        ///< From a bitmap face's own pixels to ours.
  Subpixels boldness_ = 0;  ///< What imitated bold adds to a glyph's width.
  std::unordered_map<unsigned, bool> has_ink_;
};

}  // namespace

std::shared_ptr<FreeTypeFace> FreeTypeFace::open(FaceSource source, const FontOptions& options) {
  return std::make_shared<HarfBuzzFace>(std::move(source), options);
}

}  // namespace calque::detail
