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

void add_options_to_key(std::string& key, const TextOptions& options) {
  data_of(options.font).identify(key);
  add_to_key(key, options.color, options.outline, options.wrap_width, options.align,
             options.vertical_align, options.line_spacing, options.underline, options.strikeout);
}

void add_span_to_key(std::string& key, const Text::Span& span) {
  add_text_to_key(key, span.text);
  add_to_key(key, span.color.has_value(), span.color.value_or(Color{}), span.outline.has_value(),
             span.outline.value_or(Color{}), span.bold, span.italic, span.underline, span.strikeout,
             span.font.has_value(), span.image.empty());
  if (span.font) data_of(*span.font).identify(key);
  if (!span.image.empty()) {
    add_to_key(key, data_of(span.image)->serial, span.source, span.image_size);
  }
}

/// A text that is asked for again is the same snapshot, which renderers see as unchanged.
class RecentTexts {
 public:
  /// `write_key` appends all that `make` depends on to a string.
  template <class WriteKey, class Make>
  Text get(WriteKey write_key, Make make) {
    std::unique_lock lock(mutex_);
    key_.clear();
    write_key(key_);
    if (const Text* text = cache_.find(key_)) return *text;

    const std::string key = key_;
    lock.unlock();
    const Text text = make();
    lock.lock();
    cache_.insert(key, text, key.size() + Access::data(text)->memory());
    return text;
  }

 private:
  // In bytes: for some 800 and some 17,000 short labels.
  static constexpr std::size_t min_capacity = 12 << 20;
  static constexpr std::size_t max_capacity = 256 << 20;

  std::mutex mutex_;
  std::string key_;  ///< Kept so that a hit allocates nothing.
  AdaptiveCache<std::string, Text> cache_{min_capacity, max_capacity};
};

RecentTexts& recent_texts() {
  static RecentTexts texts;
  return texts;
}

}  // namespace

Text Text::from_spans(const std::vector<Span>& spans, const TextOptions& options) {
  const auto write_key = [&](std::string& key) {
    key += 'S';
    add_options_to_key(key, options);
    for (const Span& span : spans) add_span_to_key(key, span);
  };
  return recent_texts().get(write_key, [&] { return text_of_spans(spans, options); });
}

void Frame::draw(const Text& text, Point position, const DrawOptions& options) {
  DrawOptions placed = options;
  placed.offset += position;
  draw(Access::data(text)->sprites, placed);
}

void Frame::draw_text(std::string_view utf8, Point position) { draw_text(utf8, position, {}); }

void Frame::draw_text(std::string_view utf8, Point position, const TextOptions& text_options,
                      const DrawOptions& options) {
  const auto write_key = [&](std::string& key) {
    key += 'T';
    add_options_to_key(key, text_options);
    key += utf8;
  };
  draw(recent_texts().get(write_key, [&] { return Text(utf8, text_options); }), position, options);
}

}  // namespace calque
