#include <algorithm>
#include <atomic>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/sprite_layer_data.hpp"
#include "platform/log.hpp"
#include "text/paint_area.hpp"
#include "text/text_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// Once in a run, since a game may draw such a text in every frame.
void warn_if_incomplete(const TextGlyphs& glyphs, const Rect& bounds) {
  static std::atomic<bool> warned_of_glyphs = false;
  static std::atomic<bool> warned_of_size = false;
  if (glyphs.left_some_blank() && !warned_of_glyphs.exchange(true)) {
    warn("a text's different glyphs are over the limit of {} pixels, so some are left blank",
         TextGlyphs::max_pixels);
  }
  if (std::max(bounds.width, bounds.height) == max_text_side && !warned_of_size.exchange(true)) {
    warn("a text is cut off at the limit of {} pixels each way", max_text_side);
  }
}

template <class Content>
void build_text(TextData& data, const Content& content, const TextOptions& options) {
  std::unique_lock lock(faces_mutex());
  const StyledText text(content, options);
  const TextLayout layout = lay_out(text, options);
  TextGlyphs glyphs;
  data.ink = make_ink(layout, text, glyphs);
  lock.unlock();

  data.bounds = layout.bounds;
  data.sprites = sprites_of(data.ink, data.bounds.bottom());
  data.boxes = std::make_shared<const CharacterBoxes>(layout, text);
  data.new_glyph_pixels = glyphs.new_pixels();
  data.can_be_recolored = !glyphs.used_foreground();
  warn_if_incomplete(glyphs, data.bounds);
}

/// `end` is one past the last index that is allowed.
std::size_t checked_character(int index, int length, int end) {
  if (index < 0 || index >= end) {
    fail(ErrorCode::out_of_range, "character {} is outside a text of {} characters", index, length);
  }
  return static_cast<std::size_t>(index);
}

}  // namespace

std::size_t TextData::memory() const {
  return sizeof(TextData) + sizeof(SpriteLayerData) + sizeof(SpritePage) + boxes->memory() +
         ink.size() * (sizeof(Ink) + sizeof(SpriteRecord) + sizeof(OwnPicture)) +
         new_glyph_pixels * sizeof(Pixel);
}

Text detail::text_of_spans(const std::vector<Text::Span>& spans, const TextOptions& options) {
  Text text;
  build_text(Access::data(text).edit(), spans, options);
  return text;
}

Text detail::recolored(Text text, const std::function<TextColors(int span)>& colors_of_span) {
  TextData& data = Access::data(text).edit();
  for (std::size_t i = 0; i < data.ink.size(); ++i) {
    Ink& ink = data.ink[i];
    ink.take_tint_from(colors_of_span(data.boxes->span(static_cast<std::size_t>(ink.character))));
    data.sprites.set_sprite_tint(i, ink.tint);
  }
  data.new_glyph_pixels = 0;
  return text;
}

Image detail::paint_text_area(std::string_view utf8, const TextOptions& options, const Rect& area,
                              const std::function<void(std::uint64_t pixels)>& spend) {
  const StyledText text(utf8, options);
  std::unique_lock lock(faces_mutex());
  TextLayout layout = lay_out(text, options);
  lock.unlock();
  const std::uint64_t pixels = keep_glyphs_near(layout, text, area);
  if (spend) spend(pixels);

  TextGlyphs glyphs;
  lock.lock();
  const std::vector<Ink> ink = make_ink(layout, text, glyphs);
  lock.unlock();
  warn_if_incomplete(glyphs, {});
  return image_of(ink, area);
}

Text::Text(std::string_view utf8, const TextOptions& options) {
  build_text(data_.edit(), utf8, options);
}

Rect Text::bounds() const { return data_->bounds; }
int Text::line_count() const { return static_cast<int>(data_->boxes->line_count()); }
int Text::length() const { return static_cast<int>(data_->boxes->length()); }

Rect Text::character_box(int index) const {
  return data_->boxes->box(checked_character(index, length(), length()));
}

std::optional<int> Text::character_at(Point point) const {
  const std::optional<std::size_t> index = data_->boxes->character_at(point);
  return index ? std::optional(static_cast<int>(*index)) : std::nullopt;
}

int Text::span_of(int index) const {
  return data_->boxes->span(checked_character(index, length(), length()));
}

Rect Text::caret(int index) const {
  return data_->boxes->caret(checked_character(index, length(), length() + 1));
}

int Text::caret_at(Point point) const { return static_cast<int>(data_->boxes->caret_at(point)); }

Text Text::first(int count) const {
  Text part = *this;
  if (count >= length()) return part;
  TextData& data = part.data_.edit();
  std::erase_if(data.ink, [&](const Ink& ink) { return ink.character >= count; });
  data.sprites = sprites_of(data.ink, data.bounds.bottom());
  return part;
}

Text Text::shifted(const std::vector<Point>& offsets) const {
  Text result = *this;
  TextData& data = result.data_.edit();
  for (Ink& ink : data.ink) {
    if (ink.character >= std::ssize(offsets)) continue;
    const Point by = offsets[static_cast<std::size_t>(ink.character)];
    if (by.length() > max_text_side) {
      fail(ErrorCode::out_of_range, "character {} is shifted by over {} pixels", ink.character,
           max_text_side);
    }
    ink.area = moved(ink.area, by.x.round(), by.y.round());
  }
  data.sprites = sprites_of(data.ink, data.bounds.bottom());
  return result;
}

Image Text::to_image(const Rect& area) const { return image_of(data_->ink, area); }

}  // namespace calque
