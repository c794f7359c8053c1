#include <calque/cpu_renderer.hpp>
#include <calque/frame.hpp>

#include "text/helpers.hpp"

// In the built-in font, `a` takes 5 pixels, a space takes 4, and a line is 12 high.
namespace calque::test {
namespace {

TEST(Spans, WrapAsOneTextAndNothingInThemIsMarkup) {
  const TextOptions narrow{.wrap_width = 50};
  const Text spans = Text::from_spans({{"<b>a"}, {}, {"a [c] {0} a"}, {"aa\r"}, {"\nz"}}, narrow);
  EXPECT_TRUE(look_alike(spans, Text("<b>aa [c] {0} aaa\r\nz", narrow)));
  EXPECT_EQ(Text::from_spans({}).bounds(), Text().bounds());
}

TEST(Spans, EachHasItsOwnColourOutlineAndRules) {
  const Image picture = Text::from_spans({{.text = ". ", .color = red, .outline = green},
                                          {.text = " ", .underline = true},
                                          {.text = " ", .color = black, .strikeout = true},
                                          {.text = "."}},
                                         {.color = blue})
                            .to_image({-5, 0, 40, 14});
  EXPECT_EQ(count_pixels(picture, red), 1);
  EXPECT_EQ(count_pixels(picture, green), 8);
  EXPECT_EQ(count_pixels(picture, blue), 4 + 1);
  EXPECT_EQ(count_pixels(picture, black), 4);
}

TEST(Spans, FontsShareABaselineAndTheTallestSetsTheLine) {
  const Text text = Text::from_spans({{"."}, {.text = ".", .font = Font({.size = 30})}, {"\n."}});
  EXPECT_EQ(text.bounds(), (Rect{0, 0, 8, 36 + 12}));
  const auto dots = [](int x, int y) {
    const bool large = Rect{2, 27, 3, 3}.contains({x, y});
    return large || (x == 0 && (y == 29 || y == 45)) ? white : transparent;
  };
  EXPECT_TRUE(same_picture(picture_of(text), paint({8, 48}, dots)));
}

TEST(Spans, BoldAndItalicAreThoseOfTheFontAndItsFallbacks) {
  const auto font = [](bool bold, bool italic) {
    return test_font("axes", {.bold = bold, .italic = italic})
        .with_fallback(Font({.bold = bold}))
        .with_fallback(find_font("DejaVu Serif", {.size = 20, .bold = bold, .italic = italic}));
  };
  const TextOptions regular{.font = font(false, false)};
  for (const int style : {1, 2, 3}) {
    const bool bold = (style & 1) != 0;
    const bool italic = (style & 2) != 0;
    EXPECT_TRUE(
        look_alike(Text::from_spans({{.text = "AbЖ", .bold = bold, .italic = italic}}, regular),
                   Text("AbЖ", {.font = font(bold, italic)})));
  }
}

TEST(Spans, AWeightReplacesThatOfTheFont) {
  const TextOptions bold{.font = test_font("axes", {.bold = true})};
  // There are more of these than a font keeps open.
  for (int weight = 100; weight <= 900; weight += 10) {
    const Text span = Text::from_spans({{.text = "A", .weight = weight}}, bold);
    EXPECT_TRUE(
        same_picture(picture_of(span), picture_in(test_font("axes", {.weight = weight}), "A")))
        << weight;
  }
  EXPECT_TRUE(look_alike(Text::from_spans({{.text = "A", .weight = 700}}),
                         Text("A", {.font = Font({.bold = true})})));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "weight 1001",
                         [] { Text::from_spans({{.text = "A", .weight = 1001}}); }));
}

TEST(Spans, LettersKernAndJoinAcrossColoursButKeepTheirOwn) {
  SKIP_WITHOUT_SYSTEM_FONTS();
  const TextOptions options{.font = find_font("DejaVu Sans", {.size = 30, .crisp = true})};
  const auto two_colors = [&](const char* first, const char* second) {
    return Text::from_spans({{.text = first}, {.text = second, .color = red}}, options);
  };
  EXPECT_EQ(two_colors("A", "V").bounds(), Text("AV", options).bounds());
  EXPECT_EQ(two_colors("بب", "بب").bounds(), Text("بببب", options).bounds());
  EXPECT_GT(count_pixels(picture_of(two_colors("f", "i")), red), 0) << "they have a ligature";
}

TEST(Spans, ADirectionControlEndsWithItsSpan) {
  EXPECT_TRUE(look_alike(Text::from_spans({{"Hi "}, {"\u2066\u202Eabc"}, {" won 12"}}),
                         Text("Hi cba won 12")));
}

TEST(Spans, APictureWrapsAndTypesOutLikeALetter) {
  const Image sheet = paint({8, 4}, [](int x, int) { return x < 4 ? green : red; });
  const Text text =
      Text::from_spans({{"aaa "}, {.text = ", a", .image = sheet, .source = {4, 0, 4, 4}}},
                       {.color = blue, .wrap_width = 24});
  EXPECT_EQ(text.length(), 8);
  EXPECT_EQ(text.character_box(4), (Rect{0, 12, 4, 12})) << "its comma may not start a line";
  EXPECT_TRUE(same_picture(text.to_image({0, 16, 4, 4}), plain({4, 4}, red))) << "centred";
  EXPECT_EQ(count_pixels(picture_of(text.first(4)), red), 0);
  EXPECT_EQ(count_pixels(picture_of(text.first(5)), red), 16);
}

TEST(Spans, ATallPictureMakesRoomAndAFrameStretchesItAsToImageDoes) {
  const Image icon = paint({3, 5}, [](int x, int y) { return (x + y) % 2 == 0 ? white : green; });
  const Text text = Text::from_spans(
      {{"a"}, {.color = Color{255, 200, 0}, .image = icon, .image_size = {13, 21}}, {"\na"}});
  EXPECT_EQ(text.bounds(), (Rect{0, 0, 18, 21 + 12}));
  EXPECT_EQ(picture_of(text).pixel(5, 0), (Color{255, 200, 0}));
  Frame frame(text.bounds().size());
  frame.draw(text, {});
  EXPECT_TRUE(same_picture(CpuRenderer().render(frame), picture_of(text)));
}

TEST(Spans, MistakesAreNamed) {
  const Image icon = plain({2, 2}, red);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "source",
                         [&] { Text::from_spans({{.image = icon, .source = {1, 1, 2, 2}}}); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "span 1",
                         [&] { Text::from_spans({{}, {.image = icon, .image_size = {-1, 2}}}); }));
  const std::string half(600000, 'a');
  EXPECT_TRUE(fails_with(ErrorCode::limit, "bytes", [&] { Text::from_spans({{half}, {half}}); }));
}

TEST(CharacterBoxes, FollowWrappingAndAlignment) {
  const Text text("aa ae\u0301\na", {.wrap_width = 12, .align = TextAlign::right});
  const std::vector<Rect> boxes{{-10, 0, 5, 12}, {-5, 0, 5, 12},  {0, 0, 0, 12},  {-10, 12, 5, 12},
                                {-5, 12, 5, 12}, {-5, 12, 5, 12}, {0, 12, 0, 12}, {-5, 24, 5, 12}};
  ASSERT_EQ(text.length(), std::ssize(boxes));
  for (int i = 0; const Rect& box : boxes) EXPECT_EQ(text.character_box(i++), box) << i;
  EXPECT_EQ(text.first(1).character_box(7), boxes[7]);
}

TEST(CharacterBoxes, APointFindsItsCharacterAndItsSpan) {
  const Text text = Text::from_spans({{"a "}, {}, {"ae\u0301"}, {"\na"}});
  EXPECT_EQ(text.character_at({4.9, 11.9}), 0);
  EXPECT_EQ(text.character_at({5, 0}), 1);
  EXPECT_EQ(text.character_at({15, 5}), 3);
  EXPECT_EQ(text.character_at({0, 12}), 6);
  for (const Point outside : {Point{-0.1, 0}, Point{19, 5}, Point{6, 13}, Point{0, 24}}) {
    EXPECT_EQ(text.character_at(outside), std::nullopt);
  }
  EXPECT_EQ(text.span_of(1), 0);
  EXPECT_EQ(text.span_of(3), 2);
}

TEST(CharacterBoxes, ACaretGoesToTheNearestGapOfTheNearestLine) {
  const Text text("ae\u0301 aaaa\n", {.wrap_width = 15});  // "aé", "aaa", "a", ""
  EXPECT_EQ(text.caret_at({-1e9, -1e11}), 0);
  EXPECT_EQ(text.caret_at({7, 3}), 1);
  EXPECT_EQ(text.caret_at({99, 3}), 3) << "after the accent, before the space";
  EXPECT_EQ(text.caret_at({99, 15}), 6) << "the next index is on the next line";
  EXPECT_EQ(text.caret_at({99, 30}), 8);
  EXPECT_EQ(text.caret_at({0, 1e11}), 9);
  EXPECT_EQ(text.caret(3), (Rect{10, 0, 0, 12}));
  EXPECT_EQ(text.caret(9), (Rect{0, 36, 0, 12}));
  EXPECT_EQ(Text().caret(0), (Rect{0, 0, 0, 12}));
}

TEST(CharacterBoxes, RightToLeftTextStartsOnTheRight) {
  const Text text("אב", {.font = Font({.system_fallback = false})});  // two boxes of 6 pixels
  EXPECT_EQ(text.character_box(0), (Rect{6, 0, 6, 12}));
  EXPECT_EQ(text.caret(0).x, 12);
  EXPECT_EQ(text.caret(2).x, 0);
  EXPECT_EQ(text.caret_at({1, 1}), 2);
}

TEST(CharacterBoxes, ALigatureIsSharedAndWhatIsInvisibleHasNoWidth) {
  EXPECT_EQ(Text("a\u200B\aa").character_box(0).width, 5);
  EXPECT_EQ(Text("a\u200B\aa").character_box(2), (Rect{5, 0, 0, 12}));
  SKIP_WITHOUT_SYSTEM_FONTS();
  const Text text("fi", {.font = find_font("DejaVu Sans", {.size = 40})});
  EXPECT_NEAR(text.character_box(0).width, text.bounds().width / 2.0, 1);
  EXPECT_EQ(text.character_box(1).x, text.character_box(0).right());
}

TEST(CharacterBoxes, ShiftingMovesALetterWithItsOutline) {
  const Text text("...", {.outline = blue});
  const Image moved = text.shifted({{0, 0}, {10, -4.8}}).to_image({-1, 0, 20, 12});
  EXPECT_EQ(moved.pixel(13, 4), white);
  EXPECT_EQ(count_pixels(moved, blue), 3 * 8);
  EXPECT_TRUE(look_alike(text.shifted({}), text));
}

TEST(CharacterBoxes, MistakesAreNamed) {
  const Text text("ab");
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "character 2", [&] { text.character_box(2); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "character -1", [&] { text.span_of(-1); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "character 3", [&] { text.caret(3); }));
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, "shifted", [&] { text.shifted({{1e9, 0}}); }));
}

}  // namespace
}  // namespace calque::test
