#include "text/ink.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "core/image_data.hpp"

namespace calque::detail {

namespace {

/// Whether a sprite can be placed there.
bool within_text_sides(const Rect& area) {
  return std::abs(area.x) < max_text_side && std::abs(area.y) < max_text_side;
}

class Pen {
 public:
  explicit Pen(TextGlyphs& glyphs) : glyphs_(glyphs) {}

  /// `x` is where the glyph's advance starts.
  void write(const ShapedGlyph& glyph, const TextStyle& style, Subpixels x, int baseline) {
    const FaceMetrics& metrics = style.metrics();
    character_ = static_cast<int>(glyph.character);
    colors_ = style.colors;
    outline_ = colors_.outline.a != 0 ? metrics.stroke : 0;
    const int left = nearest_pixel(x);
    if (glyph.face != nullptr) {
      write_glyph(glyph, x + glyph.x, baseline + nearest_pixel(glyph.y));
    } else if (style.has_picture()) {
      const Size size = style.picture_size;
      add(style.picture, {left, baseline + style.picture_top(), size.width, size.height},
          Ink::Role::picture);
    }
    const auto rule_at = [&](int y) {
      write_rule({left, y, nearest_pixel(x + glyph.advance) - left, metrics.stroke});
    };
    if (style.underline) rule_at(baseline + metrics.underline);
    if (style.strikeout) rule_at(baseline - (metrics.ascent + metrics.stroke) * 3 / 10);
  }

  std::vector<Ink> finish() {
    if (outlines_.empty()) return std::move(fills_);
    outlines_.insert(outlines_.end(), fills_.begin(), fills_.end());
    return std::move(outlines_);
  }

 private:
  void add(const Animation& picture, const Rect& area, Ink::Role role) {
    if (area.empty() || !within_text_sides(area)) return;
    std::vector<Ink>& to = role == Ink::Role::outline ? outlines_ : fills_;
    to.push_back({picture, area, {}, role, character_});
    to.back().take_tint_from(colors_);
  }

  void write_glyph(const ShapedGlyph& shaped, Subpixels x, int y) {
    const int phases = shaped.face->metrics().phases;
    const std::int64_t steps = floor_div(x * phases + subpixels_per_pixel / 2, subpixels_per_pixel);
    const std::int64_t left = floor_div(steps, phases);
    if (std::abs(left) >= max_text_side) return;
    const auto phase = static_cast<int>(steps - left * phases);
    const auto add_glyph = [&](const Glyph& glyph, Ink::Role role) {
      add(glyph.picture, moved(glyph.area, static_cast<int>(left), y), role);
    };
    if (outline_ > 0) {
      add_glyph(glyphs_.outline(*shaped.face, shaped.index, phase, outline_), Ink::Role::outline);
    }
    const Glyph& fill = glyphs_.fill(*shaped.face, shaped.index, phase, colors_.letters);
    add_glyph(fill, fill.colored ? Ink::Role::color_glyph : Ink::Role::letter);
  }

  void write_rule(const Rect& rule) {
    if (rule.empty() || rule.width >= max_text_side) return;
    static const Animation solid({{white_pixel()}});
    if (outline_ > 0) {
      const Rect around{rule.x - outline_, rule.y - outline_, rule.width + 2 * outline_,
                        rule.height + 2 * outline_};
      add(solid, around, Ink::Role::outline);
    }
    add(solid, rule, Ink::Role::letter);
  }

  TextGlyphs& glyphs_;
  std::vector<Ink> outlines_;
  std::vector<Ink> fills_;

  // Of the glyph that is being written.
  int character_ = 0;
  TextColors colors_;
  int outline_ = 0;  ///< The thickness of its outline.
};

/// The source pixel under the centre of pixel `index` of `length`, as the renderers choose it.
int nearest_source(int index, int length, int source_length) {
  if (length == source_length) return index;
  return static_cast<int>((2 * std::int64_t{index} + 1) * source_length /
                          (2 * std::int64_t{length}));
}

void stamp(const Ink& ink, GlyphBitmap& canvas) {
  const Pose& pose = ink.picture.poses().front();
  const Rect& from = pose.source;
  const Rect& to = ink.area;
  const Pixel tint = premultiply(ink.tint);
  const Rect part = intersect(to, canvas.area);
  for (int y = part.y; y < part.bottom(); ++y) {
    const Pixel* row =
        data_of(pose.image)->row(from.y + nearest_source(y - to.y, to.height, from.height)) +
        from.x;
    for (int x = part.x; x < part.right(); ++x) {
      const Pixel above = row[nearest_source(x - to.x, to.width, from.width)];
      if (above != 0) canvas.at(x, y) = drawn_over(modulate(above, tint), canvas.at(x, y));
    }
  }
}

}  // namespace

void Ink::take_tint_from(const TextColors& colors) {
  switch (role) {
    case Role::letter:
      tint = colors.letters;
      break;
    case Role::color_glyph:
      tint = {255, 255, 255, colors.letters.a};
      break;
    case Role::outline:
      tint = colors.outline;
      break;
    case Role::picture:
      tint = colors.picture;
      break;
  }
}

std::vector<Ink> make_ink(const TextLayout& layout, const StyledText& text, TextGlyphs& glyphs) {
  Pen pen(glyphs);
  for (const TextLine& line : layout.lines) {
    if (line.box.height == 0) continue;
    Subpixels x = line.box.x * subpixels_per_pixel;
    for (const ShapedGlyph& glyph : line.glyphs) {
      pen.write(glyph, text.style_at(glyph.character), x, line.baseline);
      x += glyph.advance;
    }
  }
  return pen.finish();
}

std::uint64_t keep_glyphs_near(TextLayout& layout, const StyledText& text, const Rect& area) {
  std::uint64_t pixels = 0;
  for (TextLine& line : layout.lines) {
    Subpixels x = line.box.x * subpixels_per_pixel;
    for (ShapedGlyph& glyph : line.glyphs) {
      const int left = nearest_pixel(x + glyph.x);
      x += glyph.advance;
      if (glyph.face == nullptr) continue;
      const FaceMetrics& metrics = glyph.face->metrics();
      const int margin = text.style_at(glyph.character).metrics().stroke + 1;
      const Rect box = moved(metrics.ink_box, left, line.baseline + nearest_pixel(glyph.y));
      const Rect with_outline{box.x - margin, box.y - margin, box.width + 2 * margin,
                              box.height + 2 * margin};
      if (intersect(with_outline, area).empty()) {
        glyph.face = nullptr;  // which leaves its advance and its underline
      } else {
        const auto side = static_cast<std::uint64_t>(metrics.line_height);
        pixels += side * side;
      }
    }
  }
  return pixels;
}

SpriteLayer sprites_of(const std::vector<Ink>& ink, int sort_y) {
  SpriteLayer sprites;
  sprites.set_sprite_count(static_cast<int>(ink.size()));
  for (std::size_t i = 0; i < ink.size(); ++i) {
    sprites.set_sprite_location(i, ink[i].area.to_box());
    sprites.set_sprite_animation(i, ink[i].picture);
    sprites.set_sprite_tint(i, ink[i].tint);
    sprites.set_sprite_sort_offset(i, sort_y - ink[i].area.bottom());
  }
  return sprites;
}

Image image_of(const std::vector<Ink>& ink, const Rect& area) {
  constexpr int max_position = 1 << 30;
  if (area.width < 0 || area.height < 0 || std::max(area.width, area.height) > max_image_side ||
      std::max(area.x, area.y) > max_position) {
    fail(ErrorCode::out_of_range, "the area ({}, {}, {}, {}) of a text cannot be an image", area.x,
         area.y, area.width, area.height);
  }
  GlyphBitmap canvas(area);
  for (const Ink& piece : ink) stamp(piece, canvas);
  return Image::from_premultiplied(area.size(), std::move(canvas.pixels));
}

}  // namespace calque::detail
