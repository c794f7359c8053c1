#include <algorithm>
#include <calque/bitmap_font.hpp>
#include <random>

#include "core/access.hpp"
#include "text/helpers.hpp"
#include "text/paint_area.hpp"
#include "text/text_data.hpp"

namespace calque::test {
namespace {

std::size_t pieces_of_ink(const Text& text) { return detail::Access::data(text)->ink.size(); }

TEST(AnyString, EveryCodePointWraps) {
  // Surrogates too, which are not valid UTF-8. The shuffle gives each one strange neighbours.
  std::vector<char32_t> all(0x110000);
  for (char32_t i = 0; i < all.size(); ++i) all[i] = i;
  std::mt19937 random(3);
  std::shuffle(all.begin(), all.end(), random);

  const TextOptions options{.font = Font({.system_fallback = false}), .wrap_width = 90};
  constexpr std::size_t batch = 0x1000;
  for (std::size_t first = 0; first < all.size(); first += batch) {
    std::string utf8;
    for (std::size_t i = first; i < first + batch; ++i) {
      utf8 += utf8_of(all[i]) + (i % 16 == 0 ? " " : "");
    }
    const Text text(utf8, options);
    ASSERT_LE(text.bounds().width, options.wrap_width) << "batch " << first / batch;
    ASSERT_GT(text.line_count(), 100);
  }
}

TEST(AnyString, CharactersWithRulesOfTheirOwnWrapInAnyOrderAndFont) {
  constexpr std::u32string_view special =
      U"a1 -(),\t\r\n\u00A0\u00AD\u0301\u05D0\u0628\u0661\u0915\u094D\u0E01\u0E33\u1100\u1161\u200B"
      U"\u200D\u2028\u202A\u202C\u202E\u2060\u2066\u2068\u2069\u20E3\u2665\u3002\u30A2\uFE0E\uFE0F"
      U"\uFEFF\uFFFC\uFFFF\U0001F1EB\U0001F3FD\U0001F468\U000E0067\U0010FFFF";
  const Font fonts[] = {Font(), test_font("paints"), find_font("DejaVu Sans")};
  std::mt19937 random(5);
  for (int round = 0; round < 3000; ++round) {
    std::string utf8;
    const int length = static_cast<int>(random() % 12);
    for (int i = 0; i < length; ++i) utf8 += utf8_of(special[random() % special.size()]);
    const Text text(utf8, {.font = fonts[round % 3], .wrap_width = 1 + round % 40});
    ASSERT_EQ(text.length(), length);
    const Rect end = text.caret(length);
    ASSERT_EQ(end.bottom(), text.bounds().bottom()) << utf8;
  }
}

TEST(AnyString, FlagsAndEmojiSequencesWrapWhole) {
  const TextOptions narrow{.font = Font({.system_fallback = false}), .wrap_width = 1};
  EXPECT_EQ(Text("🇫🇷🇯🇵🇧🇷", narrow).line_count(), 3);
  EXPECT_EQ(Text("👩\u200D🚀👍🏽", narrow).line_count(), 2);
  EXPECT_EQ(Text("Hello from 🇫🇷 to you", {.font = narrow.font, .wrap_width = 64}).line_count(), 2);
}

TEST(AnyString, EndlessAccentsAreLeftOutAndTheRestStillShows) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  const TextOptions options{.font = find_font("DejaVu Sans"), .wrap_width = 100};
  const Text text("q" + repeated("\u0301", 160000) + " z", options);
  EXPECT_EQ(text.length(), 160003);
  EXPECT_EQ(text.bounds(), Text("q z", options).bounds());
  EXPECT_EQ(pieces_of_ink(text), 33U);
}

TEST(AnyString, ALongArabicWordStillJoinsWhereItIsShapedInPieces) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  const TextOptions options{.font = find_font("DejaVu Sans", {.size = 20, .crisp = true})};
  const auto width = [&](int letters) {
    return Text(repeated("ب", letters), options).bounds().width;
  };
  EXPECT_EQ(width(2002) - width(2), 2000 * (width(3) - width(2)));
}

TEST(AnyString, ATextBeyondTheRangeOfSpritesIsCutOffWithAWarning) {
  Warnings warnings;
  const TextOptions options{.font = Font({.size = 1000})};
  for (const char* piece : {"W", "W\n"}) {
    const Text text(repeated(piece, 6000), options);
    EXPECT_EQ(std::max(text.bounds().width, text.bounds().height), 1 << 22);
    EXPECT_EQ(text.to_image({0, 300, 1, 1}).pixel(0, 0), white);
  }
  EXPECT_NE(warnings.text.find("cut off"), std::string::npos);
}

TEST(AnyString, HugeGlyphsStopAtALimitWithAWarning) {
  // Each cell is enlarged to 1024 x 1024 pixels, so 64 of them reach the limit.
  const Font font = grid_font(plain({70, 1}, white), {.cell = {1, 1}}, {.size = 1024});
  std::string utf8;
  for (char c = '!'; c < ' ' + 70; ++c) utf8 += c;
  Warnings warnings;
  const Text text(utf8, {.font = font});
  EXPECT_EQ(pieces_of_ink(text), 64U);
  EXPECT_EQ(text.bounds().width, 69 * 1024);
  EXPECT_NE(warnings.text.find("left blank"), std::string::npos);
}

TEST(AnyString, PaintingAnAreaCostsOnlyTheGlyphsNearIt) {
  const std::string utf8 = repeated("Façade, jolly سلام ", 300);
  for (const Font& font : {Font(), find_font("DejaVu Serif", {.size = 14, .italic = true})}) {
    const TextOptions options{.font = font, .outline = blue, .wrap_width = 400, .underline = true};
    const Rect area{101, 53, 37, 21};
    std::uint64_t spent = 0;
    const Image part = detail::paint_text_area(utf8, options, area, [&](auto n) { spent += n; });
    EXPECT_TRUE(same_picture(part, Text(utf8, options).to_image(area)));
    EXPECT_GT(spent, 0U);
    EXPECT_LT(spent, static_cast<std::uint64_t>(200 * font.line_height() * font.line_height()));
  }
}

}  // namespace
}  // namespace calque::test
