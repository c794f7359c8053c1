#include <bit>
#include <calque/frame.hpp>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>

#include "core/access.hpp"
#include "text/font_data.hpp"
#include "text/text_data.hpp"

namespace calque {

using namespace detail;

namespace {

std::uint32_t packed(Color c) {
  return std::uint32_t{c.r} << 24 | std::uint32_t{c.g} << 16 | std::uint32_t{c.b} << 8 | c.a;
}

auto key_of(std::string_view utf8, const TextOptions& options) {
  return std::tuple(std::string(utf8), reinterpret_cast<std::uintptr_t>(&data_of(options.font)),
                    packed(options.color), packed(options.outline), options.wrap_width,
                    options.align, options.vertical_align,
                    std::bit_cast<std::uint64_t>(options.line_spacing), options.underline,
                    options.strikeout);
}

/// Two generations: what is used moves to the young one, and when that is full the old one goes.
/// A text that is drawn again is then the same snapshot, which renderers see as unchanged.
class RecentTexts {
 public:
  Text get(std::string_view utf8, const TextOptions& options) {
    if (utf8.size() > max_bytes) return Text(utf8, options);
    Key key = key_of(utf8, options);
    const std::scoped_lock lock(mutex_);
    if (const auto found = young_.find(key); found != young_.end()) return found->second.text;

    const auto found = old_.find(key);
    const Text text = found != old_.end() ? found->second.text : Text(utf8, options);
    if (young_.size() >= generation_size) old_ = std::exchange(young_, {});
    young_.emplace(std::move(key), Entry{text, options.font});
    return text;
  }

 private:
  static constexpr std::size_t generation_size = 256;
  static constexpr std::size_t max_bytes = 2048;

  using Key = decltype(key_of({}, {}));
  struct Entry {
    Text text;
    Font font;  ///< Keeps the address in the key from being used again.
  };

  std::mutex mutex_;
  std::map<Key, Entry> young_;
  std::map<Key, Entry> old_;
};

}  // namespace

void Frame::draw(const Text& text, Point position, const DrawOptions& options) {
  DrawOptions placed = options;
  placed.offset += position;
  draw(Access::data(text)->sprites, placed);
}

void Frame::draw_text(std::string_view utf8, Point position) { draw_text(utf8, position, {}); }

void Frame::draw_text(std::string_view utf8, Point position, const TextOptions& text_options,
                      const DrawOptions& options) {
  static RecentTexts recent;
  draw(recent.get(utf8, text_options), position, options);
}

}  // namespace calque
