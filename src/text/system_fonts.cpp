#include "text/system_fonts.hpp"

#if CALQUE_WITH_FONTCONFIG

#include <fontconfig/fontconfig.h>

#include <calque/error.hpp>
#include <map>
#include <optional>

#include "text/freetype_face.hpp"

namespace calque::detail {

namespace {

/// Our own, since fontconfig never frees its default one and leak checkers then blame the game.
FcConfig* font_config() {
  static const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
  return config.get();
}

/// The fonts that match one request, the best first.
class RankedFonts {
 public:
  RankedFonts(const std::string& family, const FontOptions& options, bool colored)
      : options_(options), colored_(colored) {
    const int weight = wanted_weight(options);
    const Owned<FcPattern, FcPatternDestroy> wish(FcPatternCreate());
    FcPatternAddString(wish.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
    FcPatternAddDouble(wish.get(), FC_PIXEL_SIZE, options.size);
    FcPatternAddInteger(wish.get(), FC_WEIGHT,
                        weight != 0 ? FcWeightFromOpenType(weight) : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(wish.get(), FC_SLANT, options.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    if (colored) FcPatternAddBool(wish.get(), FC_COLOR, FcTrue);
    FcConfigSubstitute(font_config(), wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result = FcResultMatch;
    fonts_.reset(FcFontSort(font_config(), wish.get(), /*trim=*/FcTrue, nullptr, &result));
  }

  int size() const { return fonts_ ? fonts_->nfont : 0; }

  /// By fontconfig's records, without opening the font.
  bool may_draw(int rank, char32_t character) const {
    FcCharSet* characters = nullptr;
    FcPatternGetCharSet(fonts_->fonts[rank], FC_CHARSET, 0, &characters);
    if (FcCharSetHasChar(characters, character) == FcFalse) return false;
    FcBool colored = FcFalse;
    FcPatternGetBool(fonts_->fonts[rank], FC_COLOR, 0, &colored);
    return !colored_ || colored != FcFalse;
  }

  /// Null for a font that was removed or broken since fontconfig listed it.
  std::shared_ptr<Face> face_at(int rank) {
    const auto [entry, is_new] = opened_.try_emplace(rank);
    FcChar8* path = nullptr;
    if (is_new && FcPatternGetString(fonts_->fonts[rank], FC_FILE, 0, &path) == FcResultMatch) {
      FaceSource source{.name = reinterpret_cast<const char*>(path)};
      FcPatternGetInteger(fonts_->fonts[rank], FC_INDEX, 0, &source.index);
      try {
        entry->second = FreeTypeFace::open(std::move(source), options_);
      } catch (const Error&) {
        return nullptr;
      }
    }
    return entry->second;
  }

 private:
  FontOptions options_;
  bool colored_;
  Owned<FcFontSet, FcFontSetDestroy> fonts_;
  std::map<int, std::shared_ptr<Face>> opened_;  ///< By rank.
};

class FontconfigFonts final : public SystemFonts {
 public:
  FontconfigFonts(std::string_view family, const FontOptions& options)
      : family_(family), options_(options) {}

  std::shared_ptr<Face> closest() override {
    RankedFonts& fonts = ranked(false);
    for (int rank = 0; rank < fonts.size(); ++rank) {
      if (auto face = fonts.face_at(rank)) return face;
    }
    return nullptr;
  }

  Face* covering(std::u32string_view cluster, char32_t character, bool colored) override {
    RankedFonts& fonts = ranked(colored);
    for (int rank = 0; rank < fonts.size(); ++rank) {
      Face* face = fonts.may_draw(rank, character) ? fonts.face_at(rank).get() : nullptr;
      if (face != nullptr && face->covers(cluster)) return face;
    }
    return nullptr;
  }

 private:
  RankedFonts& ranked(bool colored) {
    std::optional<RankedFonts>& fonts = colored ? color_fonts_ : all_fonts_;
    if (!fonts) fonts.emplace(colored ? "emoji" : family_, options_, colored);
    return *fonts;
  }

  std::string family_;
  FontOptions options_;
  std::optional<RankedFonts> all_fonts_;
  std::optional<RankedFonts> color_fonts_;
};

}  // namespace

bool can_find_system_fonts() { return true; }

std::shared_ptr<SystemFonts> system_fonts(std::string_view family, const FontOptions& options) {
  return std::make_shared<FontconfigFonts>(family, options);
}

}  // namespace calque::detail

#else

namespace calque::detail {

bool can_find_system_fonts() { return false; }

std::shared_ptr<SystemFonts> system_fonts(std::string_view /*family*/,
                                          const FontOptions& /*options*/) {
  return nullptr;
}

}  // namespace calque::detail

#endif
