#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "text/bitmap_face.hpp"

namespace calque::detail {

class SystemFonts;

/// Fonts are shared between threads, but faces and caches change as they are used: whoever lays
/// text out holds this meanwhile. Nothing may be logged under it, as the log hook may make a Text.
std::mutex& faces_mutex();

/// What a span changes about its font.
struct Emphasis {
  bool bold = false;
  bool italic = false;
  int weight = 0;

  friend bool operator==(const Emphasis&, const Emphasis&) = default;
};

/// Makes a font again with other options, for an `Emphasis`.
using RemakeFont = std::function<Font(const FontOptions&)>;

struct FontData : Counted {
  std::vector<std::shared_ptr<Face>> faces;  ///< The font's own, then its fallbacks.
  std::shared_ptr<SystemFonts> system;       ///< The last resort. May be null.

  // A font is either made from options, or put together from others by `with_fallback`.
  FontOptions options;
  RemakeFont remake;
  std::vector<Font> parts;
  /// The forms that spans have asked for, the most recently used last.
  mutable std::vector<std::pair<Emphasis, Font>> emphasized;

  const FaceMetrics& metrics() const { return faces.front()->metrics(); }
  /// The face for a character with the accents or emoji parts that follow it.
  Face& face_for(std::u32string_view cluster) const;
  /// Appends what tells this font from any that draws differently.
  void identify(std::string& key) const;
};

const FontData& data_of(const Font& font);

/// Throws unless the options are within their ranges.
void require_valid(const FontOptions& options);

Font make_font(std::shared_ptr<Face> face, std::shared_ptr<SystemFonts> system,
               const FontOptions& options, RemakeFont remake);
/// At the size in `options`, or at its own if that is the default.
Font make_bitmap_font(const std::shared_ptr<const BitmapFont>& font, const FontOptions& options);

/// That form of a font. The caller holds `faces_mutex()`.
Font emphasized(const Font& font, const Emphasis& emphasis);

}  // namespace calque::detail
