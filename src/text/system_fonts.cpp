#include "text/system_fonts.hpp"

#include <calque/error.hpp>

namespace calque::detail {

namespace {

/// Our own, since fontconfig never frees its default one and leak checkers then blame the game.
FcConfig* font_config() {
  static const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
  return config.get();
}

}  // namespace

SystemFonts::SystemFonts(std::string family, const FontOptions& options)
    : family_(std::move(family)), options_(options) {}

void SystemFonts::sort() {
  const Owned<FcPattern, FcPatternDestroy> wish(FcPatternCreate());
  FcPatternAddString(wish.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family_.c_str()));
  FcPatternAddDouble(wish.get(), FC_PIXEL_SIZE, options_.size);
  FcPatternAddInteger(wish.get(), FC_WEIGHT, options_.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  FcPatternAddInteger(wish.get(), FC_SLANT, options_.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
  FcConfigSubstitute(font_config(), wish.get(), FcMatchPattern);
  FcDefaultSubstitute(wish.get());
  FcResult result = FcResultMatch;
  sorted_.reset(FcFontSort(font_config(), wish.get(), /*trim=*/FcTrue, nullptr, &result));
  if (!sorted_) sorted_.reset(FcFontSetCreate());
}

std::shared_ptr<Face> SystemFonts::face_at(int rank) {
  const auto [entry, is_new] = opened_.try_emplace(rank);
  FcChar8* path = nullptr;
  if (is_new && FcPatternGetString(sorted_->fonts[rank], FC_FILE, 0, &path) == FcResultMatch) {
    FaceSource source{.path = reinterpret_cast<const char*>(path)};
    FcPatternGetInteger(sorted_->fonts[rank], FC_INDEX, 0, &source.index);
    try {
      entry->second = std::make_shared<Face>(std::move(source), options_);
    } catch (const Error&) {
      return nullptr;  // Removed or broken since fontconfig listed it: the next one will do.
    }
  }
  return entry->second;
}

std::shared_ptr<Face> SystemFonts::closest(std::optional<char32_t> character) {
  if (!sorted_) sort();
  for (int rank = 0; rank < sorted_->nfont; ++rank) {
    FcCharSet* characters = nullptr;
    FcPatternGetCharSet(sorted_->fonts[rank], FC_CHARSET, 0, &characters);
    if (character && FcCharSetHasChar(characters, *character) == FcFalse) continue;
    if (auto face = face_at(rank)) return face;
  }
  return nullptr;
}

}  // namespace calque::detail
