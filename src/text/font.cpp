#include <algorithm>
#include <atomic>
#include <optional>

#include "core/access.hpp"
#include "core/fail.hpp"
#include "core/parse.hpp"
#include "platform/log.hpp"
#include "text/adaptive_cache.hpp"
#include "text/cache_key.hpp"
#include "text/font_data.hpp"
#include "text/pixel_font.hpp"
#include "text/system_fonts.hpp"
#include "text/unicode.hpp"

namespace calque {

using namespace detail;

namespace {

constexpr double max_font_size = 1024;
constexpr int max_font_weight = 1000;
/// A font keeps this many of its bold, italic and weighted forms open.
constexpr std::size_t max_kept_forms = 64;

/// A bitmap font's letters are large for its size, so those of other fonts get its whole line.
std::shared_ptr<SystemFonts> fallback_for(const Face& bitmap_face, FontOptions options) {
  options.size = std::min<double>(bitmap_face.metrics().line_height, max_font_size);
  return system_fonts("sans-serif", options);
}

Font built_in_font(const FontOptions& options) {
  static const auto pixels = std::make_shared<const BitmapFont>(make_pixel_font());
  return make_bitmap_font(pixels, options);
}

/// The built-in font where there is no family. Recent answers are kept, since every text object of
/// a map asks, as does a game that names its font where it draws.
Font shared_font(const std::optional<std::string>& family, const FontOptions& options) {
  require_valid(options);
  std::string key;
  add_to_key(key, options.size, options.bold, options.italic, options.crisp, options.kerning,
             options.system_fallback, options.weight, family.has_value());
  key += family.value_or("");

  static std::mutex mutex;
  static AdaptiveCache<std::string, Font> recent(64, 1024);
  const std::scoped_lock lock(mutex);
  if (const Font* font = recent.find(key)) return *font;

  const auto system = family ? system_fonts(*family, options) : nullptr;
  const auto face = system ? system->closest() : nullptr;
  const auto remake = [family](const FontOptions& other) { return shared_font(family, other); };
  const Font font = face ? make_font(face, system, options, remake) : built_in_font(options);
  recent.insert(key, font, 1);
  return font;
}

/// Whether a cluster asks for colour (true) or for its plain form (false), if for either.
std::optional<bool> asks_for_color(std::u32string_view cluster) {
  if (cluster.size() == 1) return {};
  if (cluster[1] == text_selector) return false;
  // A skin tone and a joined sequence need no selector, and only emoji fonts have them.
  const bool sequence = traits_of(cluster[0]).pictograph() &&
                        (cluster[1] == zero_width_joiner || traits_of(cluster[1]).emoji());
  return cluster[1] == emoji_selector || sequence ? std::optional(true) : std::nullopt;
}

template <class Suits>
Face* first_own_face(const FontData& font, Suits suits) {
  const auto found = std::ranges::find_if(font.faces, [&](auto& face) { return suits(*face); });
  return found != font.faces.end() ? found->get() : nullptr;
}

/// The machine's fonts stay open for as long as the font that asked for them.
Face* system_face(const FontData& font, std::u32string_view cluster, bool colored) {
  if (!font.system) return nullptr;
  // The last character that shows is the one that fewest fonts have.
  const auto rarest = std::find_if(cluster.rbegin(), cluster.rend() - 1,
                                   [](char32_t c) { return !traits_of(c).invisible(); });
  return font.system->covering(cluster, *rarest, colored);
}

Face* face_covering(const FontData& font, std::u32string_view cluster, std::optional<bool> color) {
  if (color) {
    Face* face = first_own_face(font, [&](Face& own) {
      return own.has_colors(cluster[0]) == *color && own.covers(cluster);
    });
    if (face == nullptr && *color) face = system_face(font, cluster, true);
    if (face != nullptr) return face;
  }
  Face* face = first_own_face(font, [&](Face& own) { return own.covers(cluster); });
  if (face == nullptr && !color && traits_of(cluster[0]).emoji()) {
    face = system_face(font, cluster, true);
  }
  return face != nullptr ? face : system_face(font, cluster, false);
}

}  // namespace

std::mutex& detail::faces_mutex() {
  static std::mutex mutex;
  return mutex;
}

const FontData& detail::data_of(const Font& font) {
  if (Access::data(font)) return *Access::data(font);
  static const Font built_in = built_in_font({});
  return *Access::data(built_in);
}

void detail::require_valid(const FontOptions& options) {
  if (!(options.size >= 1 && options.size <= max_font_size)) {
    fail(ErrorCode::out_of_range, "a font's size {} is not from 1 to {}", options.size,
         max_font_size);
  }
  if (options.weight < 0 || options.weight > max_font_weight) {
    fail(ErrorCode::out_of_range, "a font's weight {} is not from 0 to {}", options.weight,
         max_font_weight);
  }
}

Font detail::make_font(std::shared_ptr<Face> face, std::shared_ptr<SystemFonts> system,
                       const FontOptions& options, RemakeFont remake) {
  Font font;
  FontData& data = Access::data(font).edit();
  data.faces = {std::move(face)};
  if (options.system_fallback) data.system = std::move(system);
  data.options = options;
  data.remake = std::move(remake);
  return font;
}

Font detail::make_bitmap_font(const std::shared_ptr<const BitmapFont>& font,
                              const FontOptions& options) {
  FontOptions sized = options;
  if (options.size == FontOptions().size) sized.size = font->size;
  const std::shared_ptr<Face> face = make_bitmap_face(font, sized);
  return make_font(face, fallback_for(*face, options), options,
                   [font](const FontOptions& other) { return make_bitmap_font(font, other); });
}

Font detail::emphasized(const Font& font, const Emphasis& emphasis) {
  if (emphasis == Emphasis()) return font;
  const FontData& data = data_of(font);
  if (!data.parts.empty()) {
    Font whole = emphasized(data.parts.front(), emphasis);
    for (const Font& part : std::span(data.parts).subspan(1)) {
      whole = whole.with_fallback(emphasized(part, emphasis));
    }
    return whole;
  }
  FontOptions options = data.options;
  if (emphasis.weight != 0) {
    options.weight = emphasis.weight;
    options.bold = false;
  }
  options.bold |= emphasis.bold;
  options.italic |= emphasis.italic;
  if (wanted_weight(options) == wanted_weight(data.options) &&
      options.italic == data.options.italic) {
    return font;
  }

  auto& forms = data.emphasized;
  const auto found = std::ranges::find(forms, emphasis, &std::pair<Emphasis, Font>::first);
  if (found != forms.end()) {
    std::rotate(found, found + 1, forms.end());
  } else {
    require_valid(options);
    forms.emplace_back(emphasis, data.remake(options));
    if (forms.size() > max_kept_forms) forms.erase(forms.begin());
  }
  return forms.back().second;
}

Face& FontData::face_for(std::u32string_view cluster) const {
  const std::optional<bool> color = asks_for_color(cluster);
  Face* face = face_covering(*this, cluster, color);
  // Failing the whole cluster, its base alone: an accent may well be one that no font draws.
  if (face == nullptr && cluster.size() > 1) {
    face = face_covering(*this, cluster.substr(0, 1), color);
  }
  return face != nullptr ? *face : *faces.front();
}

void FontData::identify(std::string& key) const {
  // The machine's fonts follow from the first face.
  add_to_key(key, faces.size());
  for (const auto& face : faces) add_to_key(key, face->serial());
}

Font::Font(const FontOptions& options) : Font(shared_font(std::nullopt, options)) {}

Font Font::with_fallback(const Font& other) const {
  Font font;
  FontData& data = font.data_.edit();
  for (const Font* part : {this, &other}) {
    const FontData& from = data_of(*part);
    data.faces.insert(data.faces.end(), from.faces.begin(), from.faces.end());
    data.parts.insert(data.parts.end(), from.parts.begin(), from.parts.end());
    if (from.parts.empty()) data.parts.push_back(*part);
  }
  data.system = data_of(*this).system;
  return font;
}

int Font::ascent() const { return data_of(*this).metrics().ascent; }
int Font::line_height() const { return data_of(*this).metrics().line_height; }

Font find_font(std::string_view family, const FontOptions& options) {
  static std::atomic<bool> warned = false;
  if (!can_find_system_fonts() && !warned.exchange(true)) {
    warn(
        "the built-in font stands in for {} and every other font that is asked for by name, as "
        "Calque was built with CALQUE_FONTCONFIG off. Ship a font file and use load_font",
        quote(family));
  }
  return shared_font(std::string(family), options);
}

}  // namespace calque
