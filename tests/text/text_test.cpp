#include <calque/cpu_renderer.hpp>
#include <calque/stats_overlay.hpp>
#include <calque/text.hpp>
#include <random>

#include "text/helpers.hpp"

namespace calque::test {
namespace {

TextOptions dejavu() { return {.font = find_font("DejaVu Sans", {.size = 20, .crisp = true})}; }

/// The text in the order given, whatever its letters' direction.
Text left_to_right(const std::string& utf8) { return Text("\u202D" + utf8, dejavu()); }

TEST(Text, ArabicJoinsAndRunsFromTheRight) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  // Unicode has a code of its own for each joined form: meem, lam-alef, initial seen.
  EXPECT_TRUE(look_alike(Text("سلام", dejavu()), left_to_right("\uFEE1\uFEFC\uFEB3")));
}

TEST(Text, MixedDirectionsAreOrdered) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  EXPECT_TRUE(look_alike(Text("a אב 12 גד b", dejavu()), left_to_right("a דג 12 בא b")));
  EXPECT_TRUE(look_alike(Text("אב (cd) ג!", dejavu()), left_to_right("!ג (cd) בא")));
}

TEST(Text, RightToLeftLinesWrapInReadingOrder) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  TextOptions narrow = dejavu();
  narrow.wrap_width = 50;
  EXPECT_TRUE(look_alike(Text("אבג דהח", narrow), Text("אבג\nדהח", dejavu())));
}

TEST(Text, WrapsAtSpacesAndHyphensThenInsideWords) {
  const auto wrapped = [](std::string_view utf8) { return Text(utf8, {.wrap_width = 30}); };
  EXPECT_TRUE(look_alike(wrapped("aa aa   aaaa"), Text("aa aa\naaaa")));
  EXPECT_TRUE(look_alike(wrapped("aaa-aaaa"), Text("aaa-\naaaa")));
  EXPECT_TRUE(look_alike(wrapped("aaaaaaaa"), Text("aaaaaa\naa")));
  EXPECT_TRUE(look_alike(wrapped("a aa\u00A0aa"), Text("a\naa aa")));
  EXPECT_TRUE(look_alike(wrapped("a aa\u00ADaaa"), Text("a\naaaaa")));
  EXPECT_EQ(Text("abc", {.wrap_width = 1}).line_count(), 3);
}

TEST(Text, JapaneseWrapsBetweenLettersButNotBeforeAFullStop) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  const Font font = find_font("IPAGothic", {.size = 20});
  EXPECT_TRUE(look_alike(Text("あいう。え", {.font = font, .wrap_width = 60}),
                         Text("あい\nう。え", {.font = font})));
}

TEST(Text, EveryKindOfLineEndCountsOnce) {
  for (const char* utf8 : {"a\r\nb", "a\rb", "a\u2028b", "\uFEFFa\n\ab"}) {
    EXPECT_TRUE(look_alike(Text(utf8), Text("a\nb")));
  }
  EXPECT_TRUE(look_alike(Text("a\tb"), Text("a    b")));
  EXPECT_EQ(Text("a\n").line_count(), 2);
  EXPECT_EQ(Text().bounds(), (Rect{0, 0, 0, 12}));
}

TEST(Text, BrokenUtf8ShowsAsReplacementCharacters) {
  EXPECT_TRUE(look_alike(Text("a\xFFz"), Text("a\uFFFDz")));
}

TEST(Text, AlignmentPlacesEachLineAtThePosition) {
  EXPECT_EQ(Text("aaaa\naa", {.line_spacing = 1.5}).bounds(), (Rect{0, 0, 20, 30}));
  const Text centered("aaaa\naa",
                      {.align = TextAlign::center, .vertical_align = VerticalAlign::center});
  EXPECT_EQ(centered.bounds(), (Rect{-10, -12, 20, 24}));
  EXPECT_TRUE(
      same_picture(centered.to_image({-5, 0, 10, 12}), Text("aa").to_image({0, 0, 10, 12})));
  EXPECT_EQ(
      Text("aa", {.align = TextAlign::right, .vertical_align = VerticalAlign::bottom}).bounds(),
      (Rect{-10, -12, 10, 12}));
}

TEST(Text, JustifyingFillsAllButTheLastLine) {
  EXPECT_TRUE(look_alike(Text("a a a aaaa a", {.wrap_width = 39, .align = TextAlign::justify}),
                         Text("a   a   a\naaaa a")));
}

TEST(Text, FirstHidesTheRestAndKeepsTheLayout) {
  const Text text("é aaaaa", {.wrap_width = 30});
  EXPECT_EQ(text.length(), 7);
  EXPECT_TRUE(look_alike(text.first(3), Text("é\na")));
  EXPECT_TRUE(look_alike(text.first(0), Text()));
  EXPECT_EQ(text.first(3).bounds(), text.bounds());
}

TEST(Text, HasAnOutlineAndRules) {
  const Rect area{-2, 0, 20, 14};
  const Image dot = Text(".", {.color = red, .outline = blue}).to_image(area);
  EXPECT_EQ(count_pixels(dot, red), 1);
  EXPECT_EQ(count_pixels(dot, blue), 8);
  const Text large(".", {.font = Font({.size = 70}), .color = red, .outline = blue});
  EXPECT_EQ(count_pixels(large.to_image({-20, 0, 60, 100}), blue), 8 * 7 * 7);
  EXPECT_EQ(count_pixels(Text("  ", {.underline = true, .strikeout = true}).to_image(area), white),
            16);
}

TEST(Text, ASortedDrawKeepsTheOutlineUnderTheLettersAndSortsTheTextAsOne) {
  const Text text("Sorted\ngj.", {.color = red, .outline = blue, .underline = true});
  const auto picture = [&](bool sorted, int bottom_of_wall, bool wall_first) {
    Frame frame({40, 40});
    const auto wall = [&] {
      frame.fill_rect({0, 0, 20, bottom_of_wall}, green, {.sorted = sorted});
    };
    if (wall_first) wall();
    frame.draw(text, {2, 2}, {.sorted = sorted});
    if (!wall_first) wall();
    return CpuRenderer().render(frame);
  };
  EXPECT_TRUE(same_picture(picture(true, 25, false), picture(false, 25, true)));
  EXPECT_TRUE(same_picture(picture(true, 27, true), picture(false, 27, false)));
}

TEST(Text, WorksAfterBeingMovedFromAsAFontDoes) {
  Font font({.size = 20});
  Text text("moved", {.font = font});
  const Font new_font = std::move(font);
  const Text new_text = std::move(text);
  // NOLINTBEGIN(bugprone-use-after-move)
  EXPECT_TRUE(look_alike(text.first(2), Text("mo", {.font = font.with_fallback(new_font)})));
  EXPECT_EQ(text.character_box(1), new_text.character_box(1));
  // NOLINTEND(bugprone-use-after-move)
}

TEST(Text, AFrameShowsWhatToImagePaints) {
  TextOptions options{.font = find_font("DejaVu Serif", {.size = 15}),
                      .color = {250, 200, 40, 200}};
  options.outline = blue;
  options.underline = true;
  Frame frame({120, 30});
  frame.draw_text("Façade سلام", {3, 4}, options);
  EXPECT_TRUE(same_picture(CpuRenderer().render(frame),
                           Text("Façade سلام", options).to_image({-3, -4, 120, 30})));
}

TEST(Text, AnUnchangedStringRepaintsNothingAndAChangedOneShows) {
  CpuRenderer cpu;
  std::vector<std::uint32_t> words(64 * 16);
  const auto repaints = [&](std::string_view utf8, Color color, int age) {
    Frame frame({64, 16});
    frame.draw_text(utf8, {}, {.color = color});
    return !cpu.render(frame, {words.data(), {64, 16}, 64, age}).empty();
  };
  EXPECT_TRUE(repaints("Score 1", white, 0));
  EXPECT_FALSE(repaints("Score 1", white, 1));
  EXPECT_TRUE(repaints("Score 1", red, 1));
  for (int score = 2; score < 600; ++score) {
    ASSERT_TRUE(repaints("Score " + std::to_string(score), red, 1));
  }
}

TEST(Text, AnyStringKeepsToItsWrapWidth) {
  const std::vector<std::string> pieces{"a",    "Wide", " ",  "  ",   "\n",     "\t",
                                        "سلام", "אב",   "ア", "。",   "\u0301", "\u200D",
                                        "(",    "-",    "7",  "\xC3", "\u202E", {'\0'}};
  std::mt19937 random(7);
  for (int round = 0; round < 300; ++round) {
    std::string utf8;
    for (auto count = random() % 30; count > 0; --count) utf8 += pieces[random() % pieces.size()];
    TextOptions options = dejavu();
    options.wrap_width = 40 + static_cast<int>(random() % 100);
    // An Arabic letter that is cut from its word takes a wider form.
    EXPECT_LE(Text(utf8, options).bounds().width, options.wrap_width + 10) << utf8;
  }
}

TEST(Text, MistakesAreNamed) {
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "wrap", [] { Text("a", {.wrap_width = -1}); }));
  EXPECT_TRUE(
      fails_with(ErrorCode::out_of_range, "spacing", [] { Text("a", {.line_spacing = -1}); }));
  EXPECT_TRUE(fails_with(ErrorCode::limit, "bytes", [] { Text(std::string(2 << 20, 'a')); }));
  EXPECT_TRUE(
      fails_with(ErrorCode::out_of_range, "area", [] { Text().to_image({0, 0, 70000, 1}); }));
}

TEST(StatsOverlay, MarksALateFrameInTheCornerAndKeepsTheCamera) {
  Frame frame({400, 200});
  const Camera camera{.target = {900, 900}, .zoom = 3};
  frame.set_camera(camera);
  draw_stats(frame, {.frame_seconds = 0.02, .recent_frame_seconds = {0.01, 0.04, 0.01}}, {});
  EXPECT_EQ(frame.camera(), camera);

  const Image picture = CpuRenderer().render(frame);
  EXPECT_EQ(count_pixels(crop(picture, {0, 0, 200, 200}), transparent), 200 * 200);
  EXPECT_GT(count_pixels(picture, white), 500);
  EXPECT_EQ(count_pixels(picture, {240, 90, 80}), 20);
}

}  // namespace
}  // namespace calque::test
