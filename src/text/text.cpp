#include <algorithm>
#include <cmath>

#include "core/fail.hpp"
#include "core/image_data.hpp"
#include "core/rects.hpp"
#include "text/lines.hpp"
#include "text/text_data.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr std::size_t max_text_bytes = 1 << 20;
/// Keeps every glyph within the reach of a sprite.
constexpr std::int64_t max_text_side = 1 << 22;

void require_sensible(std::string_view utf8, const TextOptions& options) {
  if (utf8.size() > max_text_bytes) {
    fail(ErrorCode::limit, "a text of {} bytes is over the limit of {}", utf8.size(),
         max_text_bytes);
  }
  if (options.wrap_width < 0) {
    fail(ErrorCode::invalid_argument, "a text's wrap width {} is negative", options.wrap_width);
  }
  if (!(options.line_spacing >= 0 && options.line_spacing <= 100)) {
    fail(ErrorCode::out_of_range, "a text's line spacing {} is not from 0 to 100",
         options.line_spacing);
  }
}

int checked_side(std::int64_t pixels) {
  if (std::abs(pixels) > max_text_side) {
    fail(ErrorCode::limit, "a text is over {} pixels wide or high", max_text_side);
  }
  return static_cast<int>(pixels);
}

int nearest_pixel(Fine length) {
  return checked_side(floor_div(length + fine_pixel / 2, fine_pixel));
}

/// Where something of this length starts, when the text's position is at its centre or its end.
int start_of(int length, bool center, bool end) {
  if (center) return -length / 2;
  return end ? -length : 0;
}

/// Turns shaped lines into ink, with every rim beneath every glyph.
class Pen {
 public:
  explicit Pen(const TextOptions& options)
      : options_(options),
        metrics_(data_of(options.font).metrics()),
        rim_(options.outline.a != 0 ? metrics_.stroke : 0) {}

  void write(const Line& line, int left, int baseline) {
    Fine x = left * fine_pixel;
    for (const ShapedGlyph& glyph : line.glyphs) {
      write_glyph(glyph, x + glyph.x, baseline + nearest_pixel(glyph.y));
      const int from = nearest_pixel(x);
      x += glyph.advance;
      const auto rule_at = [&](int y) {
        write_rule({from, y, nearest_pixel(x) - from, metrics_.stroke}, glyph.character);
      };
      if (options_.underline) rule_at(baseline + metrics_.underline);
      if (options_.strikeout) rule_at(baseline - (metrics_.ascent + metrics_.stroke) * 3 / 10);
    }
  }

  std::vector<Ink> finish() {
    rims_.insert(rims_.end(), fills_.begin(), fills_.end());
    return std::move(rims_);
  }

 private:
  void write_glyph(const ShapedGlyph& shaped, Fine x, int y) {
    const int phases = shaped.face->snaps() ? 1 : Face::phases;
    const std::int64_t steps = floor_div(x * phases + fine_pixel / 2, fine_pixel);
    const int left = checked_side(floor_div(steps, phases));
    const auto add = [&](std::vector<Ink>& to, int rim, Color color) {
      const Glyph glyph =
          shaped.face->glyph(shaped.index, static_cast<int>(steps - left * phases), rim);
      if (glyph.area.empty()) return;
      to.push_back({glyph.picture,
                    {left + glyph.area.x, y + glyph.area.y, glyph.area.width, glyph.area.height},
                    glyph.colored ? Color{255, 255, 255, color.a} : color,
                    static_cast<int>(shaped.character)});
    };
    if (rim_ > 0) add(rims_, rim_, options_.outline);
    add(fills_, 0, options_.color);
  }

  void write_rule(const Rect& rule, std::size_t character) {
    if (rule.empty()) return;
    static const Animation solid({{white_pixel()}});
    const Rect around{rule.x - rim_, rule.y - rim_, rule.width + 2 * rim_, rule.height + 2 * rim_};
    if (rim_ > 0) rims_.push_back({solid, around, options_.outline, static_cast<int>(character)});
    fills_.push_back({solid, rule, options_.color, static_cast<int>(character)});
  }

  const TextOptions& options_;
  FaceMetrics metrics_;
  int rim_;
  std::vector<Ink> rims_;
  std::vector<Ink> fills_;
};

SpriteLayer sprites_of(const std::vector<Ink>& all) {
  SpriteLayer sprites;
  for (const Ink& ink : all) {
    const SpriteId id =
        sprites.add_sprite({ink.area.x, ink.area.y, ink.area.width, ink.area.height});
    sprites.set_sprite_animation(id, ink.picture);
    sprites.set_sprite_tint(id, ink.color);
  }
  return sprites;
}

void stamp(const Ink& ink, GlyphBitmap& canvas) {
  const ImageData& picture = *data_of(ink.picture.poses().front().image);
  const Pixel tint = premultiply(ink.color);
  const Rect part = intersect(ink.area, canvas.area);
  for (int y = part.y; y < part.bottom(); ++y) {
    // A rule is one pixel, stretched.
    const Pixel* row = picture.row(std::min(y - ink.area.y, picture.size.height - 1));
    for (int x = part.x; x < part.right(); ++x) {
      const Pixel above = modulate(row[std::min(x - ink.area.x, picture.size.width - 1)], tint);
      canvas.at(x, y) = above + modulate(canvas.at(x, y), (255 - alpha_of(above)) * 0x01010101U);
    }
  }
}

}  // namespace

Text::Text(std::string_view utf8, const TextOptions& options) {
  require_sensible(utf8, options);
  const std::u32string characters = decode_utf8(utf8);
  const FaceMetrics metrics = data_of(options.font).metrics();
  const std::int64_t step = std::lround(metrics.line_height * options.line_spacing);

  const std::scoped_lock lock(faces_mutex());
  const std::vector<Line> lines = make_lines(characters, options);
  TextData& data = data_.edit();
  data.length = static_cast<int>(characters.size());
  data.line_count = static_cast<int>(lines.size());
  data.bounds.height = checked_side((data.line_count - 1) * step + metrics.line_height);
  data.bounds.y = start_of(data.bounds.height, options.vertical_align == VerticalAlign::center,
                           options.vertical_align == VerticalAlign::bottom);
  Pen pen(options);
  int baseline = data.bounds.y + metrics.ascent;
  for (const Line& line : lines) {
    const int width = checked_side(floor_div(line.width + fine_pixel - 1, fine_pixel));
    const int left =
        start_of(width, options.align == TextAlign::center, options.align == TextAlign::right);
    data.bounds.x = std::min(data.bounds.x, left);
    data.bounds.width = std::max(data.bounds.width, width);
    pen.write(line, left, baseline);
    baseline += static_cast<int>(step);
  }
  data.ink = pen.finish();
  data.sprites = sprites_of(data.ink);
}

Rect Text::bounds() const { return data_->bounds; }
int Text::line_count() const { return data_->line_count; }
int Text::length() const { return data_->length; }

Text Text::first(int count) const {
  Text part = *this;
  if (count >= length()) return part;
  TextData& data = part.data_.edit();
  std::erase_if(data.ink, [&](const Ink& ink) { return ink.character >= count; });
  data.sprites = sprites_of(data.ink);
  return part;
}

Image Text::to_image(const Rect& area) const {
  constexpr int reach = 1 << 30;
  if (area.width < 0 || area.height < 0 || std::max(area.width, area.height) > max_image_side ||
      std::max(area.x, area.y) > reach) {
    fail(ErrorCode::out_of_range, "the area ({}, {}, {}, {}) of a text cannot be an image", area.x,
         area.y, area.width, area.height);
  }
  GlyphBitmap canvas(area);
  for (const Ink& ink : data_->ink) stamp(ink, canvas);
  return Image::from_premultiplied(area.size(), std::move(canvas.pixels));
}

}  // namespace calque
