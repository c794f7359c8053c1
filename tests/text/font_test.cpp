#include <calque/text.hpp>
#include <cmath>
#include <random>
#include <thread>

#include "support/scratch.hpp"
#include "text/helpers.hpp"

namespace calque::test {
namespace {

int grey_pixels(const Image& image) {
  return image.width() * image.height() - count_pixels(image, white) -
         count_pixels(image, transparent);
}

/// A font whose only letter is a block of 2 x 2 pixels for the Greek omega.
constexpr std::string_view omega_font =
    "STARTFONT 2.1\nFONT omega\nSIZE 4 72 72\nFONTBOUNDINGBOX 2 2 0 0\nSTARTPROPERTIES 5\n"
    "PIXEL_SIZE 4\nFONT_ASCENT 3\nFONT_DESCENT 1\nCHARSET_REGISTRY \"ISO10646\"\n"
    "CHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR omega\nENCODING 937\n"
    "SWIDTH 750 0\nDWIDTH 3 0\nBBX 2 2 0 0\nBITMAP\nC0\nC0\nENDCHAR\nENDFONT\n";

Font font_of(std::string_view content, const FontOptions& options) {
  return load_font(bytes_of(content), options);
}

TEST(Font, TheBuiltInOneHasExactPixels) {
  const auto letter_l = [](int x, int y) {
    return (x == 0 && y >= 3 && y < 10) || (y == 9 && x < 4) ? white : transparent;
  };
  EXPECT_TRUE(same_picture(picture_in({}, "L"), paint({5, 12}, letter_l)));
  EXPECT_TRUE(same_picture(picture_in(Font({.size = 32}), "L"),
                           paint({15, 36}, [&](int x, int y) { return letter_l(x / 3, y / 3); })));
  EXPECT_EQ(Font().ascent(), 10);
  EXPECT_EQ(Font().line_height(), 12);
}

TEST(Font, TheBuiltInOneHasTheLettersOfCentralEurope) {
  const Font lone({.system_fallback = false});
  const Image missing = picture_in(lone, "ア");
  for (const char* letter : {"ą", "č", "ď", "ğ", "ł", "Ő", "ș", "ů", "Ż"}) {
    EXPECT_FALSE(same_picture(picture_in(lone, letter), missing)) << letter;
  }
}

TEST(Font, AnAccentLooksTheSameJoinedOrApart) {
  for (const Font& font : {Font(), find_font("DejaVu Sans", {.size = 20})}) {
    EXPECT_TRUE(same_picture(picture_in(font, "Façade"), picture_in(font, "Fac\u0327ade")));
    EXPECT_FALSE(same_picture(picture_in(font, "Façade"), picture_in(font, "Facade")));
  }
}

TEST(Font, WithNoColourFontTheEmojiSelectorChangesNothing) {
  const Font font =
      Font({.system_fallback = false}).with_fallback(find_font("DejaVu Sans", {.size = 20}));
  EXPECT_TRUE(same_picture(picture_in(font, "♥\uFE0F"), picture_in(font, "♥")));
}

TEST(Font, JapaneseFallsBackToAFontOfTheMachine) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  const Font lone = find_font("DejaVu Sans", {.size = 20, .system_fallback = false});
  EXPECT_TRUE(same_picture(picture_in(lone, "ア"), picture_in(lone, "グ"))) << "both are missing";

  const Font font = find_font("DejaVu Sans", {.size = 20});
  EXPECT_FALSE(same_picture(picture_in(font, "ア"), picture_in(font, "グ")));
  EXPECT_NEAR(picture_in(font, "アクティブレンダリング").width(), 11 * 20, 40);
}

TEST(Font, AGivenFallbackComesBeforeTheMachines) {
  const Font font = Font().with_fallback(font_of(omega_font, {.size = 4}));
  const Image picture = picture_in(font, "LΩ");
  EXPECT_EQ(picture.size(), (Size{8, 12}));
  EXPECT_EQ(count_pixels(crop(picture, {5, 8, 2, 2}), white), 4) << "on the first font's baseline";
}

TEST(Font, CrispTextHasNoGreyEdges) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  EXPECT_GT(grey_pixels(picture_in(find_font("DejaVu Sans", {.size = 13}), "Wave")), 0);
  const Image crisp = picture_in(find_font("DejaVu Sans", {.size = 13, .crisp = true}), "Wave");
  EXPECT_EQ(grey_pixels(crisp), 0);
  EXPECT_GT(count_pixels(crisp, white), 40);
}

TEST(Font, KerningCanBeSwitchedOff) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  EXPECT_LT(picture_in(find_font("DejaVu Sans", {.size = 40}), "AVAV").width() + 4,
            picture_in(find_font("DejaVu Sans", {.size = 40, .kerning = false}), "AVAV").width());
}

TEST(Font, BoldIsImitatedWhereThereIsNone) {
  EXPECT_EQ(count_pixels(picture_in(Font({.bold = true}), "|"), white), 16);
}

TEST(Font, AnUnknownFamilyStillDraws) {
  EXPECT_GT(count_pixels(picture_in(find_font("No-Such: Family", {.size = 40}), "H"), white), 50);
}

TEST(Font, WithoutFontconfigTheBuiltInOneStandsInForEveryFamily) {
  if (detail::can_find_system_fonts()) GTEST_SKIP() << "built with fontconfig";
  EXPECT_TRUE(same_picture(picture_in(find_font("serif", {.size = 20}), "Hi"),
                           picture_in(Font({.size = 20}), "Hi")));
}

TEST(Font, OutlivesItsFile) {
  const Scratch folder;
  folder.write("omega.bdf", std::string(omega_font));
  const Font font = load_font(folder / "omega.bdf", {.size = 8});
  folder.write("omega.bdf", "");
  EXPECT_EQ(count_pixels(picture_in(font, "Ω"), white), 16);
}

TEST(Font, MistakesAreNamed) {
  const Scratch folder;
  folder.write("notes.ttf", "not a font at all");
  folder.write("empty.ttf", "");
  EXPECT_TRUE(fails_with(ErrorCode::io, "gone.ttf", [&] { load_font(folder / "gone.ttf"); }));
  EXPECT_TRUE(fails_with(ErrorCode::io, "directory", [&] { load_font(folder / "."); }));
  for (const char* name : {"notes.ttf", "empty.ttf"}) {
    EXPECT_TRUE(fails_with(ErrorCode::bad_file, name, [&] { load_font(folder / name); }));
  }
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "weight", [] { Font({.weight = 1001}); }));
  for (const double size : {0.0, 2000.0, double{NAN}}) {
    EXPECT_TRUE(
        fails_with(ErrorCode::out_of_range, "size", [&] { find_font("", {.size = size}); }));
  }
}

TEST(Font, ADamagedFileDrawsOrIsRefused) {
  const std::string whole(omega_font);
  std::mt19937 random(1);
  int drawn = 0;
  for (int round = 0; round < 200; ++round) {
    std::string damaged = whole;
    for (int i = 0; i <= round % 3; ++i) {
      damaged[random() % damaged.size()] = "09- F"[random() % 5];
    }
    try {
      drawn +=
          Text("Hello, Ω", {.font = font_of(damaged, {.system_fallback = false})}).line_count();
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::bad_file) << error.what();
    }
  }
  EXPECT_GT(drawn, 0);
  EXPECT_LT(drawn, 200);
}

TEST(Font, IsSharedBetweenThreads) {
  const Font font = find_font("DejaVu Serif", {.size = 17});
  std::vector<Image> pictures(4);
  {
    std::vector<std::thread> threads;
    threads.reserve(pictures.size());
    for (Image& picture : pictures) {
      threads.emplace_back(
          [&] { picture = picture_in(font, "Sphinx of black quartz, アクティブ"); });
    }
    for (std::thread& thread : threads) thread.join();
  }
  for (const Image& picture : pictures) EXPECT_TRUE(same_picture(picture, pictures.front()));
}

}  // namespace
}  // namespace calque::test
