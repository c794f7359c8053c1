#include <calque/frame.hpp>
#include <mutex>
#include <string>

#include "core/access.hpp"
#include "core/image_data.hpp"
#include "text/adaptive_cache.hpp"
#include "text/cache_key.hpp"
#include "text/text_data.hpp"

namespace calque {

using namespace detail;

namespace {

/// What a text is made from. Texts with the same `layout` differ only in their tints.
struct TextKey {
  std::string layout;
  std::string colors;

  friend bool operator==(const TextKey&, const TextKey&) = default;

  struct Hash {
    std::size_t operator()(const TextKey& key) const {
      return std::hash<std::string>()(key.layout) ^ std::hash<std::string>()(key.colors);
    }
  };
};

void add_options_to_key(TextKey& key, const TextOptions& options) {
  data_of(options.font).identify(key.layout);
  add_to_key(key.layout, options.outline.a != 0, options.wrap_width, options.align,
             options.vertical_align, options.line_spacing, options.underline, options.strikeout);
  add_to_key(key.colors, options.color, options.outline);
}

void add_spans_to_key(TextKey& key, const std::vector<Text::Span>& spans,
                      const TextOptions& options) {
  std::optional<Color> last_letters;
  for (const Text::Span& span : spans) {
    const TextColors colors = colors_of(span, options);
    add_to_key(key.colors, colors);
    // A change of colour splits a ligature, so where it happens is part of the layout.
    const bool changes_color = last_letters && *last_letters != colors.letters;
    if (!span.text.empty()) last_letters = colors.letters;

    add_text_to_key(key.layout, span.text);
    add_to_key(key.layout, changes_color, colors.outline.a != 0, span.bold, span.italic,
               span.weight, span.underline, span.strikeout, span.font.has_value(),
               span.image.empty());
    if (span.font) data_of(*span.font).identify(key.layout);
    if (!span.image.empty()) {
      add_to_key(key.layout, data_of(span.image)->serial, span.source, span.image_size);
    }
  }
}

/// A text that is asked for again is the same snapshot, which renderers see as unchanged. One that
/// is asked for in new colours, as when it fades, keeps its layout and its glyphs.
class RecentTexts {
 public:
  /// `write_key` puts all that `make` depends on into an empty TextKey.
  template <class WriteKey, class Make, class ColorsOfSpan>
  Text get(WriteKey write_key, Make make, ColorsOfSpan colors_of_span) {
    std::unique_lock lock(mutex_);
    key_.layout.clear();
    key_.colors.clear();
    write_key(key_);
    if (const Text* text = texts_.find(key_)) return *text;
    if (const Text* in_other_colors = layouts_.find(key_.layout)) {
      const Text text = recolored(*in_other_colors, colors_of_span);
      texts_.insert(key_, text, memory_of(key_, text));
      return text;
    }

    const TextKey key = key_;
    lock.unlock();
    const Text text = make();
    lock.lock();
    const std::size_t memory = memory_of(key, text);
    texts_.insert(key, text, memory);
    if (Access::data(text)->can_be_recolored) layouts_.insert(key.layout, text, memory);
    return text;
  }

 private:
  // In bytes: for some 2,000 and some 60,000 short labels.
  static constexpr std::size_t min_capacity = 4 << 20;
  static constexpr std::size_t max_capacity = 128 << 20;

  static std::size_t memory_of(const TextKey& key, const Text& text) {
    return key.layout.size() + key.colors.size() + Access::data(text)->memory();
  }

  std::mutex mutex_;
  TextKey key_;  ///< Kept so that a hit allocates nothing.
  AdaptiveCache<TextKey, Text, TextKey::Hash> texts_{min_capacity, max_capacity};
  AdaptiveCache<std::string, Text> layouts_{min_capacity, max_capacity};
};

RecentTexts& recent_texts() {
  static RecentTexts texts;
  return texts;
}

}  // namespace

Text Text::from_spans(const std::vector<Span>& spans, const TextOptions& options) {
  const auto write_key = [&](TextKey& key) {
    key.layout += 'S';
    add_options_to_key(key, options);
    add_spans_to_key(key, spans, options);
  };
  return recent_texts().get(
      write_key, [&] { return text_of_spans(spans, options); },
      [&](int span) { return colors_of(spans[static_cast<std::size_t>(span)], options); });
}

void Frame::draw(const Text& text, Point position, const DrawOptions& options) {
  DrawOptions placed = options;
  placed.offset += position;
  draw(Access::data(text)->sprites, placed);
}

void Frame::draw_text(std::string_view utf8, Point position) { draw_text(utf8, position, {}); }

void Frame::draw_text(std::string_view utf8, Point position, const TextOptions& text_options,
                      const DrawOptions& options) {
  const auto write_key = [&](TextKey& key) {
    key.layout += 'T';
    add_options_to_key(key, text_options);
    key.layout += utf8;
  };
  const Text text = recent_texts().get(
      write_key, [&] { return Text(utf8, text_options); },
      [&](int /*span*/) { return colors_of(text_options); });
  draw(text, position, options);
}

}  // namespace calque
