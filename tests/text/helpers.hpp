#pragma once

#include <calque/log.hpp>
#include <calque/text.hpp>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/pictures.hpp"
#include "text/system_fonts.hpp"

/// Opens a test that needs DejaVu or IPAGothic from the machine.
#define SKIP_WITHOUT_SYSTEM_FONTS() \
  if (!detail::can_find_system_fonts()) GTEST_SKIP() << "built without fontconfig"

namespace calque::test {

inline testing::AssertionResult look_alike(const Text& a, const Text& b) {
  const Rect area{-100, -50, 300, 150};
  return same_picture(a.to_image(area), b.to_image(area));
}

inline Image picture_of(const Text& text) { return text.to_image(text.bounds()); }

inline Image picture_in(const Font& font, std::string_view utf8) {
  return picture_of(Text(utf8, {.font = font}));
}

/// One of the files in fonts/, at size 40.
inline Font test_font(const std::string& name, FontOptions options = {}) {
  options.size = 40;
  options.system_fallback = false;
  return load_font(TEST_FONTS + name + ".ttf", options);
}

inline std::vector<std::uint8_t> bytes_of(std::string_view text) {
  return {text.begin(), text.end()};
}

inline std::string repeated(std::string_view piece, int count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

inline std::string utf8_of(char32_t c) {
  const int following = (c >= 0x80 ? 1 : 0) + (c >= 0x800 ? 1 : 0) + (c >= 0x10000 ? 1 : 0);
  constexpr char32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
  std::string text(1, static_cast<char>(lead[following] | c >> 6 * following));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (c >> 6 * i & 0x3F));
  return text;
}

/// Collects the warnings for as long as it lives.
struct Warnings {
  std::string text;
  LogHook before = set_log_hook([this](std::string_view line) { text += line; });

  ~Warnings() { set_log_hook(before); }
};

}  // namespace calque::test
