#include <algorithm>
#include <random>

#include "platform/files.hpp"
#include "text/helpers.hpp"

namespace calque::test {
namespace {

/// With the pen at (0, 40), so that the fonts' square is {0, 20, 20, 20}.
Image letter(const Font& font, std::string_view utf8, Color color = white) {
  return Text(utf8, {.font = font, .color = color}).to_image({0, font.ascent() - 40, 40, 40});
}

Image only(const Rect& area, Color color) {
  return paint({40, 40}, [&](int x, int y) { return area.contains({x, y}) ? color : transparent; });
}

constexpr Rect square{0, 20, 20, 20};

TEST(ColorFont, LayersKeepTheirColoursSmoothOrCrisp) {
  for (const char* name : {"colr0", "colr1"}) {
    for (const bool crisp : {false, true}) {
      EXPECT_TRUE(
          same_picture(letter(test_font(name, {.crisp = crisp}), "A", green), only(square, red)))
          << name;
    }
  }
}

TEST(ColorFont, CrispLayersHaveNoSoftEdgesEvenInItalics) {
  const Image picture = letter(test_font("colr0", {.italic = true, .crisp = true}), "A");
  EXPECT_EQ(count_pixels(picture, red), 400);
  EXPECT_EQ(count_pixels(picture, transparent), 1200);
  EXPECT_EQ(picture.pixel(22, 20), red);
}

TEST(ColorFont, TheForegroundLayerTakesTheTextsColourAndAllOfItFades) {
  const Font font = test_font("paints");
  for (const char* utf8 : {"f", "F"}) {
    for (const Color color : {green, white, blue}) {
      EXPECT_EQ(count_pixels(letter(font, utf8, color), color), 80) << utf8;
      EXPECT_EQ(count_pixels(letter(font, utf8, color), red), 320) << utf8;
    }
    const Image faded = letter(font, utf8, {0, 255, 0, 128});
    EXPECT_EQ(faded.pixel(5, 25), (Color{255, 0, 0, 128}));
    EXPECT_EQ(faded.pixel(5, 38), (Color{0, 255, 0, 128}));
  }
}

TEST(ColorFont, GradientsRunFromRedToBlue) {
  const Font font = test_font("paints");
  const auto blueness = [&](const char* utf8, int x, int y) {
    const Color color = letter(font, utf8).pixel(x, y);
    EXPECT_NEAR(color.r + color.b, 255, 1);
    return color.b / 255.0;
  };
  EXPECT_NEAR(blueness("L", 4, 30), 4.5 / 20, 0.01);
  EXPECT_NEAR(blueness("M", 17, 30), 2.5 / 10, 0.01) << "reflected";
  EXPECT_NEAR(blueness("R", 15, 30), 5.52 / 10, 0.01);
  EXPECT_NEAR(blueness("R", 0, 20), 1, 0.01) << "padded";
  EXPECT_NEAR(blueness("S", 15, 24), 0.25, 0.01);
}

TEST(ColorFont, TransformsMoveALayerAndModesCombineTwo) {
  const Font font = test_font("paints");
  EXPECT_TRUE(same_picture(letter(font, "T"), only({4, 26, 20, 4}, red)));
  EXPECT_TRUE(same_picture(letter(font, "U"), only({16, 20, 4, 20}, red)));
  EXPECT_TRUE(same_picture(letter(font, "V"), only({0, 34, 10, 6}, red)));
  EXPECT_TRUE(same_picture(letter(font, "W"), only({4, 20, 4, 20}, red)));
  EXPECT_TRUE(same_picture(letter(font, "X"), only({0, 20, 20, 16}, red)));
  EXPECT_TRUE(same_picture(letter(font, "Y"), only({}, red))) << "it contains itself";
}

TEST(ColorFont, ADamagedTableSpoilsOnlyItsGlyphs) {
  const std::vector<std::uint8_t> sound = detail::read_file(TEST_FONTS "paints.ttf");
  const auto entry = std::ranges::search(sound, bytes_of("COLR")).end();
  const auto field = [&](int at) {
    return static_cast<std::size_t>(entry[at] << 8 | entry[at + 1]);
  };
  const std::size_t start = field(6);
  const std::size_t length = field(10);
  const Rect bounds = Text("fFLRSUWX", {.font = load_font(sound, {.size = 4})}).bounds();
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::uint8_t> bytes = sound;
    bytes[start + random() % length] = static_cast<std::uint8_t>(random() % 40);
    const Text text("fFLRSUWX", {.font = load_font(bytes, {.size = 4, .system_fallback = false})});
    ASSERT_EQ(text.bounds().height, bounds.height);
  }
}

TEST(ColorFont, AnSvgGlyphFallsBackToItsOutlineOrTheNextFontWithAWarning) {
  Warnings warnings;
  EXPECT_TRUE(same_picture(letter(test_font("svg"), "A", green), only(square, green)));
  EXPECT_NE(warnings.text.find("svg.ttf: SVG"), std::string::npos);
  const Font font = test_font("svg-only").with_fallback(test_font("colr0"));
  EXPECT_TRUE(same_picture(letter(font, "A"), only(square, red)));
}

TEST(ColorFont, ASelectorChoosesTheColourOrThePlainForm) {
  const Font plain_font({.system_fallback = false});
  const Font plain_first = plain_font.with_fallback(test_font("paints"));
  const Font color_first = test_font("paints").with_fallback(plain_font);
  EXPECT_EQ(count_pixels(letter(plain_first, "♥"), red), 0);
  EXPECT_EQ(count_pixels(letter(plain_first, "♥\uFE0F"), red), 400);
  EXPECT_EQ(count_pixels(letter(color_first, "♥"), red), 400);
  EXPECT_TRUE(same_picture(letter(color_first, "♥\uFE0E"), letter(plain_font, "♥")));
}

TEST(VariableFont, BoldWeightAndItalicUseItsAxes) {
  const auto shows = [](const char* name, const FontOptions& options, const Rect& area) {
    return same_picture(letter(test_font(name, options), "A"), only(area, white));
  };
  EXPECT_TRUE(shows("variable", {}, square));
  EXPECT_TRUE(shows("variable", {.bold = true}, {0, 20, 30, 20}));
  EXPECT_TRUE(shows("variable", {.weight = 1000}, {0, 20, 30, 20}));
  EXPECT_TRUE(shows("axes", {.bold = true}, {0, 20, 26, 20}));
  EXPECT_TRUE(shows("axes", {.weight = 100}, {0, 20, 10, 20}));
  EXPECT_TRUE(shows("axes", {.italic = true}, {0, 10, 20, 30}));
}

}  // namespace
}  // namespace calque::test
